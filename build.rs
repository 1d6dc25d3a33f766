//! Generates the built-in tables that data/tables.toml, or the file in `HOPTABLE_TABLES`, names.

// The script shares the crate's first four layers, and needs only part of them.
#![allow(dead_code)]

#[cfg(feature = "builtin")]
#[path = "src/error.rs"]
mod error;
#[cfg(feature = "builtin")]
#[path = "src/format/mod.rs"]
mod format;
#[cfg(feature = "builtin")]
#[path = "src/generate/mod.rs"]
mod generate;
#[cfg(feature = "builtin")]
#[path = "src/model/mod.rs"]
mod model;

fn main() {
    // Cargo reruns the script by itself when one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "builtin")]
    builtin::run();
}

#[cfg(feature = "builtin")]
mod builtin {
    use std::error::Error;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use crate::generate::generator::Generator;

    const VARIABLE: &str = "HOPTABLE_TABLES";

    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Config {
        pieces: Vec<String>,
        limit: u32,
    }

    pub fn run() {
        let chosen = env::var_os(VARIABLE).filter(|path| !path.is_empty());
        let path = chosen.map_or_else(|| PathBuf::from("data/tables.toml"), PathBuf::from);
        println!("cargo::rerun-if-env-changed={VARIABLE}");
        println!("cargo::rerun-if-changed={}", path.display());
        if let Err(error) = build(&path) {
            // Cargo runs this script in the crate's own folder, which a relative path starts from.
            let path = std::path::absolute(&path).unwrap_or(path);
            eprintln!("cannot build in the tables of {} ({VARIABLE}): {error}", path.display());
            std::process::exit(1);
        }
    }

    fn build(path: &Path) -> Result<(), Box<dyn Error>> {
        let config: Config = toml::from_str(&fs::read_to_string(path)?)?;
        let mut generator = Generator::new();
        for piece in &config.pieces {
            generator = generator.table(piece.parse()?, config.limit);
        }
        let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
        Ok(generator.write(out.join("builtin.hop"))?)
    }
}
