//! `/v1/read-map`: the bytes of a map file, through the reader of `--map` or of `--costs`.

use axum::extract::Request as Http;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use hoptable::internal::{MapFile, Remedy, declared_image_size};
use hoptable::{Error, Legend, Map, Result, Square};
use serde::Serialize;
use serde_json::json;

use super::Service;
use super::asked::read_body;
use super::deadline::Deadline;
use super::maps::{SquareCosts, grid};
use super::options::FIELD_SQUARES;
use super::reply::{Refusal, Reply, json_reply};
use super::workers::Effort;
use crate::json::line;
use crate::map_options::key_and_cost;

/// How the query string says to read the file.
enum Reading {
    Map { legend: Legend, listed_walls: String },
    Costs(Legend),
}

#[derive(Serialize)]
struct ReadMap {
    rows: u64,
    cols: u64,
    grid: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square_costs: Option<SquareCosts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<(i64, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<(i64, i64)>,
}

pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let query_string = http.uri().query().unwrap_or_default().to_owned();
    let mut share = service.budget.share();
    let file = read_body(service, http.into_body(), &mut share).await;
    let file = file.map_err(Refusal::ending_connection)?;
    let reading = reading(&query_string)?;
    let pixels = declared_image_size(&file).map_or(0, |(rows, cols)| rows.saturating_mul(cols));
    let bytes = file.len().max(usize::try_from(pixels).unwrap_or(usize::MAX));
    let job = move |_| {
        Ok(read(&file, &reading).map(|map| serde_json::to_vec(&map).expect("it is plain data")))
    };
    let deadline = Deadline::after(service.args.timeout);
    match service.workers.run(Effort::Search, deadline, bytes, job).await? {
        Ok(body) => share.reply(body),
        Err(error) if error.remedy() == Some(Remedy::GiveLegend) => {
            let error = error.advised(|_| Some("list the walls, or the open squares"));
            let body = json!({"error": error.to_string(), "needs_legend": true});
            Ok((StatusCode::BAD_REQUEST, json_reply(line(&body))).into_response())
        }
        Err(error) => Err(error.into()),
    }
}

fn reading(query_string: &str) -> Result<Reading> {
    let (mut legend, mut form, mut given) = (Legend::new(), "map".into(), Vec::new());
    let mut listed_walls = String::new();
    for (name, text) in form_urlencoded::parse(query_string.as_bytes()) {
        if given.contains(&name) {
            return Err(Error::input(format!("'{name}' is given twice")));
        }
        match &*name {
            "walls" => (legend, listed_walls) = (legend.walls(&text), text.into_owned()),
            "open" => legend = legend.open(&text),
            "as" => form = text,
            "cost" => {
                let (key, cost) = key_and_cost(&text)
                    .map_err(|fault| Error::input(format!("cost '{text:.60}': {fault}")))?;
                legend = legend.cost(&key, cost);
                continue;
            }
            _ => {
                let message = format!("unknown parameter '{name:.60}': use walls, open, cost, as");
                return Err(Error::input(message));
            }
        }
        given.push(name);
    }
    let is_about_zero =
        [Legend::new(), Legend::new().walls("0"), Legend::new().open("0")].contains(&legend);
    match &*form {
        "map" => Ok(Reading::Map { legend, listed_walls }),
        "costs" if is_about_zero => Ok(Reading::Costs(legend)),
        "costs" => Err(Error::input("a grid of costs takes no legend but walls=0 or open=0")),
        _ => Err(Error::input(format!("'as' is map or costs, not '{form:.60}'"))),
    }
}

fn read(bytes: &[u8], reading: &Reading) -> Result<ReadMap> {
    // Only an image can hold far more squares than bytes, so it is measured before it is decoded.
    declared_image_size(bytes).map_or(Ok(()), check_size)?;
    match reading {
        Reading::Map { legend, listed_walls } => read_with_legend(bytes, legend, listed_walls),
        Reading::Costs(legend) => read_costs(bytes, legend),
    }
}

fn read_with_legend(bytes: &[u8], legend: &Legend, listed_walls: &str) -> Result<ReadMap> {
    let file = MapFile::read(bytes, None)?;
    let (rows, cols) = file.shape();
    check_size((rows as u64, cols as u64))?;
    let ends = marked_ends(&file, listed_walls, has_movingai_header(bytes));
    let marks: Vec<char> = ends.iter().flatten().map(|&(mark, _)| mark).collect();
    let mut map = file.map(legend, &marks)?;
    let costs = file.costs(legend, &mut map)?.and_then(|costs| SquareCosts::of(&costs, &map));
    let [from, to] = ends.map(|end| end.map(|(_, square)| (square.row, square.col)));
    Ok(ReadMap { from, to, ..described(&map, costs) })
}

/// The start and the target, each with its character, where one square alone is marked as such.
fn marked_ends(file: &MapFile, listed_walls: &str, has_trees: bool) -> [Option<(char, Square)>; 2] {
    let marked = |marks: &str| -> Vec<(char, Square)> {
        let marks = marks.chars().filter(|&mark| !listed_walls.contains(mark));
        marks.flat_map(|mark| file.find(mark).into_iter().map(move |at| (mark, at))).collect()
    };
    let in_either_case = |upper: &str, lower: &str| {
        let found = marked(upper);
        if found.is_empty() { marked(lower) } else { found }
    };
    let (starts, mut targets) = (in_either_case("S", "s"), in_either_case("EG", "e"));
    if starts.len() == 1 && targets.is_empty() && !has_trees {
        targets = marked("T");
    }
    [starts, targets].map(|marked| if let [only] = marked[..] { Some(only) } else { None })
}

/// Whether a line near the top starts as those of MovingAI's header do. In such a map, `T` is a tree.
fn has_movingai_header(bytes: &[u8]) -> bool {
    // Without its zeros and its byte-order mark, a header in UTF-16 is ASCII.
    let head = bytes.iter().take(4096).filter(|&&byte| byte != 0 && byte.is_ascii());
    let head: String = head.map(|&byte| char::from(byte.to_ascii_lowercase())).collect();
    let mut keys = head.split(['\r', '\n']).filter_map(|line| line.split_whitespace().next());
    keys.any(|key| matches!(key.trim_end_matches(':'), "type" | "height" | "width"))
}

fn read_costs(bytes: &[u8], legend: &Legend) -> Result<ReadMap> {
    let costs = legend.read_costs(bytes)?;
    let map = costs.map().expect("a grid of costs has a board");
    check_size(map.board().size().unwrap_or_default())?;
    let square_costs = SquareCosts::of(&costs, &map).ok_or_else(|| {
        Error::input("the array has a cost for each step, not one for each square: bake it instead")
    })?;
    Ok(described(&map, Some(square_costs)))
}

fn described(map: &Map, square_costs: Option<SquareCosts>) -> ReadMap {
    let (rows, cols) = map.board().size().unwrap_or_default();
    ReadMap { rows, cols, grid: grid(map), square_costs, from: None, to: None }
}

fn check_size((rows, cols): (u64, u64)) -> Result<()> {
    if rows * cols > FIELD_SQUARES {
        return Err(Error::limit(format!(
            "the map is {rows}x{cols}, which is past the service's limit of {FIELD_SQUARES} squares"
        )));
    }
    Ok(())
}
