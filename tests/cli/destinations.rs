//! What `-o` does, which is the same for every command that has it.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::{Command, Output};

use tempfile::TempDir;

/// Each writes more than a block of 512 bytes.
const COMMANDS: [&str; 4] = [
    "generate --limit 20",
    "generate --piece king --map map.txt",
    "export --format c",
    "field 0,0 --board 20",
];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.shell("printf '....\\n.#..\\n' > map.txt; echo 0,1 > walls.txt; echo old > out");
        folder
    }

    /// Runs a script, in which `$H` is the program.
    fn shell(&self, script: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).env("H", env!("CARGO_BIN_EXE_hoptable"));
        shell.current_dir(&self.0).output().unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_dash_a_pipe_and_an_open_stream_get_the_bytes_of_a_file() {
    for command in COMMANDS {
        let folder = Folder::new();
        folder.shell(&format!(
            r#""$H" {command} -o whole; ln -s /dev/stdout link; ln -s /dev/fd fds"#
        ));
        let whole = folder.read("whole");
        for name in ["-", "/dev/stdout", "/dev/../dev/fd/1", "link", "fds/1"] {
            let send = format!(r#""$H" {command} -o {name}"#);
            assert!(folder.shell(&send).stdout == whole, "{send}");
            folder.shell(&format!("echo old > out; {send} >> out"));
            assert!(folder.read("out") == [b"old\n", &whole[..]].concat(), "{send}");
        }
        assert_eq!(folder.count(), 6);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_is_replaced_by_whatever_way_it_is_named() {
    for command in COMMANDS {
        let folder = Folder::new();
        folder.shell(&format!(r#""$H" {command} -o whole"#));
        for name in ["/proc/self/cwd/out", "/dev/fd/3/out", "/proc/self/root$PWD/out"] {
            let run = folder.shell(&format!(r#"echo old > out; "$H" {command} -o "{name}" 3< ."#));
            assert!(run.status.success() && folder.read("out") == folder.read("whole"), "{name}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_acl_and_takes_none_from_its_folder() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    // Version 2, then a tag, rights and an ID each: user::rw- user:1234:rw- group::--- mask::rw-
    // other::---. The mode shows the mask as the group's rights, which the group does not have.
    let entries = [(1_u16, 6_u16, !0_u32), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let mut acl = 2_u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        acl.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    for (holder, attribute, expected) in
        [("out", "access", Some(acl.clone())), ("", "default", None)]
    {
        let folder = Folder::new();
        let (holder, out) = (folder.0.path().join(holder), folder.0.path().join("out"));
        setxattr(&holder, format!("system.posix_acl_{attribute}"), &acl, XattrFlags::empty())
            .expect("a file system with ACLs");
        let mode = fs::metadata(&out).unwrap().mode();
        assert!(folder.shell(r#""$H" generate --limit 8 -o out"#).status.success());
        let mut found = [0; 100];
        let length = getxattr(&out, "system.posix_acl_access", &mut found[..]).ok();
        assert_eq!(length.map(|length| found[..length].to_vec()), expected);
        assert_eq!(fs::metadata(&out).unwrap().mode(), mode);
    }
}

#[test]
fn a_file_that_the_command_reads_is_refused() {
    let folder = Folder::new();
    folder.shell(r#""$H" generate --limit 8 -o t.hop; ln -s map.txt link; ln map.txt hard"#);
    folder.shell("echo 1,2,3 > costs.csv");
    for (command, name) in [
        ("generate --piece king --map map.txt", "link"),
        ("generate --piece king --map map.txt --blocked @walls.txt", "./walls.txt"),
        ("field 0,0 --piece king --map map.txt", "map.txt"),
        ("field 0,0 --blocked @walls.txt", "walls.txt"),
        ("export --format c --tables t.hop", "t.hop"),
        ("generate --piece king --map map.txt", "hard"),
        ("generate --piece king --map - < map.txt", "map.txt"),
        ("generate --piece king --map /dev/stdin < link", "map.txt"),
        ("generate --piece king --costs - < costs.csv", "costs.csv"),
        ("field 0,0 --piece king --map - < map.txt", "link"),
        ("export --format c --piece king --map - < map.txt", "map.txt"),
        ("matrix @walls.txt", "walls.txt"),
        ("matrix 0,0 --piece king --map - < hard", "map.txt"),
    ] {
        let (before, run) =
            (folder.read(name), folder.shell(&format!(r#""$H" {command} -o {name}"#)));
        assert!(String::from_utf8(run.stderr).unwrap().contains("would be lost"), "{command}");
        assert_eq!((run.status.code(), folder.read(name)), (Some(2), before), "{command}");
    }
}

#[test]
fn an_input_is_not_appended_to_through_its_descriptor() {
    let folder = Folder::new();
    let run = folder.shell(r#""$H" generate --piece king --map - -o /dev/stdin < map.txt"#);
    assert_eq!((run.status.code(), folder.read("map.txt")), (Some(2), b"....\n.#..\n".to_vec()));
}

#[test]
fn a_read_only_file_is_kept_by_the_program_and_the_library() {
    let folder = Folder::new();
    folder.shell("chmod 444 out; ln -s out link");
    for name in ["out", "link"] {
        for command in COMMANDS {
            let run = folder.shell(&format!(r#""$H" {command} -o {name}"#));
            assert_eq!(run.status.code(), Some(1), "{command}");
        }
        let generator = hoptable::Generator::new().table(hoptable::Piece::knight(), 8);
        let refusal = generator.write(folder.0.path().join(name)).unwrap_err();
        assert_eq!(refusal.kind(), hoptable::ErrorKind::Io);
    }
    assert_eq!((folder.read("out"), folder.count()), (b"old\n".to_vec(), 4));
}

#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    for command in COMMANDS {
        let folder = Folder::new();
        let out = folder.0.path().join("out");
        fs::set_permissions(&out, Permissions::from_mode(0o640)).unwrap();
        // Only root can give it away.
        _ = chown(&out, Some(65534), Some(65534));
        let rights =
            || fs::metadata(&out).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = rights();
        assert!(folder.shell(&format!(r#""$H" {command} -o out"#)).status.success());
        assert!(rights() == before && folder.read("out").len() > 512, "{command}");
    }
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_and_no_lasting_litter() {
    for command in COMMANDS {
        let folder = Folder::new();
        let run = |prelude: &str| {
            let status = folder.shell(&format!(r#"{prelude}; exec "$H" {command} -o out"#)).status;
            (status.code(), folder.read("out") == b"old\n", folder.count() - 3)
        };
        let killed = "ulimit -c 0; ulimit -f 1";
        assert_eq!(run("trap '' XFSZ; ulimit -f 1"), (Some(1), true, 0), "{command}");
        assert_eq!([killed; 2].map(run), [(None, true, 1); 2], "{command}");
        assert_eq!(run(":"), (Some(0), false, 0), "{command}");
    }
}

#[test]
fn a_forgotten_map_or_a_batch_that_would_read_its_answers_leaves_the_file() {
    for (script, cause) in [
        ("generate --walls 1 -o out", "need --map"),
        ("generate --map - --costs - --piece king -o out < map.txt", "only one of"),
        ("batch out >> out", "it is read as out"),
        ("batch < out >> out", "it is read as standard input"),
    ] {
        let folder = Folder::new();
        let message = String::from_utf8(folder.shell(&format!(r#""$H" {script}"#)).stderr).unwrap();
        assert!(message.contains(cause), "{script}: {message}");
        assert_eq!(folder.read("out"), b"old\n");
    }
}
