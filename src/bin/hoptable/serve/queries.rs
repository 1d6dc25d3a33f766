//! Distances, paths and fields.

use axum::body::{Body, HttpBody};
use axum::extract::Request as Http;
use axum::http::{Method, StatusCode};
use hoptable::internal::{Catalog, Fields, Key, Length, Request, Session, WrittenSquare};
use hoptable::{Answer, Error, Result};
use http_body_util::BodyExt;

use super::Service;
use super::budget::Share;
use super::deadline::Deadline;
use super::reply::{Refusal, Reply, json_reply};
use crate::json;

/// A longer request is not parsed on a request thread.
const LOOKUP_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Distance,
    Path,
    Field,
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
    let (catalog, (asked, share)) = (service.catalog(), Asked::receive(service, http).await?);
    let bytes = asked.bytes();
    if kind == Kind::Distance && bytes <= LOOKUP_BYTES {
        let fields = asked.fields()?;
        let (request, ends) = (fields.request(&catalog)?, fields.ends()?);
        let look_up =
            |session: &mut Session| distance(session, &catalog, &request, ends, Effort::Lookup);
        if let Some(answer) = catalog.pool.lend(look_up)? {
            return Ok(json_reply(json::line(&json::answer(&answer))));
        }
    }
    let job = move |deadline: Deadline| {
        deadline.lend(&catalog, |session| solve(kind, session, &catalog, &asked.fields()?))
    };
    share.reply(service.workers.search(Deadline::after(service.args.timeout), bytes, job).await?)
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

/// A body's text, without any byte order mark.
fn text(body: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(body).map_err(|_| Error::input("the body is not UTF-8"))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// How much a thread may do for a distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Read a table, which is quick enough for any thread.
    Lookup,
    Search,
}

/// The distance, or `None` if it takes more effort.
#[inline]
pub fn distance(
    session: &mut Session,
    catalog: &Catalog,
    request: &Request<'_>,
    ends: [WrittenSquare; 2],
    effort: Effort,
) -> Result<Option<Answer<Length>>> {
    if effort == Effort::Lookup
        && (!request.blocked.is_empty() || request.costs.or(request.diagonal).is_some())
    {
        return Ok(None);
    }
    session.ask(catalog, request, |solver, problem| {
        let is_allowed = effort == Effort::Search || catalog.is_stored(solver, problem);
        Ok(if is_allowed { Some(problem.length(solver, problem.place_ends(ends)?)?) } else { None })
    })
}

/// The JSON of a query's result.
fn solve(
    kind: Kind,
    session: &mut Session,
    catalog: &Catalog,
    fields: &Fields<'_>,
) -> Result<String> {
    session.ask(catalog, &fields.request(catalog)?, |solver, problem| {
        let ends = || problem.place_ends(fields.ends()?);
        Ok(match kind {
            Kind::Distance => json::line(&json::answer(&problem.length(solver, ends()?)?)),
            Kind::Path => json::line(&json::path(&problem.route(solver, ends()?)?, problem)),
            Kind::Field => {
                let (squares, options) = fields.field()?;
                let field = problem.lengths(solver, &problem.place_all(&squares)?, options)?;
                json::line(&json::field(field, problem))
            }
        })
    })
}
