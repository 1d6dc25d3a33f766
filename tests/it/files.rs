//! Table files: writing and reading them. Damaged ones are in tests/faults.

use std::fs;
use std::path::Path;

use hoptable::{Board, ErrorKind, Generator, Result, Tables};

use crate::reference::Grid;
use crate::support::{bishop, check_table, generator, knight};

fn map(path: &Path) -> Result<Tables> {
    // SAFETY: no test changes a file in place while it holds a map of it.
    unsafe { Tables::map(path) }
}

fn check_answers(tables: &Tables, side: i64) {
    let grid = Grid::new(side, side);
    for subject in [knight(), bishop()] {
        check_table(tables, &subject, &grid, [(0, 0), (1, 1), (side - 1, 2)]);
    }
}

fn names_in(folder: &Path) -> Vec<std::ffi::OsString> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

#[test]
fn a_written_file_answers_alike_mapped_and_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hop");
    generator(20).write(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), generator(20).generate().unwrap());
    for tables in [map(&path).unwrap(), Tables::load(&path).unwrap()] {
        check_answers(&tables, 20);
        assert!(tables.verify().unwrap() > 0);
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let first = generator(150).generate().unwrap();
    for _ in 0..3 {
        assert!(generator(150).generate().unwrap() == first);
    }
}

#[test]
fn the_knight_to_500_fits_in_512_kib() {
    let bytes = Generator::new().table(knight().piece, 500).generate().unwrap();
    assert!(bytes.len() <= 512 * 1024, "{} bytes", bytes.len());
}

#[test]
fn missing_and_bad_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, empty] = ["a.hop", "b.hop"].map(|name| folder.path().join(name));
    fs::write(&empty, b"").unwrap();
    for (path, kind) in [(&missing, ErrorKind::Io), (&empty, ErrorKind::Table)] {
        for error in [map(path).unwrap_err(), Tables::load(path).unwrap_err()] {
            assert_eq!(error.kind(), kind, "{error}");
            assert!(error.to_string().contains(path.to_str().unwrap()), "{error}");
        }
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_leaves_a_live_map_intact() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hop");
    generator(200).write(&path).unwrap();
    let old = map(&path).unwrap();
    generator(8).write(&path).unwrap();
    check_answers(&old, 200);
    assert!(map(&path).unwrap().lookup(&knight().piece, Board::square(9).unwrap()).is_err());
    assert_eq!(names_in(folder.path()), ["t.hop"]);
}

#[test]
fn a_reader_never_sees_a_half_written_file_among_several_writers() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("t.hop");
    generator(8).write(path).unwrap();
    std::thread::scope(|scope| {
        let writers = [10, 60].map(|limit| {
            scope.spawn(move || (0..10).for_each(|_| generator(limit).write(path).unwrap()))
        });
        while !writers.iter().all(|writer| writer.is_finished()) {
            Tables::load(path).unwrap();
        }
    });
    assert_eq!(names_in(folder.path()), ["t.hop"]);
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hop");
    generator(8).write(&path).unwrap();
    generator(0).write(&path).unwrap_err();
    check_answers(&Tables::load(&path).unwrap(), 8);

    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    assert_eq!(generator(8).write(&path).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(names_in(folder.path()), ["t.hop"]);
}

#[test]
fn a_written_file_has_the_permissions_of_any_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let [table, plain] = ["t.hop", "plain"].map(|name| folder.path().join(name));
    generator(8).write(&table).unwrap();
    fs::write(&plain, b"").unwrap();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(&table), permissions(&plain));
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_makes_the_file_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.hop");
    std::os::unix::fs::symlink("real.hop", &link).unwrap();
    crate::support::generator(8).write(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        hoptable::Tables::load(folder.path().join("real.hop")).unwrap().contents().count(),
        2
    );
}
