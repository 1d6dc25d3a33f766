//! The ways of writing a piece.

use hoptable::{Board, ErrorKind, Map, Piece, Solver};

#[track_caller]
fn piece(text: &str) -> Piece {
    text.parse().unwrap()
}

#[test]
fn spellings_of_one_piece_are_equal() {
    for (a, b) in [
        (" Shogi_Knight ", "(-2,-1) (-2,1)"),
        ("dragon horse", "BK"),
        ("FERZ", "1,1"),
        ("xiangqi-horse", "nN"),
        ("DABBABA", "0,2"),
        ("giraffe", "4, 1"),
        ("antelope", "3,4"),
        ("N0", "nightrider"),
        ("knight+wazir", "NW"),
        (" rook + 1,2 +(-1,1) (1,1)", "RNrF"),
        ("0,5+3,4", "3,4 + 5,0"),
        ("+1,+2", "knight"),
        ("flipped +1,2", "knight"),
        (" Flipped_ +1,2+wazir", "NW"),
        ("(+1, +2)+[+2,1]", "(1,2) (2,1)"),
        ("flipped lance+shogi-pawn", "bRfW"),
        ("hex", "wazir+(-1,1) (1,-1)"),
        ("WW", "rook"),
        ("R4", "W4"),
        ("RW2", "R"),
        ("NnN", "N"),
        ("fsN", "[(-1, -2), (-1, 2)]"),
        ("fsW", "[[-1,0],[0,-1],[0,1]]"),
        ("frN", "(-1,2)"),
        ("rfN", "((-2,1),)"),
        ("fhN", "fNfsN"),
        ("flipped gold", "WbF"),
    ] {
        assert_eq!(piece(a), piece(b));
    }
    assert_ne!(piece("R12"), piece("R1"));
    assert_eq!(Piece::leaper(&[(1, 2), (-1, 0), (1, 2)]).unwrap().to_string(), "(-1,0) (1,2)");
}

