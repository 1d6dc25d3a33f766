//! The budget for bodies and replies, and memory that is given back.

use serde_json::{Value, json};

use super::server::{Server, eventually, request};

/// A query with a reply of about 150 kB.
const LARGE: &str = "/v1/field?from=0,0&board=200";

fn start_with_small_budget() -> Server {
    Server::start(&["--max-in-flight", "10000", "--timeout", "600"])
}

/// A body that is too large to be small.
fn padded(query: &Value) -> String {
    query.to_string() + &" ".repeat(70_000)
}

fn assert_only_small_requests_go_on(server: &Server) {
    let query = json!({"from": "a1", "to": "h8"});
    server.get(LARGE).fails(503, "--max-in-flight");
    server.post("/v1/matrix", json!({"from": vec!["a1"; 200]})).fails(503, "--max-in-flight");
    server.post("/v1/distance", padded(&query)).fails(503, "in flight");
    server.post("/v1/batch", json!({"queries": vec![0; 5000]})).fails(503, "--max-in-flight");

    assert_eq!(server.get("/v1/path?from=a1&to=h8").answer()["distance"], 6);
    assert_eq!(server.get("/v1/field?from=0,0&board=64").answer()["field"][7][7], 6);
    assert_eq!(server.post("/v1/matrix", &query).answer()["distances"], json!([[6]]));
    assert_eq!(server.post("/v1/read-map", ".#\n..\n").answer()["rows"], 2);
    assert_eq!(server.get("/v1/distance?from=a1&to=h8").answer()["distance"], 6);
    assert_eq!(server.post("/v1/distance", &query).answer()["distance"], 6);
    let batch = server.post("/v1/batch", json!({"queries": [query]}));
    assert_eq!(batch.answer()["results"][0]["distance"], 6);
}

#[test]
fn an_unfinished_body_holds_the_budget_until_it_is_answered_or_abandoned() {
    let server = start_with_small_budget();
    let whole = request("POST", "/v1/path", &padded(&json!({"from": "a1", "to": "h8"})));
    for is_finished in [true, false] {
        let mut client = server.connect();
        // A body that arrives while a large reply holds the budget is refused, and is sent again.
        eventually(|| {
            client = server.connect();
            client.send(&whole[..whole.len() - 1]);
            (0..20).filter(|_| server.get(LARGE).status == 503).count() == 20
        });
        assert_only_small_requests_go_on(&server);
        if is_finished {
            client.send(" ");
            assert_eq!(client.reply().answer()["distance"], 6);
        }
        drop(client);
        eventually(|| server.get(LARGE).status == 200);
    }
}

#[test]
fn an_unread_reply_holds_the_budget_until_it_is_read_or_abandoned() {
    let server = start_with_small_budget();
    // 19 MB, which is more than the sockets' buffers hold.
    let far = 10_u64.pow(14);
    let long =
        format!("/v1/path?from={far},{far}&to={far},{}&board=infinite&piece=W", far + 500_000);
    for is_read in [true, false] {
        let mut client = server.connect();
        client.send(&request("GET", &long, ""));
        assert!(client.has_reply());
        assert_only_small_requests_go_on(&server);
        let _kept_open = is_read.then(move || {
            assert_eq!(client.reply().status, 200);
            client
        });
        eventually(|| server.get(LARGE).status == 200);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod resident {
    use rustix::process::{Pid, Signal, kill_process};
    use tempfile::TempDir;

    use super::{Server, eventually};
    use crate::program::run;

    /// A size from the server's `/proc/PID/status`.
    fn mib(server: &Server, name: &str) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    #[test]
    fn idle_workers_give_their_scratch_space_back() {
        let server = Server::start(&["--timeout", "600"]);
        let query = "/v1/path?from=0,0&to=0,1000000&board=infinite&piece=W";
        let before = mib(&server, "VmRSS");
        let first = server.get(query);
        assert!(mib(&server, "VmHWM") > before + 20);
        eventually(|| mib(&server, "VmRSS") < before + 12);
        assert!(first.status == 200 && server.get(query).body == first.body);
    }

    #[test]
    fn replaced_tables_are_given_back() {
        let dir = TempDir::new().unwrap();
        let [map, baked] =
            ["a.map", "a.hop"].map(|name| dir.path().join(name).display().to_string());
        std::fs::write(&map, format!("{}\n", ".".repeat(64)).repeat(64)).unwrap();
        // A dense table of 16 MiB.
        run(&["generate", "--map", &map, "--piece", "lance", "-o", &baked]).answer();
        let server = Server::start(&["--tables", &baked]);
        let before = mib(&server, "RssAnon");
        for _ in 0..8 {
            kill_process(Pid::from_child(&server.child), Signal::HUP).unwrap();
            server.await_log("reloaded");
            assert_eq!(server.get("/v1/path?from=9,0&to=0,0&map=a").answer()["distance"], 1);
        }
        eventually(|| mib(&server, "RssAnon") < before + 8);
    }
}
