//! Replies that reach the client, however its request ends.

use super::server::{Server, eventually, request};

const LOOKUP: &str = "/v1/distance?from=a1&to=h8";

#[test]
fn a_refusal_reaches_a_client_that_sends_its_whole_body_first() {
    let server = Server::start(&["--timeout", "60"]);
    // More than the sockets' buffers hold.
    let body = " ".repeat(32 << 20);
    server.post("/v1/batch", &body).fails(413, "--max-body");
    server.post("/nowhere", &body).fails(404, "no such route");
    server.post("/healthz", &body).fails(405, "method");
}

#[test]
fn a_refused_body_is_not_read_for_ever() {
    let server = Server::start(&["--timeout", "1"]);
    let mut client = server.connect();
    client.send("POST /v1/batch HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999999\r\n\r\n");
    client.reply().fails(413, "--max-body");
    eventually(|| !client.try_send(" "));
}

#[test]
fn a_client_that_half_closes_is_answered() {
    let server = Server::start(&[]);
    let body = r#"{"from": "0,0", "to": "299,299", "board": 300, "piece": "W", "blocked": "0,1"}"#;
    for route in ["/v1/distance", "/v1/path"] {
        let mut client = server.connect();
        client.send(&request("POST", route, body));
        client.finish_sending();
        assert_eq!(client.reply().answer()["distance"], 598);
        assert!(!client.has_reply());
    }
}

#[test]
fn a_request_that_cannot_be_parsed_is_refused_in_json() {
    let server = Server::start(&[]);
    let url = |length: usize| format!("{LOOKUP}{}", "&".repeat(length - LOOKUP.len()));
    let mut client = server.connect();
    assert_eq!(client.ask("GET", &url(65_534), "").answer()["distance"], 6);
    client.ask("GET", &url(65_535), "").fails(414, "65534 bytes");
    server.get(&url(1 << 20)).fails(431, "417792 bytes");
    server.get("/two words").fails(400, "not valid HTTP");
}
