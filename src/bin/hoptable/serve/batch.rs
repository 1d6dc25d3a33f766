//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::extract::Request as Http;
use axum::http::StatusCode;
use axum::response::Response;
use hoptable::internal::{Catalog, Fields, Length, Request, Session, WrittenSquare};
use hoptable::{Answer, Board};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Service;
use super::queries::{Asked, Effort, distance};
use super::reply::{Refusal, Reply};
use super::workers::Deadline;
use crate::json::{self, ResultObject};

/// Lookups between two looks at the clock, which costs as much as one of them.
const LOOKUPS_A_CHECK: usize = 256;

#[derive(Default, serde::Serialize)]
struct Results {
    /// One for each query, in order. `None` is still to be searched for.
    results: Vec<Option<ResultObject>>,
}

impl Results {
    fn memory_usage(&self) -> usize {
        let text = |result: &ResultObject| match result {
            ResultObject::Error { error } => error.len(),
            ResultObject::Answer { .. } => 0,
        };
        size_of_val(&self.results[..]) + self.results.iter().flatten().map(text).sum::<usize>()
    }
}

/// What the lookups leave of a batch.
enum Progress {
    Answered(Response),
    ToSearch(Batch, Results),
}

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, asked) = (service.catalog(), Asked::receive(service, http).await?);
    let (deadline, most_queries) = (Deadline::after(service.args.timeout), service.args.max_batch);
    let mut batch = Batch { catalog, asked, most_queries, deadline };
    let reply = |batch: Batch, results: Results| {
        drop(batch);
        service.budget.reply(json::line(&results))
    };
    let lookups = move || {
        let mut results = Results::default();
        if batch.fill(&mut results, Effort::Lookup)? {
            return reply(batch, results).map(Progress::Answered);
        }
        // The results so far wait in the queue too, and may be many times as large as the body.
        let body_bytes = batch.asked.body.as_ref().map_or(0, String::len);
        batch.asked.share.grow_to(body_bytes + results.memory_usage())?;
        Ok(Progress::ToSearch(batch, results))
    };
    let (batch, mut results) = match service.batches.run(deadline, lookups).await? {
        Progress::Answered(response) => return Ok(response),
        Progress::ToSearch(batch, results) => (batch, results),
    };
    let searches = move || {
        batch.fill(&mut results, Effort::Search)?;
        reply(batch, results)
    };
    service.searches.run(deadline, searches).await
}

struct Batch {
    catalog: Arc<Catalog>,
    asked: Asked,
    most_queries: usize,
    deadline: Deadline,
}

/// The commonest kind of batch, which serde_json reads in one pass and with no text in between.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NumericBatch<'a> {
    #[serde(borrow)]
    queries: Vec<NumericQuery<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NumericQuery<'a> {
    from: (i64, i64),
    to: (i64, i64),
    board: Option<NonZeroU32>,
    piece: Option<&'a str>,
    map: Option<&'a str>,
    #[serde(default, rename = "id")]
    _id: IgnoredAny,
}

impl Batch {
    /// Answers the queries that take no more than this effort, and says whether that was all.
    fn fill(&self, results: &mut Results, effort: Effort) -> Result<bool, Refusal> {
        let (catalog, body) = (&*self.catalog, self.asked.body.as_deref().unwrap_or(""));
        if self.asked.query_string.is_empty()
            && let Ok(NumericBatch { queries }) = serde_json::from_str(body)
        {
            return self.answer_each(&queries, results, effort, |session, query| {
                let board = query.board.map(|side| Board::square(side.get().into())).transpose()?;
                let piece = query.piece.filter(|text| !text.trim().is_empty());
                let ends = [query.from, query.to].map(|(a, b)| WrittenSquare::Numbers(a, b));
                let request = Request { piece, board, map: query.map, ..Request::default() };
                distance(session, catalog, &request, ends, effort)
            });
        }
        let mut shared = self.asked.parameters()?;
        let queries = json::read_batch(body, &mut shared)?;
        shared.check_spelling(catalog)?;
        self.answer_each(&queries, results, effort, |session, query| {
            let mut fields = Fields::default();
            json::read_query(query.get(), &mut fields)?;
            fields.check_spelling(catalog)?;
            fields.inherit(&shared)?;
            distance(session, catalog, &fields.request(catalog)?, fields.ends()?, effort)
        })
    }

    fn answer_each<Q>(
        &self,
        queries: &[Q],
        Results { results }: &mut Results,
        effort: Effort,
        answer: impl Fn(&mut Session, &Q) -> hoptable::Result<Option<Answer<Length>>>,
    ) -> Result<bool, Refusal> {
        let (count, most) = (queries.len(), self.most_queries);
        if count > most {
            let message =
                format!("{count} queries are past the batch limit of {most} (--max-batch)");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        results.resize_with(count, || None);
        self.catalog.pool.lend(|session| {
            let open = results.iter_mut().zip(queries).filter(|(result, _)| result.is_none());
            for (done, (result, query)) in open.enumerate() {
                if effort == Effort::Search || done % LOOKUPS_A_CHECK == 0 {
                    self.deadline.check()?;
                }
                *result = match answer(session, query) {
                    Ok(answer) => answer.as_ref().map(json::answer),
                    Err(error) => Some(json::error(Refusal::from(error).message)),
                };
            }
            Ok(results.iter().all(Option::is_some))
        })
    }
}
