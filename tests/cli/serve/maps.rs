//! A baked map's squares, and its entity tag.

use serde_json::json;
use tempfile::TempDir;

use super::server::Server;
use super::{HOOK, bake};
use crate::program::run;

#[test]
fn a_baked_map_gives_the_cost_of_each_square() {
    let dir = TempDir::new().unwrap();
    let [source, file] =
        ["ford.txt", "ford.hop"].map(|name| dir.path().join(name).display().to_string());
    for (text, options) in [
        ("1,9,0\n1,0.5,1\n", &["--costs", &source, "--walls", "0"][..]),
        (".~#\n.r.\n", &["--map", &source, "--cost", "~=9", "--cost", "r=0.5"]),
    ] {
        std::fs::write(&source, text).unwrap();
        run(&[&["generate", "-o", &file, "--piece", "wazir"], options].concat()).answer();
        let map = Server::start(&["--tables", &file]).get("/v1/maps/ford").answer();
        assert_eq!(map["grid"], json!(["..#", "..."]));
        assert_eq!(map["square_costs"], json!([[1, 9, 0], [1, 0.5, 1]]));
    }
}

#[test]
fn a_map_is_not_sent_to_a_client_that_has_its_checksum() {
    let dir = TempDir::new().unwrap();
    let file = bake(&dir, HOOK);
    let checksum = hoptable::Tables::load(&file).unwrap().checksum();
    let server = Server::start(&["--tables", &file]);
    let (tag, other) = (format!("\"{checksum:08x}\""), format!("\"{:08x}\"", !checksum));
    for (map, known, status) in [
        ("level", tag.clone(), 304),
        ("level", "*".into(), 304),
        ("level", format!("W/{tag}"), 304),
        ("level", format!("{other}, W/{tag} ,{other}"), 304),
        ("level", format!("{other}\r\nIf-None-Match: {tag}"), 304),
        ("level", other.clone(), 200),
        ("level", format!("{other}, \"a,*,b\""), 200),
        ("missing", "*".into(), 404),
    ] {
        let mut client = server.connect();
        client.send(&format!(
            "GET /v1/maps/{map} HTTP/1.1\r\nHost: 127.0.0.1\r\nIf-None-Match: {known}\r\n\r\n"
        ));
        assert_eq!(client.reply().status, status, "{known}");
    }
}
