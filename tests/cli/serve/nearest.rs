//! Lists of targets, the closest square, and start values.

use serde_json::json;

use super::server::Server;

#[test]
fn a_list_gives_the_nearest() {
    let server = Server::start(&[]);
    let nearest = json!({"distance": 1, "method": "table", "to": [5, 1]});
    assert_eq!(server.get("/v1/distance?from=a1&to=h8+b3").answer(), nearest);
    let query = json!({"from": "a1", "to": ["h8", [5, 1]]});
    assert_eq!(server.post("/v1/distance", &query).answer(), nearest);
    assert_eq!(server.post("/v1/path", &query).answer()["path"], json!([[7, 0], [5, 1]]));
    server.get("/v1/distance?from=a1&to=[]").fails(400, "empty");
    server.get("/v1/path?from=a1&to=b3+9,9").fails(400, "square 9,9 is off");
}

#[test]
fn only_a_path_to_one_target_takes_closest() {
    let server = Server::start(&[]);
    let query = "from=0,0&to=0,3&board=1x4&piece=wazir&blocked=0,2";
    let get = |route, closest| server.get(&format!("/v1/{route}?{query}&closest={closest}"));
    let found = get("path", "true").answer();
    assert_eq!((&found["to"], &found["path"]), (&json!([0, 1]), &json!([[0, 0], [0, 1]])));
    assert_eq!(server.post(&format!("/v1/path?{query}"), json!({"closest": true})).answer(), found);
    assert_eq!(get("path", "false").answer().get("to"), None);
    get("path", "maybe").fails(400, "true or false");
    get("distance", "true").fails(400, "only for a path");
    server.get("/v1/path?from=a1&to=b3+c2&closest=true").fails(400, "one target");
}

#[test]
fn a_field_takes_start_values() {
    let server = Server::start(&[]);
    let (route, field) = ("/v1/field?board=1x5&piece=wazir", json!([[1, 2, 2, 1, 0]]));
    let get = |from| server.get(&format!("{route}&from={from}"));
    assert_eq!(get("0,0=1+0,4=0").answer()["field"], field);
    assert_eq!(get("(0,4),(0,0)=1").answer()["field"], field);
    assert_eq!(server.post(route, json!({"to": ["0,0=1", [0, 4]]})).answer()["field"], field);
    get("0,0=-1").fails(400, "'-1' is no start value");
    get("0,0=1=2").fails(400, "follows no square");
}
