//! `generate` killed, short of space, locked out or raced: the old file stays whole.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::Instant;

use tempfile::TempDir;

use crate::program::{command, run};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hoptable");
const NOBODY: u32 = 65534;

/// A folder with a table file that is about to be replaced.
struct Site {
    folder: TempDir,
    path: PathBuf,
    old: Vec<u8>,
}

impl Site {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("table.hop");
        let mut site = Self { folder, path, old: Vec::new() };
        site.old = site.generate(&["--limit", "8"]);
        site
    }

    fn args<'a>(&'a self, options: &[&'a str]) -> Vec<&'a str> {
        [&["generate", "-o", self.path.to_str().unwrap()], options].concat()
    }

    fn start(&self, options: &[&str]) -> Child {
        command(&self.args(options)).spawn().unwrap()
    }

    fn generate(&self, options: &[&str]) -> Vec<u8> {
        run(&self.args(options)).answer();
        self.bytes()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }

    fn litter(&self) -> usize {
        fs::read_dir(self.folder.path()).unwrap().count() - 1
    }

    /// Generates where no file may grow past this many blocks of 512 bytes.
    fn generate_within(&self, prelude: &str, blocks: usize, options: &[&str]) -> Output {
        let script = format!("{prelude}; ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, PROGRAM]).args(self.args(options)).output().unwrap()
    }

    #[track_caller]
    fn check_refused(&self, output: Output, cause: &str) {
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(cause) && message.contains("table.hop"), "{message}");
        assert!(self.bytes() == self.old);
        assert_eq!(self.litter(), 0);
    }
}

/// Runs `check` with the options for an empty-board table, and with those for a baked map.
fn for_each_kind(check: impl Fn(&Site, &[&str])) {
    check(&Site::new(), &["--limit", "100"]);
    let map = tempfile::NamedTempFile::new().unwrap();
    fs::write(&map, "....#.......\n".repeat(12)).unwrap();
    check(&Site::new(), &["--piece", "knight", "--map", map.path().to_str().unwrap()]);
}

#[test]
fn a_generator_killed_at_any_moment_leaves_a_whole_file() {
    const MOMENTS: u32 = 40;
    for_each_kind(|site, options| {
        let start = Instant::now();
        let new = site.generate(options);
        let (whole_run, mut killed) = (start.elapsed(), 0);
        for moment in 0..MOMENTS {
            fs::write(&site.path, &site.old).unwrap();
            let mut child = site.start(options);
            std::thread::sleep(whole_run * moment / (MOMENTS - 4));
            child.kill().unwrap();
            killed += usize::from(child.wait().unwrap().signal().is_some());
            assert!([&site.old, &new].contains(&&site.bytes()), "at moment {moment}");
            assert!(site.litter() <= 1, "at moment {moment}");
        }
        assert!(killed > 0);
        assert!(site.generate(options) == new);
        assert_eq!(site.litter(), 0);
    });
}

/// The write is too short to hit with a timer, so the signal of the size limit ends it.
#[test]
fn a_generator_killed_in_mid_write_leaves_the_old_file() {
    for_each_kind(|site, options| {
        for blocks in [0, 1, 4, 8] {
            assert!(site.generate_within(":", blocks, options).status.signal().is_some());
            assert!(site.bytes() == site.old);
            assert_eq!(site.litter(), 1);
        }
        site.generate(options);
        assert_eq!(site.litter(), 0);
    });
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_the_old_file() {
    for_each_kind(|site, options| {
        for blocks in [0, 1, 4, 8] {
            site.check_refused(site.generate_within("trap '' XFSZ", blocks, options), "too large");
        }
    });
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "mounts a small file system, which needs user namespaces"]
fn a_full_disk_is_an_error_that_leaves_the_old_file() {
    // Only this shell sees the mount, so it copies the folder there and back.
    let script = r#"set -e; mount -t tmpfs -o size=8k none "$DISK"; cd "$DISK"; mv "$SITE"/* .
        trap 'cp -a . "$SITE"' EXIT; "$0" generate -o table.hop "$@""#;
    for_each_kind(|site, options| {
        let (disk, mut shell) = (TempDir::new().unwrap(), Command::new("unshare"));
        shell.args(["--map-root-user", "--mount", "sh", "-c", script, PROGRAM]).args(options);
        shell.env("DISK", disk.path()).env("SITE", site.folder.path());
        site.check_refused(shell.output().unwrap(), "No space left");
    });
}

#[test]
fn a_read_only_folder_is_an_error_that_leaves_the_old_file() {
    let set_mode = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode));
    let (site, elsewhere) = (Site::new(), TempDir::new().unwrap());
    let mut generator = Command::new(PROGRAM);
    // Root may write anywhere, and another user may not reach the build folder. A copy made by
    // this process could still be open in a child of another test, and so fail to run.
    if fs::metadata(&site.path).unwrap().uid() == 0 {
        let copy = elsewhere.path().join("hoptable");
        assert!(Command::new("cp").arg(PROGRAM).arg(&copy).status().unwrap().success());
        set_mode(elsewhere.path(), 0o755).unwrap();
        set_mode(&copy, 0o755).unwrap();
        generator = Command::new(copy);
        generator.uid(NOBODY).gid(NOBODY);
    }
    set_mode(&site.path, 0o666).unwrap();
    set_mode(site.folder.path(), 0o555).unwrap();
    let output = generator.args(site.args(&["--limit", "9"])).output();
    set_mode(site.folder.path(), 0o755).unwrap();
    site.check_refused(output.unwrap(), "denied");
}

#[test]
fn two_generators_on_one_path_both_succeed_and_one_file_wins() {
    let site = Site::new();
    let options = [["--limit", "40"], ["--limit", "41"]];
    let files = options.map(|options| site.generate(&options));
    for _ in 0..20 {
        let mut children = options.map(|options| site.start(&options));
        while children.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
            assert!(files.contains(&site.bytes()));
        }
        for output in children.map(|child| child.wait_with_output().unwrap()) {
            assert!(output.status.success(), "{output:?}");
        }
        assert!(files.contains(&site.bytes()));
        assert_eq!(site.litter(), 0);
    }
}
