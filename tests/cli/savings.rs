//! However a map is saved, it is read as the same map or refused.

use fastrand::Rng;
use hoptable::{Board, Legend, Map};

type Walls = Vec<Vec<bool>>;

const SPACE_AS_FLOOR: [&str; 2] = [" ", "#"];

/// Walls at random. The second row starts with a wall and a square of floor, and the third the other way.
fn scattered(rng: &mut Rng) -> Walls {
    let (rows, cols) = (rng.usize(4..9), rng.usize(4..9));
    let mut walls =
        Vec::from_iter((0..rows).map(|_| Vec::from_iter((0..cols).map(|_| rng.bool()))));
    walls[1][..3].copy_from_slice(&[true, false, true]);
    walls[2][..3].copy_from_slice(&[false, true, false]);
    walls
}

/// The same within a wall, as maps whose floor is spaces are drawn.
fn enclosed(rng: &mut Rng) -> Walls {
    let mut walls = scattered(rng);
    walls.iter_mut().for_each(|row| *row = [&[true], &row[..], &[true]].concat());
    let side = vec![true; walls[0].len()];
    [vec![side.clone()], walls, vec![side]].concat()
}

fn map_of(walls: &Walls) -> Map {
    let mut map = Map::new(Board::new(walls.len() as u64, walls[0].len() as u64).unwrap());
    for (row, squares) in walls.iter().enumerate() {
        for col in (0..squares.len()).filter(|&col| squares[col]) {
            map.block((row, col)).unwrap();
        }
    }
    map
}

/// Adds something that is not squares, and that a reader may refuse.
fn add_oddity(lines: &mut Vec<String>, cols: usize, separator: &str, rng: &mut Rng) {
    let (rows, width) = (lines.len(), lines[0].len());
    let edge = rng.choice([0, rows]).unwrap();
    let mut wrap_each = |wrap: &dyn Fn(usize, &str) -> String| {
        lines.iter_mut().enumerate().for_each(|(at, line)| *line = wrap(at, line));
    };
    match rng.usize(..11) {
        0 => wrap_each(&|at, line| format!("{at}{separator}{line}")),
        1 => wrap_each(&|at, line| format!("{line}{separator}{at}")),
        2 => {
            let pairs = [["|", "|"], ["[", "]"], ["> ", ""], ["// ", ""], ["", "\\"], ["", "<br>"]];
            let [left, right] = rng.choice(pairs).unwrap();
            wrap_each(&|_, line| format!("{left}{line}{right}"));
        }
        3 => {
            wrap_each(&|_, line| format!("|{line}|"));
            let rule = format!("+{}+", "-".repeat(width));
            lines.insert(0, rule.clone());
            lines.push(rule);
        }
        4 => lines.push("Drawn by hand".into()),
        5 => lines.insert(1, String::new()),
        6 => {
            let labels = Vec::from_iter((0..cols).map(|col| col.to_string()));
            lines.insert(edge, labels.join(separator));
        }
        7 => lines.insert(edge, rng.choice(["-", "=", "*"]).unwrap().repeat(width)),
        8 => lines.insert(edge, rng.choice(["#7", "; 2", "v2", "---", "(3)"]).unwrap().into()),
        9 => lines[rng.usize(..rows)] += rng.choice([" <- start", "  // the exit"]).unwrap(),
        _ => {
            lines.push("-".repeat(width));
            lines.extend_from_within(..rows);
        }
    }
}

/// The text, and whether it was saved in an ordinary way.
fn saved(walls: &Walls, kinds @ [open, wall]: [&str; 2], rng: &mut Rng) -> (String, bool) {
    let separator = rng.choice(["", " ", ",", ", ", ";", "\t"]).unwrap();
    let separator = if kinds == SPACE_AS_FLOOR { "" } else { separator };
    let row = |row: &Vec<bool>| {
        Vec::from_iter(row.iter().map(|&w| if w { wall } else { open })).join(separator)
    };
    let mut lines: Vec<String> = walls.iter().map(row).collect();
    let is_ordinary = rng.bool();
    if !is_ordinary {
        add_oddity(&mut lines, walls[0].len(), separator, rng);
    }
    if rng.bool() {
        lines.insert(0, "The first level of the game".into());
    }
    let indent = rng.choice(["", "    "]).unwrap();
    let end = rng.choice(["\n", "\r\n", "\r"]).unwrap();
    let lines =
        lines.iter().map(|line| format!("{indent}{line}{}{end}", " ".repeat(rng.usize(..3))));
    (lines.collect(), is_ordinary)
}

