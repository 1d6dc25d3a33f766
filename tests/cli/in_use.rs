//! Table files that change while a command uses them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command};

use tempfile::TempDir;

use crate::program::{Run, command, run};

const CHANGED: &str = "t.hop: the table file changed while it was in use";

/// `t.hop`, where 0,0 is 8 moves from 2,0, and `other.hop`, as long, where it is 2.
struct Folder(TempDir);

type Change = fn(&Folder);

const IN_PLACE: [Change; 3] = [Folder::copy_over, Folder::copy_over_unseen, Folder::truncate];

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, map) in [("t.hop", "....\n###.\n....\n"), ("other.hop", "....\n.###\n....\n")] {
            fs::write(folder.path("map"), map).unwrap();
            let [map, table] = ["map", name].map(|name| folder.path(name).display().to_string());
            run(&["generate", "--piece", "wazir", "--map", &map, "-o", &table]).answer();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn copy_over(&self) {
        fs::copy(self.path("other.hop"), self.path("t.hop")).unwrap();
    }

    /// Leaves the length and the time of writing as they were.
    fn copy_over_unseen(&self) {
        let before = self.path("t.hop").metadata().unwrap();
        self.copy_over();
        let file = File::options().write(true).open(self.path("t.hop")).unwrap();
        file.set_modified(before.modified().unwrap()).unwrap();
        assert_eq!(file.metadata().unwrap().len(), before.len());
    }

    fn truncate(&self) {
        File::create(self.path("t.hop")).unwrap();
    }

    fn rename_over(&self) {
        fs::rename(self.path("other.hop"), self.path("t.hop")).unwrap();
    }

    fn start(&self, args: &str) -> Child {
        let args: Vec<_> = args.split(' ').chain(["--tables", "t.hop"]).collect();
        command(&args).current_dir(&self.0).spawn().unwrap()
    }

    /// What a batch makes of a query after the change, having answered it before.
    fn batch(&self, args: &str, change: Change) -> Run {
        let mut child = self.start(args);
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"from,to\na3,a1\n").unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.map(Result::unwrap).any(|line| line.ends_with('8')));
        change(self);
        stdin.write_all(b"a3,a1\n").unwrap();
        drop(stdin);
        finish(child)
    }

    /// A matrix opens its table and then its lists, so a list in a pipe holds it in between.
    fn matrix(&self, args: &str, change: Change) -> Run {
        assert!(Command::new("mkfifo").arg(self.path("list")).status().unwrap().success());
        let child = self.start(&format!("matrix @list 2,0{args}"));
        let mut list = File::options().write(true).open(self.path("list")).unwrap();
        change(self);
        list.write_all(b"0,0\n").unwrap();
        drop(list);
        finish(child)
    }
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
    Run { status: output.status.code(), stdout, stderr }
}

#[test]
fn a_batch_and_a_matrix_keep_the_table_that_they_started_with() {
    for change in IN_PLACE {
        assert_eq!(Folder::new().batch("batch", change).answer(), "8");
        assert_eq!(Folder::new().matrix("", change).answer(), "8");
    }
}

#[test]
fn nothing_is_printed_from_a_mapped_file_that_has_changed() {
    for change in IN_PLACE {
        for run in [
            Folder::new().batch("batch --mmap", change),
            Folder::new().batch("batch --mmap --format csv", change),
            Folder::new().matrix(" --mmap", change),
        ] {
            run.fails(1, CHANGED);
            assert_eq!(run.stdout, "");
        }
    }
}

#[test]
fn no_file_is_written_from_a_mapped_file_that_has_changed() {
    for change in IN_PLACE {
        let folder = Folder::new();
        fs::write(folder.path("out"), "old").unwrap();
        folder.matrix(" --mmap -o out", change).fails(1, CHANGED);
        assert_eq!(fs::read(folder.path("out")).unwrap(), b"old");
    }
}

#[test]
fn a_mapped_file_may_be_replaced_by_a_rename() {
    assert_eq!(Folder::new().batch("batch --mmap", Folder::rename_over).answer(), "8");
    assert_eq!(Folder::new().matrix(" --mmap", Folder::rename_over).answer(), "8");
}
