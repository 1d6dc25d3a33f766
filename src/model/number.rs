//! The types in which many answers are given at once.

#[cfg(feature = "level")]
use super::board::Board;
use super::costs::cost::Cost;
use super::costs::scale::Scale;

/// An entry of a slice or a matrix of answers: `i32`, `i64`, `f64` or `Option<Cost>`. A number is -1
/// where there is no path.
///
/// Integers hold only counts of moves, and `i32` only those on a board of up to 2³¹ squares.
pub trait Number: sealed::Entry {}

/// The narrowest plain number that holds every answer of some kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NumberType {
    /// Moves on a board of up to 2³¹ squares.
    Int32,
    /// Moves on any board.
    Int64,
    /// Costs.
    Float64,
}

impl NumberType {
    #[cfg(feature = "level")]
    pub(crate) fn of(board: Board, has_costs: bool) -> Self {
        match board.size() {
            _ if has_costs => Self::Float64,
            Some((rows, cols)) if rows.saturating_mul(cols) <= 1 << 31 => Self::Int32,
            _ => Self::Int64,
        }
    }
}

#[allow(private_interfaces, reason = "nothing outside can name the trait")]
pub(crate) mod sealed {
    use super::{Cost, NumberType, Scale};

    pub trait Entry: Copy {
        /// The widest kind of answer that it holds.
        const HOLDS: NumberType;

        fn of_moves(moves: Option<u64>) -> Self;

        fn of_cost(cost: Option<Cost>) -> Self;

        #[inline(always)]
        fn of_total(total: Option<u64>, scale: &Scale) -> Self {
            Self::of_cost(total.map(|total| scale.cost(total.into())))
        }

        /// The same slice, if it is one of `i32`.
        fn as_i32s(_: &mut [Self]) -> Option<&mut [i32]> {
            None
        }
    }

    impl Entry for i32 {
        const HOLDS: NumberType = NumberType::Int32;

        #[inline(always)]
        fn of_moves(moves: Option<u64>) -> Self {
            // Only a damaged table gives a number that is too large.
            moves.unwrap_or(u64::MAX).try_into().unwrap_or(-1)
        }

        fn of_cost(cost: Option<Cost>) -> Self {
            Self::of_moves(cost.and_then(Cost::to_whole))
        }

        fn as_i32s(entries: &mut [Self]) -> Option<&mut [i32]> {
            Some(entries)
        }
    }

    impl Entry for i64 {
        const HOLDS: NumberType = NumberType::Int64;

        #[inline(always)]
        fn of_moves(moves: Option<u64>) -> Self {
            moves.unwrap_or(u64::MAX).try_into().unwrap_or(-1)
        }

        fn of_cost(cost: Option<Cost>) -> Self {
            Self::of_moves(cost.and_then(Cost::to_whole))
        }
    }

    impl Entry for f64 {
        const HOLDS: NumberType = NumberType::Float64;

        #[inline(always)]
        fn of_moves(moves: Option<u64>) -> Self {
            i64::of_moves(moves) as f64
        }

        #[inline(always)]
        fn of_cost(cost: Option<Cost>) -> Self {
            cost.map_or(-1.0, Cost::to_f64)
        }

        #[inline(always)]
        fn of_total(total: Option<u64>, scale: &Scale) -> Self {
            total.map_or(-1.0, |total| scale.float(total))
        }
    }

    impl Entry for Option<Cost> {
        const HOLDS: NumberType = NumberType::Float64;

        #[inline(always)]
        fn of_moves(moves: Option<u64>) -> Self {
            moves.map(Cost::from)
        }

        #[inline(always)]
        fn of_cost(cost: Option<Cost>) -> Self {
            cost
        }
    }
}

impl Number for i32 {}
impl Number for i64 {}
impl Number for f64 {}
impl Number for Option<Cost> {}
