//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use std::io::Write;
use std::sync::Arc;

use axum::extract::Request as Http;
use axum::http::StatusCode;
use hoptable::internal::{Fields, Session};
use hoptable::{Answer, Cost};

use super::asked::Asked;
use super::deadline::Deadline;
use super::queries::distance;
use super::reply::{Refusal, Reply};
use super::workers::Effort;
use super::{Loaded, Service};
use crate::json;
use crate::lengths::write_each;

/// Lookups between two looks at the clock, which costs as much as one of them.
const LOOKUPS_A_CHECK: usize = 256;

/// For each query, its answer or the JSON of its error. `None` is still to be searched for.
type Results = Vec<Option<Result<Answer<Cost>, String>>>;

/// What the lookups leave of a batch.
enum Progress {
    Answered(Vec<u8>),
    ToSearch(Results),
}

struct Batch {
    loaded: Arc<Loaded>,
    asked: Asked,
    most_queries: usize,
}

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (loaded, (asked, mut share)) = (service.loaded(), Asked::receive(service, http).await?);
    let (deadline, bytes) = (Deadline::after(service.args.timeout), asked.bytes());
    let batch = Arc::new(Batch { loaded, asked, most_queries: service.args.max_batch });
    let same_batch = Arc::clone(&batch);
    let lookups = move |deadline| {
        let mut results = Results::new();
        let is_done = same_batch.fill(&mut results, Effort::Lookup, deadline)?;
        Ok(if is_done {
            Progress::Answered(to_json(&results))
        } else {
            Progress::ToSearch(results)
        })
    };
    let mut results = match service.workers.run(Effort::Lookup, deadline, bytes, lookups).await? {
        Progress::Answered(body) => return share.reply(body),
        Progress::ToSearch(results) => results,
    };
    // The results so far wait in the queue too, and may be many times as large as the body.
    let errors = results.iter().flatten().filter_map(|result| result.as_ref().err());
    share.grow_to(bytes + size_of_val(&results[..]) + errors.map(String::len).sum::<usize>())?;
    let searches = move |deadline| {
        batch.fill(&mut results, Effort::Search, deadline)?;
        Ok(to_json(&results))
    };
    share.reply(service.workers.run(Effort::Search, deadline, bytes, searches).await?)
}

impl Batch {
    /// Answers the queries that take no more than this effort, and says whether that was all.
    fn fill(
        &self,
        results: &mut Results,
        effort: Effort,
        deadline: Deadline,
    ) -> Result<bool, Refusal> {
        let (Loaded { catalog, pool }, mut common) = (&*self.loaded, self.asked.parameters()?);
        let queries = json::read_batch(self.asked.body.as_deref().unwrap_or(""), &mut common)?;
        common.check_spelling(catalog)?;
        let (count, most) = (queries.count(), self.most_queries);
        if count > most {
            let message =
                format!("{count} queries are past the batch limit of {most} (--max-batch)");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        if effort == Effort::Lookup && common.has_ground() {
            return Ok(false);
        }
        let answer = |session: &mut Session, index| {
            let mut fields = Fields::default();
            queries.read(index, &mut fields)?;
            // A member that is mistyped must not pass because the batch has its field.
            fields.check_spelling(catalog)?;
            fields.inherit(&common);
            distance(session, catalog, &fields, effort)
        };
        results.resize(count, None);
        deadline.lend(pool, |session| -> Result<bool, Refusal> {
            session.share(&common);
            let open = results.iter_mut().enumerate().filter(|(_, result)| result.is_none());
            for (done, (index, result)) in open.enumerate() {
                if done > 0 && (effort == Effort::Search || done % LOOKUPS_A_CHECK == 0) {
                    deadline.check()?;
                }
                *result = match answer(session, index) {
                    Ok(answer) => answer.map(Ok),
                    Err(error) => {
                        // A search that was stopped is no fault of its query.
                        deadline.check()?;
                        Some(Err(json::error(Refusal::from(error).message)))
                    }
                };
            }
            Ok(results.iter().all(Option::is_some))
        })
    }
}

fn to_json(results: &Results) -> Vec<u8> {
    let mut body = br#"{"results": ["#.to_vec();
    // Writing to memory cannot fail.
    _ = write_each(&mut body, results.iter().flatten(), ", ", |body, result| match result {
        Ok(answer) => json::write_answer(body, answer),
        Err(error) => body.write_all(error.as_bytes()),
    });
    body.extend(b"]}");
    body
}
