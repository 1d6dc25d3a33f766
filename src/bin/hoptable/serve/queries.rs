//! Distances, paths, fields and matrices.

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequestParts, Path, Request as Http};
use axum::http::{Method, StatusCode};
use hoptable::internal::{Catalog, Fields, Key, MatrixRows, Session};
use hoptable::{Answer, Cost, Error, Result};
use http_body_util::BodyExt;

use super::Service;
use super::budget::Share;
use super::deadline::Deadline;
use super::reply::{Refusal, Reply, json_reply};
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

/// The text of a request.
pub struct Asked {
    pub query_string: String,
    /// That of a POST.
    pub body: Option<String>,
}

impl Asked {
    /// The text, and what its body holds of the budget.
    pub async fn receive(service: &'static Service, http: Http) -> Result<(Self, Share), Refusal> {
        let query_string = http.uri().query().unwrap_or_default().to_owned();
        let (mut body, mut share) = (None, service.budget.share());
        if http.method() == Method::POST {
            let bytes = read_body(service, http.into_body(), &mut share).await;
            body = Some(text(bytes.map_err(Refusal::ending_connection)?)?);
        }
        Ok((Self { query_string, body }, share))
    }

    pub fn bytes(&self) -> usize {
        self.query_string.len() + self.body.as_ref().map_or(0, String::len)
    }

    /// The fields of the query string. A mistyped parameter is refused, since ignoring it would
    /// answer another question.
    pub fn parameters(&self) -> Result<Fields<'_>> {
        let mut fields = Fields::default();
        for (name, text) in form_urlencoded::parse(self.query_string.as_bytes()) {
            match Key::named(&name) {
                Some(key) => fields.set(key, text)?,
                // Beside a body, a parameter is held to the rule for that body's members.
                None if self.body.is_some() => fields.set_other(&name, |_| text.clone()),
                None => {
                    let known = Key::ALL.map(|(_, name)| name).join(", ");
                    return Err(Error::input(format!(
                        "unknown parameter '{name:.60}': use {known}"
                    )));
                }
            }
        }
        Ok(fields)
    }

    /// The fields of the query string and the body together.
    pub fn fields(&self) -> Result<Fields<'_>> {
        let mut fields = self.parameters()?;
        self.body.iter().try_for_each(|body| json::read_query(body, &mut fields))?;
        Ok(fields)
    }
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

/// A request's whole body, if it is small enough, has room and comes in time. Bytes are counted as
/// they come, so that a length that is only announced takes no room from others.
pub async fn read_body(
    service: &Service,
    mut body: Body,
    share: &mut Share,
) -> Result<Vec<u8>, Refusal> {
    let (most, timeout) = (service.args.max_body, service.args.timeout);
    let check_length = |length: u64| {
        if length <= most as u64 {
            return Ok(());
        }
        let message = format!("the body is past the limit of {most} bytes (--max-body)");
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message))
    };
    check_length(body.size_hint().lower())?;
    let read = async {
        let mut bytes = Vec::new();
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|cause| Error::input(format!("the body cannot be read: {cause}")))?;
            let Some(more) = frame.data_ref() else { continue };
            let length = bytes.len() + more.len();
            check_length(length as u64)?;
            share.grow_to(length)?;
            bytes.extend_from_slice(more);
        }
        Ok(bytes)
    };
    tokio::time::timeout(timeout, read).await.unwrap_or_else(|_| {
        let message =
            format!("the body did not come within the time limit of {timeout:?} (--timeout)");
        Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, message))
    })
}

pub async fn last_segment(request: Http) -> Result<String> {
    let segment = Path::from_request_parts(&mut request.into_parts().0, &()).await;
    segment.map(|Path(segment)| segment).map_err(|cause| Error::input(cause.body_text()))
}

/// A body's text, without any byte order mark.
fn text(body: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(body).map_err(|_| Error::input("the body is not UTF-8"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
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
