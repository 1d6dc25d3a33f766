//! Every speed and size target, each measured beside its baseline in one run.
//!
//! `cargo bench` runs all groups; `cargo bench -- lookup startup` runs those named.

mod baked;
mod baselines;
mod batch;
mod bitboard;
mod build_script;
mod costs;
mod generate;
mod growth;
mod lookup;
mod many;
mod maps;
mod memory;
mod mend;
#[path = "../../tests/it/named.rs"]
mod named;
mod nearest;
mod pieces;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/reference.rs"]
mod reference;
mod report;
mod search;
#[cfg(feature = "serve")]
mod service;
mod startup;
mod timing;

use std::process::ExitCode;

const GROUPS: &[(&str, fn())] = &[
    ("generate", generate::run),
    ("lookup", lookup::run),
    ("pieces", pieces::run),
    ("search", search::run),
    ("bitboard", bitboard::run),
    ("riders", search::riders::run),
    ("baked", baked::run),
    ("costs", costs::run),
    ("many", many::run),
    ("mend", mend::run),
    ("nearest", nearest::run),
    ("batch", batch::run),
    #[cfg(feature = "serve")]
    ("service", service::run),
    ("growth", growth::run),
    ("startup", startup::run),
    ("build-script", build_script::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, piece, limit] = &arguments[..]
        && flag == memory::CHILD_FLAG
    {
        memory::child(piece, limit);
        return ExitCode::SUCCESS;
    }
    if let [flag, query] = &arguments[..]
        && flag == search::large::CHILD_FLAG
    {
        search::large::child(query);
        return ExitCode::SUCCESS;
    }
    if let [flag, query] = &arguments[..]
        && flag == search::riders::CHILD_FLAG
    {
        search::riders::child(query);
        return ExitCode::SUCCESS;
    }
    if let [flag, piece, map, output] = &arguments[..]
        && flag == baked::CHILD_FLAG
    {
        baked::child(piece, map, output);
        return ExitCode::SUCCESS;
    }
    // `cargo test --all-targets` runs this program too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }

    // The last is a program of its own, which Cargo gives the same arguments.
    let known: Vec<_> = GROUPS.iter().map(|&(name, _)| name).chain(["inlining"]).collect();
    let chosen: Vec<_> = arguments
        .iter()
        .filter(|word| !word.starts_with('-') && !word.starts_with("map="))
        .map(|word| match word.split_once('=') {
            Some((group @ ("pieces" | "baked" | "costs" | "many"), _)) => group,
            _ => word,
        })
        .collect();
    if let Some(unknown) = chosen.iter().find(|name| !known.contains(name)) {
        eprintln!("unknown group '{unknown}': choose from {}", known.join(", "));
        return ExitCode::from(2);
    }
    for &(name, run) in GROUPS {
        if chosen.is_empty() || chosen.contains(&name) {
            report::heading(name);
            run();
        }
    }
    ExitCode::SUCCESS
}
