//! Refusals that name their limit, and lookups that nothing holds up.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::server::{Server, request};

const LOOKUP: &str = "/v1/distance?from=a1&to=h8";
const SEARCH: &str = r#"{"from": "0,0", "to": "4999,4999", "board": 5000, "blocked": "1,2"}"#;

/// Minutes of work in one request.
fn slow_batch() -> String {
    let rider =
        r#"{"from": "0,0", "to": "1999,1998", "board": 2000, "piece": "NN", "blocked": "1,2"}"#;
    let queries = format!("{rider}, {SEARCH}");
    request("POST", "/v1/batch", &format!(r#"{{"queries": [{}]}}"#, [&*queries; 2000].join(",")))
}

#[test]
fn bodies_and_batches_past_their_limits_are_refused() {
    let server = Server::start(&["--max-body", "200", "--max-batch", "2"]);
    let batch = |size| json!({"queries": vec![json!({"from": "a1", "to": "h8"}); size]});
    let padded = |size| format!("{:size$}", batch(2).to_string());
    assert_eq!(server.post("/v1/batch", padded(200)).answer()["results"][1]["distance"], 6);
    server.post("/v1/batch", padded(201)).fails(413, "--max-body");
    server.post("/v1/batch", batch(3)).fails(413, "--max-batch");

    let mut client = server.connect();
    let head = "POST /v1/batch HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\n";
    client.send(&format!("{head}c9\r\n{}\r\n0\r\n\r\n", padded(201)));
    client.reply().fails(413, "--max-body");
}

#[test]
fn work_and_answers_past_their_limits_are_refused() {
    let strict = Server::start(&["--work-limit", "100"]);
    strict.post("/v1/distance", SEARCH).fails(422, "100 search steps; the service's --work-limit");
    let server = Server::start(&[]);
    server.get("/v1/field?from=0,0&board=1025").fails(422, "576");
    server.get("/v1/field?from=0,0&board=infinite&max_moves=300").fails(422, "576");
    server.get("/v1/path?from=0,0&to=0,9000000&board=infinite").fails(422, "000");
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let server = Server::start(&["--max-connections", "1"]);
    let mut first = server.connect();
    first.ask("GET", LOOKUP, "").answer();
    server.get(LOOKUP).fails(503, "--max-connections");
    assert_eq!(first.ask("GET", LOOKUP, "").answer()["distance"], 6);
}

#[test]
fn a_slow_body_and_a_slow_search_run_out_of_time() {
    let server = Server::start(&["--timeout", "0.5"]);
    let (mut stalled, mut searching) = (server.connect(), server.connect());
    stalled.send(request("POST", "/v1/distance", "{}").trim_end_matches('}'));
    searching.send(&slow_batch());
    stalled.reply().fails(408, "--timeout");
    searching.reply().fails(503, "--timeout");
}

/// A distance, a path, a matrix, a period and a batch, each of which is up to a minute's work.
fn long_searches() -> Vec<String> {
    let leaps: Vec<_> =
        (0..256).map(|n| format!("({},{})", n / 16 - 7, 2 * (n % 16) - 15)).collect();
    let piece = format!("[{}]", leaps.join(","));
    let far = format!("piece={piece}&diagonal=2&board=5000&from=0,0&to=4999,4998");
    let sources: Vec<_> = (0..100).map(|n| [10 * n, 10 * n]).collect();
    let matrix = json!({"piece": piece, "diagonal": 2, "board": 1000, "from": sources});
    vec![
        request("GET", &format!("/v1/distance?{far}"), ""),
        request("GET", &format!("/v1/path?{far}"), ""),
        request("POST", "/v1/matrix", &matrix.to_string()),
        request("GET", "/v1/distance?piece=30,31%2B1,2&board=infinite&from=0,0&to=999999,0", ""),
        request("POST", &format!("/v1/batch?{far}"), r#"{"queries": [{}]}"#),
    ]
}

#[test]
fn a_search_that_runs_out_of_time_frees_its_worker() {
    let server = Server::start(&["--workers", "1", "--timeout", "1"]);
    // Too large for an express thread, so only the one worker can answer it.
    let for_the_worker = r#"{"from": "a1", "to": "h8"}"#.to_owned() + &" ".repeat(70_000);
    for search in long_searches() {
        let mut client = server.connect();
        client.send(&search);
        client.reply().fails(503, "--timeout");
        assert!((0..10).any(|_| server.post("/v1/path", &for_the_worker).status == 200));
    }
}

#[test]
fn short_work_passes_long_searches() {
    let server = Server::start(&["--workers", "1", "--timeout", "600"]);
    let mut clients = Vec::new();
    for search in long_searches() {
        let mut client = server.connect();
        client.send(&search);
        clients.push(client);
    }
    let query = json!({"from": "a1", "to": "h8", "blocked": "b3"});
    for _ in 0..10 {
        assert_eq!(server.post("/v1/path", &query).answer()["distance"], 6);
        assert_eq!(server.post("/v1/matrix", &query).answer()["distances"], json!([[6]]));
        server.get("/v1/path?from=a1&to=h9").fails(400, "h9");
    }
}

#[test]
fn work_that_outlasts_its_trial_is_answered_in_its_turn() {
    let server = Server::start(&["--workers", "1", "--timeout", "600"]);
    let queries = vec![json!({"from": "0,0", "to": "299,299"}); 20];
    let batch = json!({"board": 300, "piece": "king", "diagonal": 3, "queries": queries});
    let mut clients: Vec<_> = (0..3).map(|_| server.connect()).collect();
    for client in &mut clients {
        client.send(&request("POST", "/v1/batch", &batch.to_string()));
    }
    for client in &mut clients {
        let each = json!({"distance": 598, "method": "search"});
        assert_eq!(client.reply().answer()["results"], json!(vec![each; 20]));
    }
}

#[test]
fn lookups_are_answered_while_clients_stall_and_the_queue_is_full() {
    let server = Server::start(&["--workers", "1", "--max-queued", "1", "--timeout", "600"]);
    let body = request("POST", "/v1/distance", "{}");
    let mut stalled: Vec<_> = (0..64).map(|_| server.connect()).collect();
    for (client, length) in stalled.iter_mut().zip([10, body.len() - 1].into_iter().cycle()) {
        client.send(&body[..length]);
    }
    // One slow batch runs and another waits. The next is refused.
    let full = (0..100).any(|_| {
        let (mut client, (sender, replies)) = (server.connect(), mpsc::channel());
        client.send(&slow_batch());
        thread::spawn(move || client.has_reply().then(|| sender.send(client.reply())));
        replies.recv_timeout(Duration::from_millis(300)).is_ok_and(|reply| {
            reply.fails(503, "--max-queued");
            reply.body.contains("search queue")
        })
    });
    assert!(full);

    let object = json!({"from": "a1", "to": "h8"});
    assert_eq!(server.get(LOOKUP).answer()["distance"], 6);
    assert_eq!(server.post("/v1/distance", &object).answer()["distance"], 6);
    let batch = server.post("/v1/batch", json!({"queries": [object]}));
    assert_eq!(batch.answer()["results"][0]["distance"], 6);
    assert_eq!(server.get("/healthz").answer()["status"], "ok");
}

#[test]
fn a_board_too_large_for_a_grid_is_searched_within_the_work_limit() {
    let server = Server::start(&["--work-limit", "4000000"]);
    let path = |rest: &str| server.get(&format!("/v1/path?from=0,0&to=2,4&board=1001{rest}"));
    assert_eq!(path("").answer()["path"], json!([[0, 0], [1, 2], [2, 4]]));
    assert_eq!(path("&blocked=1,2").answer()["distance"], 4);
    assert_eq!(path("&blocked=1,2+2,1").answer()["distance"], json!(null));
}

#[test]
fn a_small_matrix_with_costs_needs_no_field_of_a_large_board() {
    let ask =
        r#"{"board": 1100, "piece": "king", "diagonal": 2, "from": ["0,0"], "to": ["0,2", "1,1"]}"#;
    let reply = Server::start(&[]).post("/v1/matrix", ask);
    assert!(reply.body.contains("[[2, 2]]"), "{reply:?}");
}

#[test]
fn advice_names_only_what_a_request_can_give() {
    let server = Server::start(&[]);
    server.get("/v1/field?from=0,0&board=infinite").fails(422, "; max_moves");
    assert!(!server.get("/v1/distance?from=1,1&to=8,8").body.contains("--"));
}

#[test]
fn requests_for_no_route_are_counted() {
    let server = Server::start(&[]);
    server.get("/nowhere").fails(404, "no such route");
    server.get("/v1/batch").fails(405, "method");
    let metrics = server.get("/metrics").body;
    for status in [404, 405] {
        assert!(metrics.contains(&format!(r#"route="other",status="{status}"}} 1"#)), "{metrics}");
    }
}
