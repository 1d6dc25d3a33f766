//! The HTTP service, on a free loopback port.

mod connections;
mod costs;
mod fields;
mod limits;
mod maps;
mod memory;
mod nearest;
mod openapi;
mod read_map;
mod routes;
mod server;
#[cfg(unix)]
mod signals;

use std::fs;

use tempfile::TempDir;

use crate::program::run;

const HOOK: &str = "....\n###.\n....\n";

/// Bakes `grid` for the wazir as the map named `level`, and gives the file's path.
fn bake(dir: &TempDir, grid: &str) -> String {
    let [map, baked] =
        ["level.map", "level.hop"].map(|name| dir.path().join(name).display().to_string());
    fs::write(&map, grid).unwrap();
    run(&["generate", "--map", &map, "--piece", "wazir", "-o", &baked]).answer();
    baked
}
