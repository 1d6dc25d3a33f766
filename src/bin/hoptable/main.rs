//! The hoptable program.

fn main() {}
