//! Files that change while they are in use.

use std::fs;

use hoptable::Tables;

use crate::golden::{self, NAMES};

#[test]
fn a_loaded_file_survives_truncation_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hop");
    for name in NAMES {
        fs::write(&path, golden::bytes(name)).unwrap();
        let tables = Tables::load(&path).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_len(0).unwrap();
        golden::check(name, &tables);
    }
}

#[cfg(unix)]
#[test]
fn readers_go_on_with_right_answers_while_their_file_is_replaced() {
    use hoptable::{Generator, Piece};

    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("t.hop");
    // SAFETY: while it is mapped, the file is only replaced by renaming.
    let map = || unsafe { Tables::map(path) }.unwrap();
    let replace = |limit| Generator::new().table(Piece::knight(), limit).write(path).unwrap();
    for name in NAMES {
        fs::write(path, golden::bytes(name)).unwrap();
        let old = map();
        replace(6);
        std::thread::scope(|scope| {
            let writer = scope.spawn(|| [7, 6].map(replace));
            loop {
                golden::check(name, &old);
                golden::check("leaper", &map());
                if writer.is_finished() {
                    break;
                }
            }
        });
        fs::remove_file(path).unwrap();
        golden::check(name, &old);
    }
}
