//! Reloading and stopping.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::server::Server;
use super::{HOOK, bake};

const QUERY: &str = "/v1/distance?from=0,0&to=2,0&map=level";

fn signal(server: &Server, signal: Signal) {
    kill_process(Pid::from_child(&server.child), signal).unwrap();
}

#[test]
fn sighup_reloads_under_load_and_a_damaged_file_leaves_the_old_one() {
    let dir = TempDir::new().unwrap();
    let baked = bake(&dir, HOOK);
    let server = Server::start(&["--tables", &baked]);
    std::thread::scope(|scope| {
        let reloads = scope.spawn(|| {
            let mut bytes = fs::read(&baked).unwrap();
            let middle = bytes.len() / 2;
            bytes[middle] ^= 1;
            let damaged = dir.path().join("damaged");
            fs::write(&damaged, bytes).unwrap();
            fs::rename(&damaged, &baked).unwrap();
            signal(&server, Signal::HUP);
            assert!(server.await_log("ERROR").contains("level.hop"));
            assert_eq!(server.get(QUERY).answer()["distance"], 8);

            bake(&dir, "....\n....\n....\n");
            signal(&server, Signal::HUP);
            assert!((0..6000).any(|_| {
                std::thread::sleep(std::time::Duration::from_millis(10));
                server.get(QUERY).answer()["distance"] == 2
            }));
        });
        let mut client = server.connect();
        while !reloads.is_finished() {
            let answer = client.ask("GET", QUERY, "").answer();
            assert!(answer["distance"] == 8 || answer["distance"] == 2, "{answer}");
        }
    });
}

#[test]
fn sigterm_finishes_the_request_in_flight() {
    let mut server = Server::start(&[]);
    let (mut client, mut idle) = (server.connect(), server.connect());
    idle.ask("GET", "/healthz", "").answer();
    let body = r#"{"from": "a1", "to": "h8", "blocked": "a2"}"#;
    let head = "POST /v1/distance HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: 100-continue";
    client.send(&format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len()));
    assert_eq!(client.reply().status, 100);

    signal(&server, Signal::TERM);
    assert!(!idle.has_reply());
    client.send(body);
    assert_eq!(client.reply().answer()["distance"], 6);
    assert!(server.child.wait().unwrap().success());
}
