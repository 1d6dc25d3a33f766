//! What the program and the bindings share with the library.
//!
//! Like every item that is hidden from the documentation, this is no part of the stable API: any
//! release may change it.

#[cfg(feature = "level")]
pub use crate::baked::baker::bake_until;
pub use crate::board::generate::generator::generate_until;
pub use crate::error::Remedy;
pub use crate::export::{
    AllPairs,
    name::check_array_name,
    source::{Language, write_array},
};
pub use crate::io::line::{Line, PlainQuery, parse_line, scan_numeric_line};
pub use crate::io::map::{file::MapFile, numbers::NumberGrid};
pub use crate::io::notation::Notation;
pub use crate::io::publish::{Inputs, Staged};
pub use crate::io::square::{WrittenSquare, parse_squares};
#[cfg(feature = "bake")]
pub use crate::io::{
    csv::{ColumnNames, Columns, CsvRows},
    decode::decode,
    files::{open_file, read_text},
    map::costs::{describe_costs, max_cost, with_diagonal},
    map::image::declared_image_size,
    map::legend::ranges as legend_ranges,
    square_list::read_squares,
};
#[cfg(feature = "level")]
pub use crate::level::{aim::Aim, bulk::Pairs};
pub use crate::model::number::NumberType;
pub use crate::model::piece::names::{NAMED_PIECES, NamedPiece};
#[cfg(feature = "bake")]
pub use crate::query::{
    catalog::{Catalog, Choices, Settings, SolverSettings},
    marks::Marks,
    matrix::MatrixRows,
    pool::Pool,
    request::{Fields, Key, Request},
    session::Session,
    shared_level::SharedLevel,
};
pub use crate::solver::limits::Limits;
pub use crate::solver::matrix::check_matrix_size;
pub use crate::stop::Stop;
pub use crate::tables::is_intact;
