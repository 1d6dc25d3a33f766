//! A changing map of the Grid-based Path Planning Competition, read from `../shared/cases/changing`.

use hoptable::{Board, Costs, Level, Map, Method};

use crate::cases::read;

/// Lays each patch and asks each query, after `prepare`.
fn check(mut level: Level, method: Method, prepare: impl Fn(&mut Level)) {
    let (patches, commands) = (read("changing/dao_arena2.patch"), read("changing/dao_arena2.scen"));
    let patches = Vec::from_iter(patches.split("\nmap\n").skip(1));
    let mut queries = 0;
    for line in commands.lines().skip_while(|&line| line != "commands").skip(1) {
        let numbers = Vec::from_iter(line.split(' ').skip(2).map(|it| it.parse::<f64>().unwrap()));
        match numbers[..] {
            [patch, x, y] => {
                let rows =
                    patches[patch as usize].lines().take_while(|it| !it.starts_with("patch"));
                for (row, text) in (y as i64..).zip(rows) {
                    for (col, cell) in (x as i64..).zip(text.chars()) {
                        level.block((row, col)).unwrap();
                        if cell == '.' {
                            level.unblock((row, col)).unwrap();
                        }
                    }
                }
            }
            [x0, y0, x1, y1, length] => {
                prepare(&mut level);
                let found = level.distance((y0 as i64, x0 as i64), (y1 as i64, x1 as i64));
                let found = found.unwrap().expect(line);
                assert!((found.to_f64() - length).abs() <= 1e-6, "{found} for {line}");
                assert_eq!(level.method(), method, "{line}");
                queries += 1;
            }
            _ => panic!("neither a patch nor a query: {line}"),
        }
    }
    assert_eq!(queries, 2000);
}

fn open_level() -> Level {
    let map = Map::new(Board::new(209, 281).unwrap());
    let level = Level::new("king-no-corners".parse().unwrap(), map);
    level.with_costs(Costs::new().diagonal_sqrt2()).unwrap()
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_search_gives_every_official_length() {
    check(open_level(), Method::Search, |_| {});
}

#[test]
#[ignore = "reads ../shared/cases"]
fn a_mended_table_gives_every_official_length() {
    let mut level = open_level();
    level.bake(|_| true).unwrap();
    check(level, Method::Table, |level| assert_eq!(level.mend(None), Ok(true)));
}
