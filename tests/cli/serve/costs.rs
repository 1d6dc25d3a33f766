//! Costs over HTTP.

use serde_json::json;
use tempfile::TempDir;

use super::server::Server;
use super::{HOOK, bake};
use crate::program::run;

#[test]
fn a_query_brings_its_own_costs_and_leaves_none_behind() {
    let server = Server::start(&[]);
    let plain = json!({"from": [0, 0], "to": [0, 2], "piece": "king", "board": "2x3"});
    let costs = json!([[1, 9, 1], [1, 1, 1]]);
    let own =
        json!({"from": [0, 0], "to": [0, 2], "piece": "king", "costs": costs, "diagonal": 1.5});
    let path = server.post("/v1/path", &own).answer();
    assert_eq!(path, json!({"distance": 3, "method": "search", "path": [[0, 0], [1, 1], [0, 2]]}));
    let batch = server.post("/v1/batch", json!({"queries": [own, plain]})).answer();
    assert_eq!([&batch["results"][0]["distance"], &batch["results"][1]["distance"]], [3, 2]);

    let field = server.get("/v1/field?from=0,0&board=2&piece=king&diagonal=sqrt2&max_cost=1.4");
    assert_eq!(field.answer()["field"], json!([[0, 1], [1, null]]));
    server
        .post("/v1/distance", json!({"from": "a1", "to": "b1", "costs": costs}))
        .fails(400, "needs a piece");
    server.get("/v1/distance?from=0,0&to=1,1&board=8000&piece=king&diagonal=2").fails(422, "limit");
}

#[test]
fn a_map_that_was_baked_with_costs_is_answered_from_its_table() {
    let dir = TempDir::new().unwrap();
    let [costs, file] =
        ["ford.csv", "ford.hop"].map(|name| dir.path().join(name).display().to_string());
    std::fs::write(&costs, "1,9,1\n1,0.5,1\n").unwrap();
    run(&["generate", "-o", &file, "--piece", "wazir", "--costs", &costs]).answer();
    let server = Server::start(&["--tables", &file]);
    let query = "/v1/distance?from=0,0&to=0,2&map=ford";
    assert_eq!(server.get(query).answer(), json!({"distance": 3.5, "method": "table"}));
    assert_eq!(server.get(&format!("{query}&blocked=1,1")).answer()["distance"], 10);
    server.get(&format!("{query}&diagonal=2")).fails(400, "disagree");
    assert_eq!(server.get("/v1/tables").answer()["maps"][0]["costs"]["terrain"], "entering");
}

#[test]
fn shared_walls_and_costs_give_what_each_query_would_get_alone() {
    let dir = TempDir::new().unwrap();
    let server = Server::start(&["--tables", &bake(&dir, HOOK)]);
    let mut random = fastrand::Rng::with_seed(1);
    let costs = json!([[1, 9, 1, 2], [3, 0, 1, 1], [1, 1, 5, 1]]);
    let own_costs = json!([[2, 1, 0, 1], [1, 1, 1, 7], [4, 1, 1, 1]]);
    let choices = [
        ("piece", vec![json!("wazir"), json!("knight")]),
        ("board", (3..15).map(|rows| json!([rows, 4])).collect()),
        ("map", vec![json!("level")]),
        ("diagonal", vec![json!(1.5), json!("sqrt2")]),
        ("costs", vec![own_costs]),
        ("blocked", vec![json!("0,1"), json!("1,2 b1"), json!("9,9")]),
    ];
    for shared in [
        json!({"piece": "king", "costs": costs}),
        json!({"piece": "king", "costs": costs, "blocked": "b1 1,3", "diagonal": 2}),
        json!({"piece": "king", "blocked": "b1 1,3"}),
        json!({"piece": "king", "blocked": "5,0"}),
        json!({"piece": "king", "costs": [[1], [1, 1]]}),
    ] {
        let (mut queries, mut alone) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| [random.u8(..3), random.u8(..4)]);
            let mut query = json!({"from": from, "to": to});
            for (name, values) in &choices {
                if random.u8(..4) == 0 {
                    query[name] = random.choice(values).unwrap().clone();
                }
            }
            let mut whole = shared.clone();
            whole.as_object_mut().unwrap().extend(query.as_object().unwrap().clone());
            if let (Some(all), Some(own)) = (shared["blocked"].as_str(), query["blocked"].as_str())
            {
                whole["blocked"] = json!(format!("{all} {own}"));
            }
            alone.push(server.post("/v1/distance", whole).json());
            queries.push(query);
        }
        let mut batch = shared.clone();
        batch["queries"] = json!(queries);
        let results = server.post("/v1/batch", batch).answer()["results"].take();
        for (number, alone) in alone.iter().enumerate() {
            let query = &queries[number];
            assert_eq!(results[number].get("distance"), alone.get("distance"), "{shared} {query}");
        }
        assert!(alone.iter().any(|answer| answer["distance"].is_number()));
    }
}

#[test]
fn a_batch_leaves_no_walls_behind_and_an_item_that_is_no_query_spoils_no_other() {
    let server = Server::start(&["--workers", "1"]);
    let query = json!({"from": "a1", "to": "b3"});
    let items = json!([null, true, -1, 2, 0.5, "a1", [{"from": "a1"}], query]);
    let batch = server.post("/v1/batch", json!({"queries": items, "blocked": "b3"})).answer();
    let (last, others) = batch["results"].as_array().unwrap().split_last().unwrap();
    assert_eq!(others, vec![json!({"error": "bad query: expected an object"}); 7]);
    assert_eq!(last["on_wall"], json!(["to"]));
    assert_eq!(server.post("/v1/distance", &query).answer()["distance"], 1);
}
