//! A million good and bad requests. wrk cannot pair an answer with its request, so this is a client.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::server::{Client, Server, request};
use crate::baselines::{Bfs, KNIGHT};
use crate::report::{self, Amount};
use crate::timing::seconds;

const REQUESTS: usize = 1_000_000;
const CONNECTIONS: usize = 256;
const SIDE: usize = 20;

/// A request, with its status and a part of its answer: a JSON pointer and what stands there.
type Case = (String, u16, Option<(&'static str, Value)>);

pub fn run() {
    let server = Server::start(&[]);
    let mut clients: Vec<Client> = (0..CONNECTIONS).map(|_| server.connect()).collect();
    let mut bfs = Bfs::default();
    let distances: Vec<Vec<u16>> = (0..(SIDE * SIDE) as i32)
        .map(|at| bfs.run(SIDE as u32, &KNIGHT, (at / SIDE as i32, at % SIDE as i32)).to_vec())
        .collect();
    let mut random = Rng::with_seed(8);
    let (mut statuses, mut wrong, mut early) = (BTreeMap::<u16, u64>::new(), 0, None);

    let rounds = REQUESTS.div_ceil(CONNECTIONS);
    let time = seconds(|| {
        for round in 0..rounds {
            let cases: Vec<_> = (0..CONNECTIONS).map(|_| case(&mut random, &distances)).collect();
            for (client, (text, ..)) in clients.iter_mut().zip(&cases) {
                client.send(text);
            }
            for (client, (_, status, part)) in clients.iter_mut().zip(&cases) {
                let reply = client.reply();
                let body = reply.json();
                let right = match part {
                    Some((pointer, value)) => body.pointer(pointer) == Some(value),
                    None => body["error"].is_string(),
                };
                wrong += u64::from(!right || reply.status != *status);
                *statuses.entry(reply.status).or_default() += 1;
            }
            if round == rounds / 10 {
                early = resident_bytes(&server);
            }
        }
    });

    let what = format!("{} mixed requests over {CONNECTIONS} connections", rounds * CONNECTIONS);
    report::figure(&what, Amount::Seconds(time));
    for (status, &count) in &statuses {
        report::figure(&format!("  status {status}"), Amount::Count(count));
    }
    report::budget("  wrong answers", Amount::Count(wrong), Amount::Count(0));
    let failures = statuses.range(500..).map(|(_, count)| count).sum();
    report::budget("  status 500 and above", Amount::Count(failures), Amount::Count(0));
    if let Some((early, late)) = early.zip(resident_bytes(&server)) {
        report::figure("  server memory after a tenth", Amount::Bytes(early));
        let most = Amount::Bytes(early + early / 10);
        report::budget("  server memory at the end", Amount::Bytes(late), most);
    } else {
        report::skipped("server memory", "this system has no /proc");
    }
}

fn case(random: &mut Rng, distances: &[Vec<u16>]) -> Case {
    let [a, b, c, d] = [(); 4].map(|()| random.usize(..SIDE));
    let moves = json!(distances[a * SIDE + b][c * SIDE + d]);
    let query = format!("from={a},{b}&to={c},{d}&board={SIDE}");
    let object = json!({"from": [a, b], "to": [c, d], "board": SIDE});
    let get = |target: String| request("GET", &target, "");
    let post = |target, body: Value| request("POST", target, &body.to_string());
    let good = |text, pointer, value| (text, 200, Some((pointer, value)));
    match random.u8(..20) {
        0..8 => good(get(format!("/v1/distance?{query}")), "/distance", moves),
        8..10 => good(post("/v1/distance", object), "/distance", moves),
        10 => good(get(format!("/v1/path?{query}")), "/distance", moves),
        11 => {
            good(post("/v1/batch", json!({"queries": [{}, object]})), "/results/1/distance", moves)
        }
        12 => {
            let rows: Vec<_> = distances[a * SIDE + b].chunks(SIDE).collect();
            good(get(format!("/v1/field?from={a},{b}&board={SIDE}")), "/field", json!(rows))
        }
        13 => {
            // A wall that no shortest path needs: it lies outside the squares' bounding box.
            let walled = format!("from={a},{b}&to={c},{d}&board=21&piece=wazir&blocked=20,20");
            let steps = json!(a.abs_diff(c) + b.abs_diff(d));
            good(get(format!("/v1/distance?{walled}")), "/distance", steps)
        }
        14 => (get(format!("/v1/distance?from={a},{b}&to={c},99")), 400, None),
        15 => (get(format!("/v1/distance?{query}&piece=no-such-{}", random.u32(..))), 400, None),
        16 => (request("POST", "/v1/distance", "{\"from\": [0,"), 400, None),
        17 => (get(format!("/no-such-{}", random.u32(..))), 404, None),
        18 => (request("DELETE", "/v1/distance", ""), 405, None),
        _ => (get(format!("/v1/field?from={a},{b}&board=5000")), 422, None),
    }
}

fn resident_bytes(server: &Server) -> Option<u64> {
    crate::memory::status_bytes(server.child.id(), "VmRSS:")
}