#[test]
fn a_saved_map_is_the_same_map_or_refused() {
    let (mut rng, mut faults) = (Rng::with_seed(1), Vec::new());
    for _ in 0..10_000 {
        let kinds = rng.choice([[".", "#"], [".", "x"], ["_", "X"], ["0", "1"], SPACE_AS_FLOOR]);
        let kinds @ [open, wall] = kinds.unwrap();
        let walls = if kinds == SPACE_AS_FLOOR { enclosed(&mut rng) } else { scattered(&mut rng) };
        let (text, is_ordinary) = saved(&walls, kinds, &mut rng);
        let legends = [Legend::new().walls(wall), Legend::new().open(open), Legend::new()];
        for (legend, suffices) in legends.iter().zip([true, true, kinds == [".", "#"]]) {
            match legend.read(text.as_bytes()) {
                Ok(map) if map != map_of(&walls) => faults.push(format!("misread: {text:?}")),
                Err(error) if is_ordinary && suffices => faults.push(format!("{text:?}: {error}")),
                _ => {}
            }
        }
    }
    assert!(faults.is_empty(), "{}, such as {:#?}", faults.len(), &faults[..faults.len().min(12)]);
}

#[test]
fn rare_kinds_of_square_are_read_wherever_they_lie_among_the_others() {
    for (text, legend, walls) in [
        ("k..#\n.#..\n...d", Legend::new().walls("#"), 2),
        ("..x\n~..", Legend::new().walls("x"), 1),
        (
            "2199943210\n3987894921\n9856789892\n8767896789\n9899965678",
            Legend::new().walls("9"),
            15,
        ),
        ("+-+-+\n|   |\n+ +-+\n|   |\n+-+-+", Legend::new().open(" "), 18),
        ("┌─┬─┐\n│   │\n├── │\n│   │\n└───┘", Legend::new().open(" "), 18),
        ("WWWW\nWS.W\nWWWW", Legend::new(), 10),
        ("~...\n~.#.\n~...", Legend::new().walls("#"), 1),
        ("P..#\nP.#.\nXXXX", Legend::new().walls("#"), 2),
        ("#..[][]@#\n#.......#", Legend::new().walls("#"), 4),
        ("Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi", Legend::new().walls("z"), 1),
        ("1,2,3,4,5\n6,7,8,9,10", Legend::new().walls("9"), 1),
        ("1.500;2.250\n1.000;3.000", Legend::new().walls("1"), 1),
        ("2,1,1\n1,1,0\n0,1,1", Legend::new().walls("0"), 2),
        ("  ####\n###  ###\n#  $ . #\n# @ #  #\n########", Legend::new().walls("#"), 23),
        ("----\n.#..\n....", Legend::new().walls("#-"), 5),
        ("3 4\n~~~~\n.#..\n....", Legend::new().walls("#"), 1),
        ("\"..#\",\n\"#..\",\n\"...\"", Legend::new(), 2),
        ("⬜\u{fe0f}⬛\u{fe0f}\n⬜\u{fe0f}⬜\u{fe0f}", Legend::new().walls("⬛\u{fe0f}"), 1),
        ("####\n#\u{a0} #\n####", Legend::new().open(" "), 10),
    ] {
        assert_eq!(legend.read(text.as_bytes()).map(|map| map.wall_count()), Ok(walls), "{text}");
    }
}

