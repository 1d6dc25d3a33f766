//! Reading a map file over HTTP.

use serde_json::json;

use super::server::{Reply, Server};

fn read(server: &Server, legend: &str, file: impl AsRef<[u8]>) -> Reply {
    let (mut client, length) = (server.connect(), file.as_ref().len());
    client.send(&format!(
        "POST /v1/read-map?{legend} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n\r\n"
    ));
    client.send_bytes(file.as_ref());
    client.reply()
}

/// With no pixels, it is only the header.
fn png(cols: u32, rows: u32, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, cols, rows).write_header().unwrap();
    if !pixels.is_empty() {
        writer.write_image_data(pixels).unwrap();
    }
    drop(writer);
    file
}

fn npy(shape: &str, values: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), values]
        .concat()
}

#[test]
fn every_form_of_file_gives_the_same_map() {
    let server = Server::start(&[]);
    let utf16 = "\u{feff}.#.\r\n...\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, Vec<u8>); 9] = [
        ("", ".#.\n...\n".into()),
        ("", utf16),
        ("", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n".into()),
        ("open=+", " % \n   \n".into()),
        ("walls=1", "0,1,0\n0,0,0\n".into()),
        ("walls=5..9", "[[0, 7, 0], [0, 0, 0]]".into()),
        ("open=0", npy("2, 3", &[0, 1, 0, 0, 0, 0])),
        ("", png(3, 2, &[255, 0, 255, 255, 255, 255])),
        ("open=250..255", b"P5 3 2 255\n\xfe\xcd\xfe\xfe\xfe\xfe".into()),
    ];
    for (legend, file) in files {
        let map = read(&server, legend, &file).answer();
        assert_eq!(map, json!({"rows": 2, "cols": 3, "grid": [".#.", "..."]}), "{file:?}");
    }
}

#[test]
fn costs_come_from_the_legend_or_from_the_numbers() {
    let server = Server::start(&[]);
    let costs = json!([[1, 2.5, 0], [1_000_000, 1, 1]]);
    for (legend, file) in
        [("cost=~%3D2.5&cost=%5E=1e6", ".~#\n^..\n"), ("as=costs", "1,2.5,-1\n1000000,1,1\n")]
    {
        let map = read(&server, legend, file).answer();
        assert_eq!((&map["grid"], &map["square_costs"]), (&json!(["..#", "..."]), &costs));
    }
    read(&server, "as=costs", "2,0\n").fails(400, "a wall or a free square");
    for (legend, row, costs) in
        [("walls", ".#", json!([[2, 0]])), ("open", "..", json!([[2, null]]))]
    {
        let map = read(&server, &format!("as=costs&{legend}=0"), "2,0\n").answer();
        assert_eq!((&map["grid"], &map["square_costs"]), (&json!([row]), &costs));
    }
    read(&server, "as=costs", npy("1, 1, 4", &[1; 4])).fails(400, "a cost for each step");
}

#[test]
fn a_lone_mark_is_an_end_and_is_open() {
    let server = Server::start(&[]);
    for (legend, file, expected) in [
        ("", "..E\nST.\n", json!([[1, 0], [0, 2], ["...", ".#."]])),
        ("", "S.T\nS..\n", json!([null, null, ["..#", "..."]])),
        ("", "S#T\n", json!([[0, 0], [0, 2], [".#."]])),
        ("", "s#e\n", json!([[0, 0], [0, 2], [".#."]])),
        ("", "type octile\nheight 1\nwidth 3\nmap\nS.T\n", json!([[0, 0], null, ["..#"]])),
        ("", "STT\n", json!([[0, 0], null, [".##"]])),
        ("open=.", "S.xE\n", json!([[0, 0], [0, 3], ["..#."]])),
        ("walls=G", "S.G\n", json!([[0, 0], null, ["..#"]])),
    ] {
        let map = read(&server, legend, file).answer();
        assert_eq!(json!([map["from"], map["to"], map["grid"]]), expected, "{file}");
    }
}

#[test]
fn a_refusal_says_whether_a_legend_would_help() {
    let server = Server::start(&[]);
    for file in ["0,1\n0,0\n".into(), ".~\n..\n".into(), png(2, 1, &[0, 128])] {
        let reply = read(&server, "", file);
        reply.fails(400, "list the walls, or the open squares");
        assert_eq!(reply.json()["needs_legend"], true);
    }
    let jpeg = read(&server, "", b"\xff\xd8\xff\xe0");
    jpeg.fails(400, "JPEG");
    assert_eq!(jpeg.json().get("needs_legend"), None);
}

#[test]
fn a_mistaken_parameter_is_refused() {
    let server = Server::start(&[]);
    for (legend, message) in [
        ("map=level.txt", "unknown parameter 'map'"),
        ("walls=1&walls=2", "'walls' is given twice"),
        ("cost=~", "KEY=COST"),
        ("cost=~=0", "positive"),
        ("as=image", "map or costs"),
        ("as=costs&walls=1", "no legend"),
    ] {
        read(&server, legend, "..\n..\n").fails(400, message);
    }
    read(&server, "", "").fails(400, "");
}

#[test]
fn a_map_may_have_as_many_squares_as_a_field() {
    let server = Server::start(&["--max-body", "100000"]);
    assert_eq!(read(&server, "", png(1024, 1024, &vec![255; 1 << 20])).answer()["rows"], 1024);
    // These images have no pixels, so decoding them would give another error.
    for legend in ["", "as=costs"] {
        read(&server, legend, png(8192, 8000, &[])).fails(422, "8000x8192");
        read(&server, legend, "P5 1025 1024 255\n").fails(422, "limit of 1048576 squares");
    }
    let padded = "#".repeat(1997) + "  #" + &"\n##".repeat(2000);
    read(&server, "walls=%23", padded).fails(422, "2001x2000");
    read(&server, "", ".".repeat(100_001)).fails(413, "--max-body");
}
