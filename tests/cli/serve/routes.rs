//! Answers, against those of the command line.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::server::Server;
use super::{HOOK, bake};
use crate::program::run;

fn cli(words: &str, more: &[&str]) -> Value {
    let args: Vec<_> = words.split(' ').chain(more.iter().copied()).chain(["--json"]).collect();
    serde_json::from_str(run(&args).answer_despite_walls()).unwrap()
}

#[test]
fn distances_paths_and_batches_match_the_command_line() {
    let server = Server::start(&[]);
    let (mut queries, mut results) = (Vec::new(), Vec::new());
    for (from, to, piece, board, blocked) in [
        ("a1", "h8", "knight", "8", "d4"),
        ("0,0", "7,7", "Knight", "8", ""),
        ("0,0", "1,1", "knight", "3", ""),
        ("0,0", "5,8", "1,3", "6x9", ""),
        ("0,0", "-40,17", "knight", "infinite", ""),
        ("0,0", "999999,5", "rook", "1000000", ""),
        ("0,0", "0,7", "rook", "8", "0,3"),
        ("0,0", "7,7", "WF", "8", "0,0"),
    ] {
        let query = format!("from={from}&to={to}&piece={piece}&board={board}&blocked={blocked}");
        let object =
            json!({"from": from, "to": to, "piece": piece, "board": board, "blocked": blocked});
        for route in ["distance", "path"] {
            let words = format!("{route} {from} {to} --piece {piece} --board {board}");
            let expected = cli(&words, &["--blocked", blocked]);
            assert_eq!(server.get(&format!("/v1/{route}?{query}")).answer(), expected, "{query}");
            assert_eq!(server.post(&format!("/v1/{route}"), &object).answer(), expected, "{query}");
            if route == "distance" {
                queries.push(object.clone());
                results.push(expected);
            }
        }
    }
    let batch = server.post("/v1/batch", json!({"queries": queries}));
    assert_eq!(batch.answer(), json!({"results": results}));
}

#[test]
fn fields_match_the_command_line() {
    let server = Server::start(&[]);
    for (words, query, object) in [
        ("0,0", "from=0,0", json!({"from": [0, 0]})),
        ("a1 h8", "from=a1+h8", json!({"from": ["a1", "h8"]})),
        ("0,0 --to --piece fW", "to=0,0&piece=fW", json!({"to": [[0, 0]], "piece": "fW"})),
        (
            "0,0 --blocked 1,2 --blocked 3,3",
            "from=0,0&blocked=1,2&blocked=3%2C3",
            json!({"from": "0,0", "blocked": [[1, 2], [3, 3]]}),
        ),
        (
            "0,0 --board infinite --max-moves 2",
            "from=0,0&board=infinite&max_moves=2",
            json!({"from": [0, 0], "board": "infinite", "max_moves": 2}),
        ),
    ] {
        let expected = cli(&format!("field {words}"), &[]);
        assert_eq!(server.get(&format!("/v1/field?{query}")).answer(), expected, "{query}");
        assert_eq!(server.post("/v1/field", object).answer(), expected, "{query}");
    }
}

#[test]
fn a_request_can_name_a_baked_map() {
    let dir = TempDir::new().unwrap();
    let baked = bake(&dir, HOOK);
    let server = Server::start(&["--tables", &baked]);
    for route in ["distance", "path"] {
        let expected = cli(&format!("{route} 0,0 2,0"), &["--tables", &baked]);
        assert_eq!(
            server.get(&format!("/v1/{route}?from=0,0&to=2,0&map=level")).answer(),
            expected
        );
    }
    assert_eq!(server.get("/v1/maps/level").answer()["grid"], json!(["....", "###.", "...."]));
    assert_eq!(server.get("/v1/distance?from=a1&to=h8").answer()["distance"], 6);
    server.get("/v1/distance?from=0,0&to=2,0&map=other").fails(404, "other");
    server.get("/v1/distance?from=0,0&to=2,0&map=level&board=9").fails(400, "board");
}

#[test]
fn the_only_piece_in_the_tables_is_the_default() {
    let dir = TempDir::new().unwrap();
    let file = dir.path().join("camel.hop").display().to_string();
    run(&["generate", "--piece", "camel", "--limit", "20", "-o", &file]).answer();
    let answer = Server::start(&["--tables", &file]).get("/v1/distance?from=0,0&to=1,3").answer();
    assert_eq!(answer, cli("distance 0,0 1,3", &["--tables", &file]));
}

#[test]
fn a_bad_query_in_a_batch_gets_an_error_in_its_place() {
    let good = json!({"from": "a1", "to": "h8"});
    let queries = json!([good, {"from": "a1"}, 7, {"from": [0, 0], "to": [9, 9]}, good]);
    let answer = Server::start(&[]).post("/v1/batch", json!({"queries": queries})).answer();
    let results = answer["results"].as_array().unwrap();
    let failed: Vec<_> = results.iter().map(|result| result["error"].is_string()).collect();
    assert_eq!(failed, [false, true, true, true, false]);
    assert_eq!(results[4]["distance"], 6);
}

#[test]
fn bad_requests_name_their_cause() {
    let server = Server::start(&[]);
    server.get("/v1/distance?from=a1").fails(400, "'to'");
    server.get("/v1/distance?from=0,0&to=9,3").fails(400, "9,3");
    server.get("/v1/distance?from=a1&to=h8&peice=king").fails(400, "peice");
    server.get("/v1/field?from=a1&to=h8").fails(400, "from");
    server.post("/v1/distance", "{\"from\":").fails(400, "JSON");
    server.post("/v1/batch", "{}").fails(400, "queries");
}

#[test]
fn no_request_reads_a_file() {
    let dir = TempDir::new().unwrap();
    let (baked, walls) = (bake(&dir, HOOK), dir.path().join("walls.txt"));
    std::fs::write(&walls, "1,2 2,1").unwrap();
    let (server, blocked) = (Server::start(&[]), format!("@{}", walls.display()));
    assert!(cli("distance 0,0 7,7", &["--blocked", &blocked])["distance"].is_null());
    server.get(&format!("/v1/distance?from=0,0&to=7,7&blocked={blocked}")).fails(400, "");
    let post = |name: &str, value| {
        server.post("/v1/distance", json!({"from": "0,0", "to": "2,0", name: value}))
    };
    post("blocked", blocked).fails(400, "");
    post("map", baked).fails(404, "map");
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let server = Server::start(&[]);
    run(&["serve", "--listen", &server.address]).fails(1, &server.address);
}

#[test]
fn a_matrix_has_a_row_for_each_source_up_to_its_limit() {
    let server = Server::start(&[]);
    let query = json!({"from": ["a1", "c2"], "to": [[5, 1], [0, 7]], "blocked": "c2"});
    assert_eq!(
        server.post("/v1/matrix", query).answer(),
        json!({"distances": [[1, 6], [null, null]]})
    );
    let costs = json!({"from": "0,0 1,1", "piece": "king", "diagonal": 1.5});
    assert_eq!(
        server.post("/v1/matrix", costs).answer(),
        json!({"distances": [[0, 1.5], [1.5, 0]]})
    );
    server.post("/v1/matrix", json!({"from": vec!["a1"; 2049]})).fails(422, "limit");
}
