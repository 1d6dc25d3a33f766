//! build.rs as a dependent crate runs it: unoptimised, whatever our own profiles say.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use serde_json::Value;

use crate::report::{self, Amount};
use crate::timing::race;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// The hoptable build script within one build of the dependent crate.
struct Script {
    program: PathBuf,
    out_dir: PathBuf,
}

pub fn run() {
    let dependent = write_dependent_crate();
    let script = build(&dependent);
    let first_run = script.last_run();
    let reruns = u64::from(build(&dependent).last_run() != first_run);

    let out_dir = tempfile::tempdir().unwrap();
    let [time] = race(5, 1, [&mut || script.run_into(out_dir.path())]);
    assert_eq!(contents(out_dir.path()), contents(&script.out_dir), "not the run that Cargo made");

    report::budget("build.rs, unoptimised", Amount::Seconds(time), Amount::Seconds(1.0));
    report::budget("reruns when nothing changed", Amount::Count(reruns), Amount::Count(0));
}

/// The crate is kept between runs, so that its dependencies compile once.
fn write_dependent_crate() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dependent");
    let manifest = format!(
        r#"[package]
name = "dependent"
edition = "2024"

[dependencies]
hoptable = {{ path = {PACKAGE:?}, default-features = false, features = ["builtin"] }}

[workspace]
"#
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), "pub use hoptable::Tables;\n").unwrap();
    fs::copy(Path::new(PACKAGE).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    folder
}

fn build(dependent: &Path) -> Script {
    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--target-dir=target"])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(dependent)
        .env_remove("HOPTABLE_TABLES")
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "the dependent crate does not build");
    let messages: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();

    let find = |wanted: &dyn Fn(&Value) -> bool| messages.iter().find(|m| wanted(m)).unwrap();
    let id = &find(&|m| m["target"]["name"] == "hoptable")["package_id"];
    let compiled = find(&|m| m["package_id"] == *id && m["target"]["kind"][0] == "custom-build");
    let executed = find(&|m| m["package_id"] == *id && m["reason"] == "build-script-executed");
    assert_eq!(compiled["profile"]["opt_level"], "0", "the build script is optimised");
    Script {
        program: compiled["filenames"][0].as_str().unwrap().into(),
        out_dir: executed["out_dir"].as_str().unwrap().into(),
    }
}

impl Script {
    /// Cargo saves a script's output beside its `OUT_DIR` each time it runs it.
    fn last_run(&self) -> SystemTime {
        fs::metadata(self.out_dir.with_file_name("output")).unwrap().modified().unwrap()
    }

    fn run_into(&self, out_dir: &Path) {
        let status = Command::new(&self.program)
            .current_dir(PACKAGE)
            .env("CARGO_MANIFEST_DIR", PACKAGE)
            .env("CARGO_FEATURE_BUILTIN", "1")
            .env("OUT_DIR", out_dir)
            .env_remove("HOPTABLE_TABLES")
            .stdout(Stdio::null())
            .status()
            .unwrap();
        assert!(status.success(), "the build script failed: {status}");
    }
}

/// The checksums of the files in a folder, sorted.
fn contents(folder: &Path) -> Vec<u32> {
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let mut checksums: Vec<_> = files.map(|bytes| crc32fast::hash(&bytes)).collect();
    checksums.sort_unstable();
    checksums
}