#[test]
fn rows_of_letters_are_no_titles() {
    for (text, wall, size) in [
        ("XXDXX\nX   XXXX\nX      X\nXXXXXXXX", "X", (4, 8)),
        ("  XPX\nXXX XXX\nX     X\nXXXXXXX", "X", (4, 7)),
        ("A maze\nXXXXXXX\nXS    X\nX XXX X\nX    EX\nXXXXXXX", "X", (5, 7)),
        ("......\n......\nSCCCCG", "C", (3, 6)),
        ("OXXOX\n.X..O\nO.X..\nXO.OX", "X", (4, 5)),
        ("; 1\n\n####\n# .#\n#@ #\n####", "#", (4, 4)),
        ("S,x,E\n,,", "x", (2, 3)),
    ] {
        let map = Legend::new().walls(wall).read(text.as_bytes());
        assert_eq!(map.map(|map| map.board().size()), Ok(Some(size)), "{text}");
    }
}

#[test]
fn text_with_two_readings_is_refused_with_its_line_and_cause() {
    for (text, wall, cause) in [
        ("..#.\n.#..\n....\n----", "#", "line 4: '-' may be part of a frame"),
        ("..#.\n.# ..\n....", "#", "line 2: the rows are even but for spaces"),
        ("..#.\n    .#..\n    ....", "#", "line 2: the rows are even but for spaces"),
        ("..#.\n.#.. *\n....", "#", "line 2: a space may set off a remark"),
        ("0 0 1 <- start\n0 1 0\n0 0 0", "1", "line 1: this may be a title"),
        ("1 0010\n2 0100\n3 0000", "1", "line 1: this may be numbers, or a row of digits"),
        ("0,10,20,30\n0,1,0,0\n0,0,0,1", "1", "line 1: the grid's edge may be labels"),
        (". | # | .\n. | . | .", "#", "line 1: the bars"),
        ("_ X _\n_ _ _\n=====", "X", "line 3: this may be a rule beside parted squares"),
        ("1,2,3,4,5\n0,0,1,0,0\n2,0,1,0,3", "1", "line 1: the grid's edge may be labels"),
        ("left mid right\n1 1 5 1\n2 1 9 1", "9", "line 1: this may be a title, labels"),
        ("3 3 2\n0 1 0\n0 1 0\n0 0 0", "1", "line 1: this may be the grid's size"),
        ("Level\nSFHFG\nFFHFF", "H", "line 1: this may be a title"),
        ("SFHFG\nFFHFF\nLevel", "H", "line 3: this may be a title"),
        ("1,2,3,4,5,6\n7,7,8,7,9,9\n3,9,9,7,1,1", "9", "line 1: the grid's edge may be labels"),
        ("1.000;2.500\n300;400", "300", "line 1: a point may group thousands"),
        ("(0,1,0)\n(0,1,0)", "1", "line 1: this may be numbers"),
        ("S,,,\nx,x,x,\nE,,,", "x", "line 1: the spaces around the grid"),
        ("..#. .#.. ....", "#", "line 1: this may be several rows"),
        ("..#.\\n.#..", "#", "line 1: the quotes, brackets or \\n"),
        ("\u{200b}..#\n\u{200b}...", "#", "line 1: the row holds '\\u{200b}'"),
    ] {
        let error = Legend::new().walls(wall).read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text}: {error}");
    }
}

#[test]
fn a_file_of_squares_with_two_readings_is_refused() {
    let ask = |list: &str, more: &[&str]| {
        let args =
            ["distance", "0,0", "0,2", "--board=4", "--piece=wazir", "--blocked=@/dev/stdin"];
        crate::program::feed(&[&args, more].concat(), list)
    };
    for list in ["[[0,1,2,3],[2,2,2,2]]", "0,1,2,3\n2,2,2,2", "[[1, 1, 3, 3]]"] {
        ask(list, &[]).fails(2, "three or more numbers");
    }
    let inline = ["distance", "0,0", "0,3", "--blocked", "[[0, 1, 2, 3], [2, 2, 2, 2]]"];
    crate::program::run(&inline).fails(2, "three or more numbers");
    for list in ["# (x, y)\n1,0", "# walls: x,y\n1,0", "# tile_x,tile_y\n1,0"] {
        ask(list, &[]).fails(2, "may put the column first");
        assert_eq!(ask(list, &["--xy"]).answer().trim(), "2");
    }
    assert_eq!(ask("# (row, col)\n0,1, 3,3", &[]).answer().trim(), "4");
}
