//! The HTTP service on loopback. The load comes from this machine, and shares its cores.

mod mixed;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/cli/serve/server.rs"]
mod server;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::report::{self, Amount, Target};
use crate::timing::race;
use server::Server;

const BATCH: usize = 10_000;
const ROUNDS: usize = 5;

pub fn run() {
    throughput();
    shared_ground();
    mixed::run();
}

/// Queries of one step, whose batch is mostly the costs or the walls that they share.
fn shared_ground() {
    const SIDE: usize = 500;
    let server = Server::start(&[]);
    let mut random = fastrand::Rng::with_seed(8);
    let mut row = || (0..SIDE).map(|_| random.u8(1..=9)).collect::<Vec<_>>();
    let costs: Vec<_> = (0..SIDE).map(|_| row()).collect();
    let walls: Vec<_> = (2 * SIDE..SIDE * SIDE).step_by(3).map(|n| [n / SIDE, n % SIDE]).collect();
    for (name, ground) in [("costs", json!(costs)), ("blocked", json!(walls))] {
        let [many, one] = [200, 1].map(|count| {
            let queries: Vec<_> =
                (0..count).map(|col| json!({"from": [0, col], "to": [0, col + 1]})).collect();
            json!({"piece": "wazir", "board": SIDE, name: ground, "queries": queries}).to_string()
        });
        let ask = |body: &str| {
            let reply = server.post("/v1/batch", body);
            assert!(reply.status == 200 && !reply.body.contains("error"), "{reply:?}");
        };
        let [many, one] = race(ROUNDS, 1, [&mut || ask(&many), &mut || ask(&one)]);
        let what = format!("200 queries that share `{name}` / one");
        report::compare(&what, many, one, Target::Within(2.0));
    }
}

fn throughput() {
    if Command::new("wrk").arg("--version").output().is_err() {
        return report::skipped("throughput", "wrk is not installed");
    }
    let server = Server::start(&[]);
    let dir = tempfile::tempdir().unwrap();
    let [alike, varied] = [8, 500].map(|most| {
        let (script, body) = (dir.path().join(format!("{most}.lua")), batch(&server, most));
        fs::write(&script, format!("wrk.method = 'POST'\nwrk.body = [==[{body}]==]\n")).unwrap();
        script
    });

    let loads: [(&str, &[&str]); 4] = [
        ("/healthz", &["-c64"]),
        ("/v1/distance?from=0,0&to=7,7", &["-c64"]),
        ("/v1/batch", &["-c8", "-s", alike.to_str().unwrap()]),
        ("/v1/batch", &["-c8", "-s", varied.to_str().unwrap()]),
    ];
    // The routes take turns, so that a slow spell hits all alike, and each keeps its best.
    let mut rates = [0.0_f64; 4];
    for _ in 0..ROUNDS {
        for ((target, options), rate) in loads.iter().zip(&mut rates) {
            *rate = rate.max(wrk(&server, target, options));
        }
    }
    let [health, single, batched] = [rates[0], rates[1], rates[2] * BATCH as f64];
    report::figure("/healthz, requests a second", Amount::Count(health as u64));
    report::figure("/v1/distance, requests a second", Amount::Count(single as u64));
    report::figure("/v1/batch, queries a second", Amount::Count(batched as u64));
    report::compare("/v1/distance vs /healthz", 1.0 / single, 1.0 / health, Target::Faster(0.8));
    let what = format!("a query in a batch of {BATCH} vs /v1/distance");
    report::compare(&what, 1.0 / batched, 1.0 / single, Target::Faster(60.0));
    let [varied, single] =
        [rates[3] * BATCH as f64, single].map(|rate| Amount::Seconds(1.0 / rate));
    report::ratio("the same, with another board in every query", varied, single);
}

/// Random knight queries on boards of side 8 to `most`, which the server is seen to answer.
fn batch(server: &Server, most: u32) -> Value {
    let mut random = fastrand::Rng::with_seed(8);
    let mut query = || {
        let side = random.u32(8..=most);
        let [from, to] = [(); 2].map(|()| [random.u32(..side), random.u32(..side)]);
        if most == 8 {
            json!({"from": from, "to": to})
        } else {
            json!({"from": from, "to": to, "board": side})
        }
    };
    let queries: Vec<_> = (0..BATCH).map(|_| query()).collect();
    let batch = json!({"queries": queries});
    let answer = server.post("/v1/batch", &batch).answer();
    let results = answer["results"].as_array().unwrap();
    assert_eq!(results.iter().filter(|result| result["distance"].is_u64()).count(), BATCH);
    batch
}

/// Requests a second.
fn wrk(server: &Server, target: &str, options: &[&str]) -> f64 {
    let url = format!("http://{}{target}", server.address);
    let output = Command::new("wrk").args(["-t1", "-d1s"]).args(options).arg(url).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let clean = !text.contains("Non-2xx") && !text.contains("Socket errors");
    assert!(output.status.success() && clean, "wrk on {target}: {output:?}");
    text.lines().find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok()).unwrap()
}
