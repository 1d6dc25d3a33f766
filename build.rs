//! Generates the built-in tables that data/tables.toml, or the file in `HOPTABLE_TABLES`, names.

// The script takes only the modules that it calls. Some of those also hold what reads a table or
// serves the public API, which is dead code here.
#[cfg(feature = "builtin")]
#[path = "src"]
#[expect(dead_code)]
mod shared {
    pub mod error;
    pub mod board {
        pub mod generate;
    }
    pub mod io {
        mod access;
        pub mod publish;
    }
    pub mod stop;
    pub mod format {
        pub mod container;
        pub mod grid;
        mod wire;
    }
    pub mod model {
        pub mod moves;
        pub mod piece;
        mod square;
    }
}
#[cfg(feature = "builtin")]
use shared::{board, error, format, io, model, stop};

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

    use crate::board::generate::generator::Generator;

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