#[test]
fn every_piece_and_its_flip_parse_back_from_their_display() {
    for text in Piece::names().chain(["fnZ", "hrN3", "fmWfcF", "2,5", "[(-1, 0), (1, 2)]"]) {
        let (own, other) = (piece(text), piece(text).flipped());
        assert_eq!(other.flipped(), own);
        for shown in [own, other] {
            assert!(shown.to_string().bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            assert_eq!(piece(&shown.to_string()), shown);
        }
    }
}

#[test]
fn flipping_turns_moves_and_legs_half_around() {
    assert_eq!(piece("frnZ").flipped(), piece("blnZ"));
    assert_eq!(piece("king-no-corners").flipped().to_string(), "king-no-corners");
}

#[test]
fn a_wall_stops_a_leap_only_on_its_legs() {
    for (text, to, legs) in [
        ("horse", (2, 1), &[(1, 0)][..]),
        ("elephant", (2, 2), &[(1, 1)]),
        ("nD", (0, 2), &[(0, 1)]),
        ("nZ", (2, 3), &[(0, 1), (1, 2)]),
        ("king-no-corners", (1, 1), &[(0, 1), (1, 0)]),
    ] {
        for wall in (1..16).map(|at| (at / 4, at % 4)).filter(|&wall| wall != to) {
            let mut map = Map::new(Board::square(4).unwrap());
            map.block(wall).unwrap();
            let answer = Solver::new().distance(&piece(text), &map, (0, 0), to).unwrap();
            assert_eq!(answer.distance() != Some(1), legs.contains(&wall), "{text}, {wall:?}");
        }
    }
}

#[test]
fn dropped_moves_and_likely_slips_leave_notes() {
    let pawn = piece("fmWfceFifmnD");
    assert_eq!(pawn, piece("fW"));
    let dropped = [
        "dropped the capture-only move fceF at position 4",
        "dropped the initial move ifmnD at position 8",
    ];
    assert_eq!(pawn.flipped().notes(), dropped);
    assert_eq!(piece("mRcpR"), piece("rook"));
    assert!(piece("mcN").notes().is_empty());
    assert!(piece("DRAGN").notes()[0].contains("did you mean dragon?"));
    assert!(piece("(1,2)").notes()[0].contains("write 1,2"));
}

#[test]
fn refusals_name_the_cause_and_the_way_out() {
    for (text, parts) in [
        ("WL", ["position 2", "write C"]),
        ("J", ["position 1", "write Z"]),
        ("NN2", ["'NN2'", "write N2"]),
        ("sfN", ["'sfN'", "write fsN"]),
        ("fsK", ["'fsK'", "fsWfF"]),
        ("fsKK", ["'fsKK'", "fsRfB"]),
        ("nH", ["'nH'", "W3"]),
        ("nC", ["'nC'", "write C"]),
        ("nNN", ["write NN", "nN for one"]),
        ("W02", ["'W02'", "write W2"]),
        ("WpR", ["position 2", "hopper"]),
        ("gQ", ["position 1", "grasshopper"]),
        ("KO2", ["position 2", "castling"]),
        ("Wf", ["position 2", "modifies nothing"]),
        ("WéF", ["position 2", "neither an atom"]),
        ("cN", ["no move is left", "capture-only"]),
        ("knigth", ["unknown piece", "did you mean knight?"]),
        ("Bishp", ["unknown piece", "did you mean bishop?"]),
        ("QUEN", ["unknown piece", "did you mean queen?"]),
        ("nn", ["unknown piece", "did you mean NN?"]),
        ("Unicorn", ["unknown piece", "hoptable pieces"]),
        ("", ["unknown piece", "hoptable pieces"]),
        ("0,5 3,4", ["'0,5 3,4'", "write 0,5+3,4 for"]),
        ("1,2, 0,1", ["'1,2, 0,1'", "write 1,2+0,1 for"]),
        ("knight+", ["'knight+'", "no piece on one side"]),
        ("knight++wazir", ["'knight++wazir'", "no piece on one side"]),
        ("knight+wazr", ["'wazr'", "did you mean wazir?"]),
        ("pawn", ["unknown piece", "write fW"]),
        ("Cannon", ["unknown piece", "write rook"]),
        ("advisor", ["unknown piece", "write fers"]),
        ("0,0", ["'0,0'", "leave its square"]),
        ("-1,2", ["write 1,2", "(-1,2)"]),
        ("(1,2) (3)", ["leap 2", "two whole numbers"]),
        ("(1,2) (3,4", ["expected a leap", "'(3,4'"]),
        ("[]", ["'[]'", "at least one move"]),
    ] {
        let error = text.parse::<Piece>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}

#[test]
fn numbers_past_a_limit_are_refused() {
    let long = "WF".repeat(600);
    for text in ["R4294967295", "R4294967297", "1,33", "(-2147483648,0)", "1,99999999999", &long] {
        assert_eq!(text.parse::<Piece>().unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
    assert_eq!(Piece::leaper(&[(i32::MIN, 0)]).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn random_text_is_refused_or_parses_back() {
    let alphabet: Vec<char> = "WFNZKRLfblrvshmcinp012,()[] -+é".chars().collect();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..7)).map(|_| *rng.choice(&alphabet).unwrap()).collect();
        if let Ok(other) = text.parse().as_ref().map(Piece::flipped) {
            assert_eq!(piece(&other.to_string()), other);
        }
    }
}

#[test]
fn joined_pieces_flip_together_and_keep_their_notes() {
    let joined = piece("gold+flipped lance+mNcB");
    assert_eq!(joined.flipped().to_string(), "flipped gold+lance+flipped mNcB");
    assert_eq!(piece(&joined.flipped().to_string()), piece("WbFfRN"));
    assert_eq!(joined.notes(), piece("mNcB").notes());
    assert!(!piece_error("0,5 3,4").contains('('));
}

fn piece_error(text: &str) -> String {
    text.parse::<Piece>().unwrap_err().to_string()
}

#[test]
fn steps_come_once_each_by_row_and_then_column() {
    assert!(piece("wazir").steps().eq([(-1, 0), (0, -1), (0, 1), (1, 0)]));
    assert!(piece("king-no-squeeze").steps().eq(piece("queen").steps()));
}
