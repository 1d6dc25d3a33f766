//! Distances, paths, fields and matrices.

use axum::extract::Request as Http;
use hoptable::internal::{Catalog, Fields, MatrixRows, Session};
use hoptable::{Answer, Cost, Error, Result};

use super::Service;
use super::asked::Asked;
use super::deadline::Deadline;
use super::reply::{Reply, json_reply};
use super::workers::Effort;
use crate::json::{self, Aimed};

/// A longer request is not parsed on a request thread.
const LOOKUP_BYTES: usize = 2048;

/// The most entries of a matrix. A reply is made whole before it is sent, so that any error has its status.
const MAX_ENTRIES: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Distance,
    Path,
    Field,
    Matrix,
}

pub async fn answer(service: &'static Service, kind: Kind, http: Http) -> Reply {
    let (loaded, (asked, share)) = (service.loaded(), Asked::receive(service, http).await?);
    let bytes = asked.bytes();
    if kind == Kind::Distance && bytes <= LOOKUP_BYTES {
        let fields = asked.fields()?;
        let look_up =
            |session: &mut Session| distance(session, &loaded.catalog, &fields, Effort::Lookup);
        // A list of targets is work for another thread.
        if fields.ends().is_ok()
            && let Some(answer) = loaded.pool.lend(look_up)?
        {
            let mut body = Vec::with_capacity(128);
            // Writing to memory cannot fail.
            _ = json::write_answer(&mut body, &answer);
            return Ok(json_reply(body));
        }
    }
    let job = move |deadline: Deadline| {
        deadline
            .lend(&loaded.pool, |session| solve(kind, session, &loaded.catalog, &asked.fields()?))
    };
    let deadline = Deadline::after(service.args.timeout);
    share.reply(service.workers.run(Effort::Search, deadline, bytes, job).await?)
}

/// The distance, or `None` if it takes more effort.
#[inline]
pub fn distance(
    session: &mut Session,
    catalog: &Catalog,
    fields: &Fields<'_>,
    effort: Effort,
) -> Result<Option<Answer<Cost>>> {
    let (request, ends) = (fields.request(catalog)?, fields.ends()?);
    let changes_ground =
        !request.blocked.is_empty() || request.costs.or(request.diagonal).is_some();
    if effort == Effort::Lookup && changes_ground {
        return Ok(None);
    }
    session.ask(catalog, &request, |level| {
        if effort == Effort::Lookup && !level.has_table() {
            return Ok(None);
        }
        level.answer(catalog.settings.notation.place_ends(ends, level.map().board())?).map(Some)
    })
}

/// The JSON of a query's result.
fn solve(kind: Kind, session: &mut Session, catalog: &Catalog, fields: &Fields) -> Result<Vec<u8>> {
    session.ask(catalog, &fields.request(catalog)?, |level| {
        let (notation, board) = (catalog.settings.notation, level.map().board());
        let mut body = Vec::new();
        let written = match kind {
            Kind::Distance => {
                fields.check_not_closest()?;
                let (from, aim) = fields.aim(notation, board)?;
                Aimed { aim: &aim, notation, board }
                    .write_answer(&mut body, level.answer_to(from, &aim)?)
            }
            Kind::Path => {
                let (from, aim) = fields.aim(notation, board)?;
                let aim = aim.or_closest(fields.closest()?)?;
                Aimed { aim: &aim, notation, board }
                    .write_path(&mut body, level.route_to(from, &aim)?)
            }
            Kind::Field => {
                let (squares, options) = fields.field(notation, board)?;
                let field = level.field_of(&squares, options)?;
                json::write_field(&mut body, field, notation, board)
            }
            Kind::Matrix => {
                let [from, to] = fields.lists()?;
                check_entries(from.len(), to.len())?;
                let [from, to] = [from, to].map(|list| notation.place_all(&list, board));
                json::write_matrix(&mut body, MatrixRows::new(level, [&from?, &to?])?)
            }
        };
        written
            .map_err(|cause| cause.downcast::<Error>().expect("only a matrix's row can fail"))?;
        Ok(body)
    })
}

fn check_entries(sources: usize, targets: usize) -> Result<()> {
    if sources.saturating_mul(targets) > MAX_ENTRIES {
        return Err(Error::limit(format!(
            "a matrix of {sources} sources and {targets} targets is past the limit of {MAX_ENTRIES} entries"
        )));
    }
    Ok(())
}
