//! Distances, paths and fields.

use std::borrow::Cow;

use axum::extract::Request as Http;
use axum::http::{Method, StatusCode};
use hoptable::internal::{Notation, parse_squares};
use hoptable::{Answer, Board, FieldOptions, Piece, Result};
use http_body_util::{BodyExt, LengthLimitError, Limited};

use super::Service;
use super::catalog::{Catalog, Resolvers};
use super::reply::{Refusal, Reply, json_reply};
use super::workers::Deadline;
use crate::fields::{Fields, NAMES};
use crate::json;
use crate::query::{Request, bad};

/// A longer body is not parsed on a request thread.
const SMALL_BODY: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Distance,
    Path,
    Field,
}

pub struct Query {
    request: Request,
    map: Option<usize>,
    options: FieldOptions,
}

/// A piece, a board and perhaps a baked map, for which there is a table.
pub struct Covered {
    pub piece: Piece,
    pub board: Board,
    pub map: Option<usize>,
}

pub async fn answer(service: &'static Service, kind: Kind, http: Http) -> Reply {
    let catalog = service.catalog();
    let (is_json, text) = match *http.method() {
        Method::POST => (true, body(service, http).await?),
        _ => (false, http.uri().query().unwrap_or_default().to_owned()),
    };
    let read = move |catalog: &Catalog, text: &str| {
        Query::new(kind, &if is_json { Fields::from_json(text) } else { from_url(text) }?, catalog)
    };
    let mut out = Vec::with_capacity(64);
    if kind == Kind::Distance && text.len() <= SMALL_BODY {
        let query = read(&catalog, &text)?;
        if let Some((answer, _)) =
            catalog.with_resolvers(|mut resolvers| query.by_table(&mut resolvers))?
        {
            _ = json::answer(&mut out, &answer);
            return Ok(json_reply(out));
        }
    }
    let job = move || {
        let query = read(&catalog, &text)?;
        catalog.with_resolvers(|mut resolvers| query.solve(kind, &mut resolvers, &mut out))?;
        Ok(json_reply(out))
    };
    service.searches.run(Deadline::after(service.args.timeout), job).await
}

/// A request's whole body, if it is small enough and comes in time.
pub async fn body(service: &Service, http: Http) -> Result<String, Refusal> {
    let (most, timeout, body) = (service.args.max_body, service.args.timeout, http.into_body());
    let too_large = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the body is past the limit of {most} bytes (--max-body)"),
        )
    };
    if hyper::body::Body::size_hint(&body).lower() > most as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(timeout, Limited::new(body, most).collect()).await {
        Ok(Ok(whole)) => {
            let mut text = String::from_utf8(whole.to_bytes().into())
                .map_err(|_| bad("the body is not UTF-8"))?;
            if text.starts_with('\u{feff}') {
                text.remove(0);
            }
            Ok(text)
        }
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(cause)) => Err(bad(format!("the body cannot be read: {cause}")).into()),
        Err(_) => Err(Refusal::new(
            StatusCode::REQUEST_TIMEOUT,
            format!("the body did not come within the time limit of {timeout:?} (--timeout)"),
        )),
    }
}

/// A mistyped parameter is refused, since ignoring it would answer another question.
fn from_url(text: &str) -> Result<Fields<'_>> {
    let mut fields = Fields::default();
    for (name, value) in form_urlencoded::parse(text.as_bytes()) {
        match fields.slot(&name) {
            Some(slot @ None) => *slot = Some(value),
            Some(Some(list)) if name == "blocked" => list.to_mut().extend([" ", &value]),
            Some(_) => return Err(bad(format!("'{name}' is given twice"))),
            None => {
                return Err(bad(format!(
                    "unknown parameter '{name:.60}': use {}",
                    NAMES.join(", ")
                )));
            }
        }
    }
    Ok(fields)
}

impl Query {
    #[inline]
    pub fn new(kind: Kind, fields: &Fields<'_>, catalog: &Catalog) -> Result<Self, Refusal> {
        let map = fields.get("map").map(|name| catalog.map_number(name)).transpose()?;
        if kind != Kind::Field {
            return Ok(Self { request: fields.between()?, map, options: FieldOptions::new() });
        }
        let ((Some(squares), None) | (None, Some(squares))) =
            (fields.get("from"), fields.get("to"))
        else {
            return Err(bad("a field takes either 'from' or 'to'").into());
        };
        let mut options = FieldOptions::new().toward(fields.get("to").is_some());
        if let Some(text) = fields.get("max_moves") {
            let moves = text.trim().parse();
            options = options.max_moves(
                moves.map_err(|_| bad(format!("max_moves runs from 0 to {}", u32::MAX)))?,
            );
        }
        let rest = Request::from_fields(&[], |name| fields.get(name).map(Cow::from))?;
        Ok(Self {
            request: Request { squares: parse_squares(squares)?.into(), ..rest },
            map,
            options,
        })
    }

    /// The distance, if a table has it: that is quick enough for any thread.
    #[inline]
    pub fn by_table(&self, resolvers: &mut Resolvers<'_>) -> Result<Option<(Answer, Covered)>> {
        if !self.request.blocked.is_empty() {
            return Ok(None);
        }
        resolvers.of(self.map).ask(&self.request, |solver, piece, map, ends| {
            if !solver.has_table(piece, map) {
                return Ok(None);
            }
            let covered = Covered { piece: piece.clone(), board: map.board(), map: self.map };
            Ok(Some((solver.distance(piece, map, ends[0], ends[1])?, covered)))
        })
    }

    /// Writes the result's JSON, or nothing on an error.
    pub fn solve(
        &self,
        kind: Kind,
        resolvers: &mut Resolvers<'_>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        resolvers.of(self.map).ask(&self.request, |solver, piece, map, squares| {
            let (notation, board) = (Notation::default(), map.board());
            // Writing to memory cannot fail.
            _ = match kind {
                Kind::Distance => {
                    json::answer(out, &solver.distance(piece, map, squares[0], squares[1])?)
                }
                Kind::Path => {
                    let route = solver.path(piece, map, squares[0], squares[1])?;
                    json::path(out, &route, notation, board)
                }
                Kind::Field => {
                    let field = solver.field(piece, map, squares, self.options)?;
                    json::field(out, field, notation, board)
                }
            };
            Ok(())
        })
    }
}
