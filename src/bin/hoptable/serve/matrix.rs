//! `/v1/matrix`

use axum::extract::Request as Http;
use hoptable::internal::{Catalog, Fields, MatrixRows, Session};
use hoptable::{Error, Result};

use super::Service;
use super::deadline::Deadline;
use super::queries::Asked;
use super::reply::Reply;
use crate::matrix::write_json;

/// The most entries. A reply is made whole before it is sent, so that any error has its status.
const MAX_ENTRIES: usize = 1 << 22;

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, (asked, share)) = (service.catalog(), Asked::receive(service, http).await?);
    let bytes = asked.bytes();
    let job = move |deadline: Deadline| {
        deadline.lend(&catalog, |session| solve(session, &catalog, &asked.fields()?))
    };
    share.reply(service.workers.search(Deadline::after(service.args.timeout), bytes, job).await?)
}

/// The JSON of a matrix.
fn solve(session: &mut Session, catalog: &Catalog, fields: &Fields<'_>) -> Result<Vec<u8>> {
    let (request, [from, to]) = (fields.request(catalog)?, fields.lists()?);
    let (sources, targets) = (from.len(), to.len());
    if sources.saturating_mul(targets) > MAX_ENTRIES {
        return Err(Error::limit(format!(
            "a matrix of {sources} sources and {targets} targets is past the limit of {MAX_ENTRIES} entries"
        )));
    }
    session.ask(catalog, &request, |solver, problem| {
        let (from, to) = (problem.place_all(&from)?, problem.place_all(&to)?);
        let mut body = Vec::new();
        write_json(&mut body, MatrixRows::new(problem, solver, [&from, &to])?)
            .map_err(|cause| cause.downcast::<Error>().expect("only a row can fail"))?;
        Ok(body)
    })
}
