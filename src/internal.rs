//! What the program and the bindings share with the library.
//!
//! Like every item that is hidden from the documentation, this is no part of the stable API: any
//! release may change it.

#[cfg(feature = "bake")]
pub use crate::baked::baker::bake_until;
pub use crate::error::Remedy;
pub use crate::export::{
    AllPairs,
    name::check_array_name,
    source::{Language, write_array},
};
#[cfg(feature = "bake")]
pub use crate::files::{open_file, open_map, read_text};
pub use crate::format::publish::{Inputs, Staged};
pub use crate::generate::generator::generate_until;
pub use crate::lookup::tables::is_intact;
pub use crate::model::names::{NAMED_PIECES, NamedPiece};
#[cfg(feature = "bake")]
pub use crate::query::{
    baked_map::BakedMap,
    catalog::{Catalog, Choices, Settings},
    length::{Length, Lengths},
    marks::Marks,
    matrix::MatrixRows,
    pool::{Pool, Session, SolverSettings},
    problem::{BoundTable, Problem},
    request::{Fields, Key, Request},
    shared::Shared,
};
pub use crate::solver::limits::Limits;
pub use crate::solver::matrix::check_matrix_size;
pub use crate::stop::Stop;
#[cfg(feature = "bake")]
pub use crate::text::csv::{ColumnNames, CsvRows};
#[cfg(feature = "bake")]
pub use crate::text::decode::decoded;
pub use crate::text::line::{Line, PlainQuery, parse_line, scan_numeric_line};
pub use crate::text::lines::failed_cell;
#[cfg(feature = "bake")]
pub use crate::text::map::costs::{
    add_cost_walls, costs_from_numbers, entering_thousandths, max_cost, with_diagonal,
};
#[cfg(feature = "bake")]
pub use crate::text::map::image::declared_image_size;
pub use crate::text::map::{file::MapFile, numbers::NumberGrid, read_map};
pub use crate::text::notation::Notation;
pub use crate::text::square::{WrittenSquare, parse_squares};
#[cfg(feature = "bake")]
pub use crate::text::square_list::read_squares;
