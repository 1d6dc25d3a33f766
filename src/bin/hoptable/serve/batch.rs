//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use axum::extract::Request as Http;
use axum::http::StatusCode;
use hoptable::internal::{Catalog, Fields, Session};

use super::Service;
use super::queries::{Asked, Effort, distance};
use super::reply::{Refusal, Reply, json_reply};
use super::workers::Deadline;
use crate::json::{self, ResultObject};

/// Lookups between two looks at the clock, which costs as much as one of them.
const LOOKUPS_A_CHECK: usize = 256;

#[derive(Default, serde::Serialize)]
struct Results {
    /// One for each query, in order. `None` is still to be searched for.
    results: Vec<Option<ResultObject>>,
}

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, asked) = (service.catalog(), Asked::receive(service, http).await?);
    let mut batch = Batch {
        deadline: Deadline::after(service.args.timeout),
        most_queries: service.args.max_batch,
        catalog,
        asked,
        results: Results::default(),
    };
    for (workers, effort) in
        [(&service.batches, Effort::Lookup), (&service.searches, Effort::Search)]
    {
        let deadline = batch.deadline;
        let pass = move || Ok((batch.fill(effort)?, batch));
        match workers.run(deadline, pass).await? {
            (Some(body), _) => return Ok(json_reply(body)),
            (None, unfinished) => batch = unfinished,
        }
    }
    unreachable!("a search answers every query")
}

struct Batch {
    catalog: std::sync::Arc<Catalog>,
    asked: Asked,
    most_queries: usize,
    deadline: Deadline,
    results: Results,
}

impl Batch {
    /// Answers the queries that take no more than this effort. Gives the response once it is whole.
    fn fill(&mut self, effort: Effort) -> Result<Option<Vec<u8>>, Refusal> {
        let (catalog, mut shared) = (&*self.catalog, self.asked.parameters()?);
        let queries = json::read_batch(self.asked.body.as_deref().unwrap_or(""), &mut shared)?;
        shared.check_spelling(catalog)?;
        let (count, most) = (queries.len(), self.most_queries);
        if count > most {
            let message =
                format!("{count} queries are past the batch limit of {most} (--max-batch)");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }

        let results = &mut self.results.results;
        results.resize_with(count, || None);
        catalog.pool().lend(|session| {
            let open = results.iter_mut().zip(queries).filter(|(result, _)| result.is_none());
            for (done, (result, query)) in open.enumerate() {
                if effort == Effort::Search || done % LOOKUPS_A_CHECK == 0 {
                    self.deadline.check()?;
                }
                *result = answer_one(session, catalog, query.get(), &shared, effort)
                    .unwrap_or_else(|error| Some(json::error(Refusal::from(error).message)));
            }
            Ok::<(), Refusal>(())
        })?;
        Ok(results.iter().all(Option::is_some).then(|| {
            let mut body = Vec::new();
            json::append(&mut body, &self.results);
            body
        }))
    }
}

#[inline]
fn answer_one(
    session: &mut Session,
    catalog: &Catalog,
    query: &str,
    shared: &Fields<'_>,
    effort: Effort,
) -> hoptable::Result<Option<ResultObject>> {
    let mut fields = Fields::default();
    json::read_query(query, &mut fields)?;
    fields.check_spelling(catalog)?;
    fields.inherit(shared)?;
    Ok(distance(session, catalog, &fields, effort)?.as_ref().map(json::answer))
}
