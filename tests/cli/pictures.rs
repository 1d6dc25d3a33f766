//! Fields and routes as pictures.

use std::io::Cursor;

use crate::program::{command, run};

const WALL: [u8; 3] = [16, 16, 20];
const UNREACHED: [u8; 3] = [217, 217, 217];

fn bytes(line: &str, env: &[(&str, &str)]) -> Vec<u8> {
    let mut command = command(&line.split(' ').collect::<Vec<_>>());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(env.iter().copied());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

fn text(line: &str, env: &[(&str, &str)]) -> String {
    String::from_utf8(bytes(line, env)).unwrap()
}

fn pixels(file: &[u8]) -> Vec<Vec<[u8; 3]>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut data).unwrap().width as usize;
    data.as_chunks().0.chunks(width).map(<[_]>::to_vec).collect()
}

fn viridis(moves: f64, farthest: f64) -> [u8; 3] {
    colorous::VIRIDIS.eval_continuous(1.0 - moves / farthest * 0.88).into_array()
}

#[test]
fn png_colours_follow_the_distances() {
    let image = pixels(&bytes("field a3 --board 3 --blocked c1 --format png", &[]));
    let shade = |moves| viridis(moves, 3.0);
    let corner = |(y, row): (_, &Vec<_>)| Some((y, row.iter().position(|&p| p == shade(0.0))?));
    let (top, left) = image.iter().enumerate().find_map(corner).unwrap();
    let found = [0, 1, 2].map(|r| [0, 1, 2].map(|c| image[top + 48 * r + 1][left + 48 * c + 1]));
    let expected = [
        [shade(0.0), shade(3.0), shade(2.0)],
        [shade(3.0), UNREACHED, shade(1.0)],
        [shade(2.0), shade(1.0), WALL],
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("f.PNG", &b"\x89PNG"[..]), ("f.svg", b"<svg"), ("f.npy", b"\x93NUMPY")] {
        let path = folder.path().join(name);
        run(&["field", "0,0", "--board", "1", "-o", path.to_str().unwrap()]).answer();
        assert!(std::fs::read(path).unwrap().starts_with(start), "{name}");
    }
    let path = folder.path().join("f.jpg");
    run(&["field", "a1", "-o", path.to_str().unwrap()]).fails(2, "use .png");
}

#[test]
fn npy_holds_the_grid() {
    let file = bytes("field 0,0 --board 2x3 --format npy", &[]);
    assert!(String::from_utf8_lossy(&file).contains("'shape': (2,3"));
    let values = [0, -1, -1, -1, -1, 1].map(i32::to_le_bytes);
    assert!(file.ends_with(values.as_flattened()));
}

#[test]
fn a_large_board_is_reduced_and_says_so() {
    let svg = text("field 0,0 --board 1300 --format svg", &[]);
    assert!(svg.contains("each cell stands for 2x2 squares") && svg.len() < 1 << 20);
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let forced = [("CLICOLOR_FORCE", "1"), ("COLORTERM", "truecolor"), ("NO_COLOR", "1")];
    let [red, green, blue] = viridis(6.0, 6.0);
    assert!(text("field a1", &forced[..2]).contains(&format!("48;2;{red};{green};{blue}m 6 ")));
    assert!(!text("field a1", &[]).contains('\x1b'));
    assert_eq!(text("field a1", &forced), text("field a1", &[]));
}

#[test]
fn show_draws_the_route_after_the_usual_line() {
    let drawn = text("path a3 a1 --board 3 --blocked b1 --show", &[]);
    assert_eq!(drawn, "a3 c2 a1\n    a b c\n3 | S . .\n2 | . . 1\n1 | T # .\n");
}

#[test]
fn show_keeps_to_a_window_on_an_infinite_board() {
    assert_eq!(text("path 0,0 -1,2 --board infinite --show", &[]).lines().count(), 8);
    let far = text("path 0,0 -5000,9000 --board infinite --show", &[]);
    assert!(far.lines().skip(1).all(|line| line.len() <= 110) && far.lines().count() <= 63);
    assert!(far.contains('S') && far.contains('T') && far.contains("each cell stands for"));
}
