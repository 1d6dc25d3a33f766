//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::extract::Request as Http;
use axum::http::StatusCode;
use hoptable::internal::{Catalog, Fields, Key, Length, Request, Session, Shared, WrittenSquare};
use hoptable::{Answer, Board};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Service;
use super::deadline::Deadline;
use super::queries::{Asked, Effort, distance};
use super::reply::{Refusal, Reply};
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
    Answered(String),
    ToSearch(Results),
}

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, (asked, mut share)) = (service.catalog(), Asked::receive(service, http).await?);
    let (deadline, bytes) = (Deadline::after(service.args.timeout), asked.bytes());
    let batch = Arc::new(Batch { catalog, asked, most_queries: service.args.max_batch });
    let same_batch = Arc::clone(&batch);
    let lookups = move |deadline| {
        let mut results = Results::default();
        if same_batch.fill(&mut results, Effort::Lookup, deadline)? {
            return Ok(Progress::Answered(json::line(&results)));
        }
        Ok(Progress::ToSearch(results))
    };
    let mut results = match service.workers.look_up(deadline, bytes, lookups).await? {
        Progress::Answered(body) => return share.reply(body),
        Progress::ToSearch(results) => results,
    };
    // The results so far wait in the queue too, and may be many times as large as the body.
    share.grow_to(bytes + results.memory_usage())?;
    let searches = move |deadline| {
        batch.fill(&mut results, Effort::Search, deadline)?;
        Ok(json::line(&results))
    };
    share.reply(service.workers.search(deadline, bytes, searches).await?)
}

struct Batch {
    catalog: Arc<Catalog>,
    asked: Asked,
    most_queries: usize,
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
    fn fill(
        &self,
        results: &mut Results,
        effort: Effort,
        deadline: Deadline,
    ) -> Result<bool, Refusal> {
        let (catalog, body) = (&*self.catalog, self.asked.body.as_deref().unwrap_or(""));
        if self.asked.query_string.is_empty()
            && let Ok(NumericBatch { queries }) = serde_json::from_str(body)
        {
            return self.answer_each(&queries, results, effort, deadline, |session, query| {
                let board = query.board.map(|side| Board::square(side.get().into())).transpose()?;
                let piece = query.piece.filter(|text| !text.trim().is_empty());
                let ends = [query.from, query.to].map(|(a, b)| WrittenSquare::Numbers(a, b));
                let request = Request { piece, board, map: query.map, ..Request::default() };
                distance(session, catalog, &request, ends, effort)
            });
        }
        let mut common = self.asked.parameters()?;
        let queries = json::read_batch(body, &mut common)?;
        common.check_spelling(catalog)?;
        let shares_ground = Shared::KEYS.iter().any(|&key| common.get(key).is_some());
        if shares_ground && effort == Effort::Lookup {
            return self.check_count(queries.len()).map(|()| false);
        }
        let mut shared = shares_ground.then(|| Shared::new(&common));
        let inherited = inherited(&common)?;
        self.answer_each(&queries, results, effort, deadline, |session, query| {
            let mut fields = Fields::default();
            json::read_query(query.get(), &mut fields)?;
            fields.check_spelling(catalog)?;
            fields.inherit(&inherited)?;
            let (request, ends) = (fields.request(catalog)?, fields.ends()?);
            match &mut shared {
                None => distance(session, catalog, &request, ends, effort),
                Some(shared) => shared.ask(session, catalog, &request, |solver, problem| {
                    problem.length(solver, problem.place_ends(ends)?).map(Some)
                }),
            }
        })
    }

    fn check_count(&self, count: usize) -> Result<(), Refusal> {
        let most = self.most_queries;
        if count > most {
            let message =
                format!("{count} queries are past the batch limit of {most} (--max-batch)");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Ok(())
    }

    fn answer_each<Q>(
        &self,
        queries: &[Q],
        Results { results }: &mut Results,
        effort: Effort,
        deadline: Deadline,
        mut answer: impl FnMut(&mut Session, &Q) -> hoptable::Result<Option<Answer<Length>>>,
    ) -> Result<bool, Refusal> {
        self.check_count(queries.len())?;
        results.resize_with(queries.len(), || None);
        deadline.lend(&self.catalog, |session| -> Result<bool, Refusal> {
            let open = results.iter_mut().zip(queries).filter(|(result, _)| result.is_none());
            for (done, (result, query)) in open.enumerate() {
                if done > 0 && (effort == Effort::Search || done % LOOKUPS_A_CHECK == 0) {
                    deadline.check()?;
                }
                *result = match answer(session, query) {
                    Ok(answer) => answer.as_ref().map(json::answer),
                    Err(error) => {
                        // A search that was stopped is no fault of its query.
                        deadline.check()?;
                        Some(json::error(Refusal::from(error).message))
                    }
                };
            }
            Ok(results.iter().all(Option::is_some))
        })
    }
}

/// The fields that each query takes as text: all but those that are read once for the batch.
fn inherited<'a>(common: &'a Fields<'_>) -> hoptable::Result<Fields<'a>> {
    let mut fields = Fields::default();
    for (key, _) in Key::ALL.into_iter().filter(|(key, _)| !Shared::KEYS.contains(key)) {
        if let Some(text) = common.get(key) {
            fields.set(key, text.into())?;
        }
    }
    Ok(fields)
}
