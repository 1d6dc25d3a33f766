//! The C interface. The doc comments here become `include/hoptable.h`.

#![expect(non_camel_case_types, reason = "the types carry their C names")]
#![expect(clippy::missing_safety_doc, reason = "the header states the pointer rules once")]

pub mod arguments;
pub mod bitboard;
pub mod cost_lookup;
pub mod costs;
pub mod field;
pub mod goal;
pub mod level;
pub mod lookup;
pub mod map;
pub mod matrix;
pub mod piece;
pub mod solver;
pub mod status;
pub mod tables;
pub mod targets;

/// The version of this interface, and the number in the shared library's soname. It rises only
/// with a change that breaks compiled callers.
pub const HOPTABLE_ABI_VERSION: u32 = 1;

/// The HOPTABLE_ABI_VERSION of the library that is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn hoptable_abi_version() -> u32 {
    HOPTABLE_ABI_VERSION
}

// The header promises that threads may share every handle, and the compiler cannot see C's threads.
const _: () = {
    const fn shared<T: Send + Sync>() {}
    shared::<(bitboard::hoptable_bitboard, targets::hoptable_targets)>();
    shared::<(cost_lookup::hoptable_cost_lookup, costs::hoptable_costs)>();
    shared::<(field::hoptable_field, lookup::hoptable_lookup, map::hoptable_map)>();
    shared::<(goal::hoptable_goal, goal::hoptable_cost_goal, level::hoptable_level)>();
    shared::<(piece::hoptable_piece, solver::hoptable_solver, tables::hoptable_tables)>();
};

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path};

    #[test]
    fn the_header_is_current() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
        let source = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
        let mut header = Vec::new();
        source.generate().unwrap().write(&mut header);
        let path = root.join("include/hoptable.h");
        if env::var_os("HOPTABLE_WRITE_HEADER").is_some() {
            fs::write(&path, &header).unwrap();
        }
        assert!(fs::read(&path).unwrap() == header, "hoptable.h is stale: run `make header`");
    }
}
