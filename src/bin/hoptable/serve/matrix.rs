//! `/v1/matrix`

use axum::extract::Request as Http;
use hoptable::Error;
use hoptable::internal::MatrixRows;

use super::Service;
use super::queries::Asked;
use super::reply::Reply;
use super::workers::Deadline;
use crate::matrix::write_json;

/// The most entries. A reply is made whole before it is sent, so that any error has its status.
const MAX_ENTRIES: usize = 1 << 22;

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, asked) = (service.catalog(), Asked::receive(service, http).await?);
    let deadline = Deadline::after(service.args.timeout);
    asked.share.check_room()?;
    let job = move || {
        asked.share.check_room()?;
        let fields = asked.fields()?;
        let (request, [from, to]) = (fields.request(&catalog)?, fields.lists()?);
        if from.len().saturating_mul(to.len()) > MAX_ENTRIES {
            let (sources, targets) = (from.len(), to.len());
            return Err(Error::limit(format!(
                "a matrix of {sources} sources and {targets} targets is past the limit of {MAX_ENTRIES} entries"
            )).into());
        }
        let mut body = Vec::new();
        let solved = catalog.pool.lend(|session| {
            session.ask(&catalog, &request, |solver, problem| {
                let (from, to) = (problem.place_all(&from)?, problem.place_all(&to)?);
                let rows = MatrixRows::new(problem, solver, [&from, &to])?;
                write_json(&mut body, rows)
                    .map_err(|cause| cause.downcast().expect("only a row can fail"))
            })
        });
        deadline.check()?;
        solved?;
        drop(fields);
        drop(asked);
        service.budget.reply(body)
    };
    service.searches.run(deadline, job).await
}
