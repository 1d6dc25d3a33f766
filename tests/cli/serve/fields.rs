//! Where a query's fields may stand: in its object, in the query string, or beside `queries`.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::{Reply, Server};
use super::{HOOK, bake};
use crate::members::{CORNER_TO_CORNER, queries_with_other_members, slips};

/// A batch's distances, with `"error"` for each query that was refused.
fn distances(reply: &Reply) -> Value {
    let answer = reply.answer();
    let results = answer["results"].as_array().unwrap().iter();
    results.map(|result| result.get("distance").cloned().unwrap_or(json!("error"))).collect()
}

/// Checks a batch with its defaults before `queries`, after it, and in the query string.
#[track_caller]
fn check_defaults(server: &Server, defaults: &[(&str, &str)], queries: Value, expected: Value) {
    let join = |write: fn(&(&str, &str)) -> String, separator| {
        defaults.iter().map(write).collect::<Vec<_>>().join(separator)
    };
    let members = join(|(name, value)| format!(r#""{name}": "{value}""#), ", ");
    let parameters = join(|(name, value)| format!("{name}={value}"), "&");
    for (target, body) in [
        ("/v1/batch".to_owned(), format!(r#"{{{members}, "queries": {queries}}}"#)),
        ("/v1/batch".to_owned(), format!(r#"{{"queries": {queries}, {members}}}"#)),
        (format!("/v1/batch?{parameters}"), format!(r#"{{"queries": {queries}}}"#)),
    ] {
        assert_eq!(distances(&server.post(&target, &body)), expected, "{target} {body}");
    }
}

#[test]
fn a_mistyped_member_is_refused_with_a_suggestion() {
    let (server, good) = (Server::start(&[]), json!({"from": "a1", "to": "h8"}));
    for slip in slips() {
        for route in ["/v1/distance", "/v1/path"] {
            let reply = server.post(route, &slip.query);
            assert_eq!(reply.status, 400, "{route} {}", slip.query);
            slip.assert_suggested_by(&reply.json()["error"]);
        }
        let reply = server.post("/v1/batch", json!({"queries": [good, slip.query, good]}));
        assert_eq!(distances(&reply), json!([CORNER_TO_CORNER, "error", CORNER_TO_CORNER]));
        slip.assert_suggested_by(&reply.json()["results"][1]["error"]);
    }
    server.post("/v1/field", json!({"from": "a1", "max_move": 2})).fails(400, "max_moves");
}

#[test]
fn other_members_are_allowed() {
    let (server, queries) = (Server::start(&[]), queries_with_other_members());
    for query in &queries {
        let answer = server.post("/v1/distance", query).answer();
        assert_eq!(answer["distance"], CORNER_TO_CORNER, "{query}");
    }
    let reply = server.post("/v1/batch", json!({"id": 7, "queries": queries}));
    assert_eq!(distances(&reply), json!(vec![CORNER_TO_CORNER; queries.len()]));
}

#[test]
fn a_post_uses_its_query_string() {
    let (server, ends) = (Server::start(&[]), json!({"from": "a1", "to": "h8"}));
    assert_eq!(server.post("/v1/distance?piece=rook", &ends).answer()["distance"], 2);
    for (route, parameters, body, whole) in [
        ("distance", "blocked=b3+c2", &ends, "from=a1&to=h8"),
        ("distance", "to=h8&board=9", &json!({"from": "a1"}), "from=a1"),
        ("path", "piece=rook", &ends, "from=a1&to=h8"),
        ("field", "max_moves=1&board=3", &json!({"from": "a1"}), "from=a1"),
    ] {
        let target = format!("/v1/{route}?{parameters}");
        let expected = server.get(&format!("{target}&{whole}")).answer();
        assert_eq!(server.post(&target, body).answer(), expected, "{target}");
    }
    server.post("/v1/distance?peice=rook", &ends).fails(400, "peice");
}

#[test]
fn a_field_in_both_the_query_string_and_the_body_is_refused() {
    let (server, query) = (Server::start(&[]), json!({"from": "a1", "to": "h8", "piece": "king"}));
    server.post("/v1/distance?piece=rook", &query).fails(400, "piece");
    server.post("/v1/path?from=b2", &query).fails(400, "from");
}

#[test]
fn a_batch_gives_its_piece_and_board_to_queries_without_their_own() {
    let server = Server::start(&[]);
    let queries = json!([
        {"from": [0, 0], "to": [7, 7]},
        {"from": [0, 0], "to": [7, 7], "piece": "king"},
        {"from": [0, 0], "to": [7, 7]},
        {"from": [0, 0], "to": [9, 9]},
        {"from": [0, 0], "to": [9, 9], "board": 8},
    ]);
    let by_rook = json!([2, 7, 2, "error", "error"]);
    check_defaults(&server, &[("piece", "rook")], queries.clone(), by_rook);
    check_defaults(&server, &[("board", "10")], queries.clone(), json!([6, 7, 6, 6, "error"]));
    let both = [("piece", "bishop"), ("board", "10")];
    check_defaults(&server, &both, queries, json!([1, 7, 1, 1, "error"]));
}

#[test]
fn a_querys_walls_add_to_those_of_its_batch() {
    // The knight leaves a1 by b3 or c2.
    let queries = json!([
        {"from": "a1", "to": "b3"},
        {"from": "a1", "to": "h8", "blocked": "c2"},
        {"from": "a1", "to": "c2"},
    ]);
    check_defaults(&Server::start(&[]), &[("blocked", "b3")], queries, json!([null, null, 1]));
}

#[test]
fn a_batch_gives_its_map_to_queries_without_their_own() {
    let dir = TempDir::new().unwrap();
    let open = dir.path().join("open.hop").display().to_string();
    std::fs::rename(bake(&dir, "....\n....\n....\n"), &open).unwrap();
    let server = Server::start(&["--tables", &bake(&dir, HOOK), "--tables", &open]);
    let queries = json!([
        {"from": [0, 0], "to": [2, 0]},
        {"from": [0, 0], "to": [2, 0], "map": "open"},
        {"from": [0, 0], "to": [2, 0], "piece": "rook"},
        {"from": [0, 0], "to": [2, 1]},
    ]);
    check_defaults(&server, &[("map", "level")], queries, json!([8, 2, 3, 7]));
}

#[test]
fn a_blank_map_is_not_the_empty_board() {
    let server = Server::start(&[]);
    for query in [
        json!({"from": [0, 0], "to": [7, 7], "map": ""}),
        json!({"from": "a1", "to": "h8", "map": ""}),
    ] {
        let reply = server.post("/v1/batch", json!({"queries": [query]}));
        assert_eq!(distances(&reply), json!(["error"]));
    }
}

#[test]
fn max_moves_may_have_a_zero_fraction() {
    let server = Server::start(&[]);
    let field =
        |moves| server.post("/v1/field", format!(r#"{{"from": "a1", "max_moves": {moves}}}"#));
    assert_eq!(field("2.0").answer(), field("2").answer());
    assert_ne!(field("2.0").answer(), field("3").answer());
    for bad in ["2.5", "-1.0", "4294967296.0"] {
        field(bad).fails(400, "max_moves runs from 0");
    }
}
