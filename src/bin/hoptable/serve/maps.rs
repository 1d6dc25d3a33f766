//! `/v1/maps/NAME`, and the JSON of a map's walls and costs.

use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use hoptable::{Costs, Level, Map};
use serde::Serialize;
use serde_json::{Number, Value, json};

use super::Service;
use super::asked::last_segment;
use super::deadline::Deadline;
use super::options::FIELD_SQUARES;
use super::reply::Reply;
use super::workers::Effort;
use crate::json::{add_costs, sorted};

/// The cost of entering each square, as a list of rows, with 0 for a wall and null for a free square.
#[derive(Serialize)]
pub struct SquareCosts(Vec<Vec<Option<Number>>>);

impl SquareCosts {
    /// `None` unless the costs have one value for each square.
    pub fn of(costs: &Costs, map: &Map) -> Option<Self> {
        let (shape, costs) = costs.to_values()?;
        let [_, cols] = shape[..] else { return None };
        let number = |square: (usize, usize), cost: f64| match cost {
            _ if map.is_blocked(square) || cost.is_infinite() => Some(0.into()),
            0.0 => None,
            _ if cost.fract() == 0.0 => Some((cost as u32).into()),
            _ => Number::from_f64(cost),
        };
        let line = |(row, costs): (usize, &[f64])| {
            costs.iter().zip(0..).map(|(&cost, col)| number((row, col), cost)).collect()
        };
        Some(Self(costs.chunks(cols).enumerate().map(line).collect()))
    }
}

/// One string a row: `.` is open and `#` is a wall.
pub fn grid(map: &Map) -> Vec<String> {
    let (rows, cols) = map.board().size().unwrap_or_default();
    let sign = |row: u64, col: u64| if map.is_blocked((row, col)) { '#' } else { '.' };
    (0..rows).map(|row| (0..cols).map(|col| sign(row, col)).collect()).collect()
}

pub fn describe(name: &str, baked: &Level) -> Value {
    let (rows, cols) = baked.map().board().size().unwrap_or_default();
    let mut described =
        json!({"name": name, "piece": baked.piece().to_string(), "rows": rows, "cols": cols});
    add_costs(&mut described, baked);
    described
}

/// The entity tag is the file's checksum, by which a client learns cheaply that a map was reloaded.
pub async fn answer(service: &'static Service, request: Request) -> Reply {
    let (loaded, request_headers) = (service.loaded(), request.headers().clone());
    let name = last_segment(request).await?;
    let (_, tables) = &loaded.catalog.maps[loaded.catalog.map_number(&name)?];
    let tag = format!("\"{:08x}\"", tables.checksum());
    let is_known = client_has(&request_headers, &tag);
    let headers = [(ETAG, tag), (CACHE_CONTROL, "no-cache".to_owned())];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }

    let baked = Level::from_tables(tables)?;
    let (rows, cols) = baked.map().board().size().unwrap_or_default();
    let bytes = usize::try_from(rows * cols).unwrap_or(usize::MAX);
    let job = move |_| Ok(sorted(with_squares(&name, &baked)));
    let deadline = Deadline::after(service.args.timeout);
    let body = service.workers.run(Effort::Search, deadline, bytes, job).await?;
    Ok((headers, service.budget.share().reply(body)?).into_response())
}

/// Whether `If-None-Match` is `*` or lists this tag, weak or strong (RFC 9110, 13.1.2).
fn client_has(headers: &HeaderMap, tag: &str) -> bool {
    let matches = |known: &[u8]| known.strip_prefix(b"W/").unwrap_or(known) == tag.as_bytes();
    headers.get_all(IF_NONE_MATCH).iter().any(|list| {
        let mut tags = list.as_bytes().split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
        list == "*" || tags.any(matches)
    })
}

fn with_squares(name: &str, baked: &Level) -> Value {
    let mut described = describe(name, baked);
    described["grid"] = grid(baked.map()).into();
    let (rows, cols) = baked.map().board().size().unwrap_or_default();
    if rows * cols <= FIELD_SQUARES
        && let Some(costs) = baked.costs().and_then(|costs| SquareCosts::of(costs, baked.map()))
    {
        described["square_costs"] = json!(costs);
    }
    described
}
