//! Many queries at once.

use std::time::{Duration, Instant};

use hoptable::Solver;
use hoptable::internal::{BoundTable, Problem};
use pyo3::prelude::*;

use crate::error::raise;
use crate::pairs::Pairs;

/// Queries that are converted at a time: they stay in the first-level cache.
const CHUNK: usize = 512;

/// How long Ctrl-C may wait. Each look takes the GIL.
const PATIENCE: Duration = Duration::from_millis(100);

/// Answers from the table up to the first chunk with a square off the board, and says how many.
pub fn by_table(table: &BoundTable, [from, to]: &[Pairs; 2], answers: &mut [i32]) -> usize {
    let mut queries = [[0; 4]; CHUNK];
    let mut wide = [[[0; 2]; CHUNK]; 2];
    for (first, answers) in (0..).step_by(CHUNK).zip(answers.chunks_mut(CHUNK)) {
        let len = answers.len();
        let queries = &mut queries[..len];
        let fits = if let (Some(from), Some(to)) = (from.as_slice::<i32>(), to.as_slice()) {
            interleave(&from[first..], &to[first..], queries);
            true
        } else if let (Some(from), Some(to)) = (from.as_slice::<i64>(), to.as_slice()) {
            narrow(&from[first..], &to[first..], queries)
        } else {
            from.widen(first, &mut wide[0][..len]);
            to.widen(first, &mut wide[1][..len]);
            narrow(&wide[0], &wide[1], queries)
        };
        if !fits || table.distances(queries, answers).is_err() {
            return first;
        }
    }
    answers.len()
}

/// A negative coordinate becomes 2^31 or more, which is off the board of every table.
fn interleave(from: &[[i32; 2]], to: &[[i32; 2]], queries: &mut [[u32; 4]]) {
    for ((from, to), query) in from.iter().zip(to).zip(queries) {
        // Whole pairs move as vectors, which single coordinates do not.
        *query = bytemuck::cast::<[u64; 2], _>([bytemuck::cast(*from), bytemuck::cast(*to)]);
    }
}

/// Fills `queries`, and says whether every coordinate kept its value.
fn narrow(from: &[[i64; 2]], to: &[[i64; 2]], queries: &mut [[u32; 4]]) -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm_or_ps, _mm_shuffle_ps};

        use bytemuck::cast;
        let mut bits = cast([0u64; 2]);
        for ((&from, &to), query) in from.iter().zip(to).zip(queries) {
            let (from, to) = (cast(from), cast(to));
            // SAFETY: every x86-64 processor has SSE.
            unsafe {
                bits = _mm_or_ps(bits, _mm_or_ps(from, to));
                *query = cast(_mm_shuffle_ps::<0b10_00_10_00>(from, to));
            }
        }
        cast::<_, [u64; 2]>(bits).iter().all(|bits| bits >> 32 == 0)
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let mut bits = 0;
        for ((&[a, b], &[c, d]), query) in from.iter().zip(to).zip(queries) {
            bits |= a | b | c | d;
            *query = [a as u32, b as u32, c as u32, d as u32];
        }
        bits >> 32 == 0
    }
}

/// Answers the queries from `first` on, one by one. `T` must hold any distance on the board.
pub fn by_solver<T: TryFrom<i64>>(
    solver: &mut Solver,
    problem: &Problem,
    [from, to]: &[Pairs; 2],
    first: usize,
    answers: &mut [T],
) -> PyResult<()> {
    let mut looked = Instant::now();
    for (index, answer) in answers.iter_mut().enumerate().skip(first) {
        let mut solve = || problem.distance(solver, [from.square(index)?, to.square(index)?]);
        let found = solve().map_err(|error| raise(error.at(format_args!("query {index}"))))?;
        let moves = found.distance().map_or(Ok(-1), i64::try_from)?;
        *answer = T::try_from(moves).ok().expect("the type was chosen to hold any distance");
        let slow = found.method() == hoptable::Method::Search;
        if (slow || index.is_multiple_of(CHUNK)) && looked.elapsed() > PATIENCE {
            Python::attach(|py| py.check_signals())?;
            looked = Instant::now();
        }
    }
    Ok(())
}

/// The indices of the queries that have an end on a wall. Only unreachable ones are looked at.
pub fn on_walls<T: Copy + Into<i64>>(
    problem: &Problem,
    ends: &[Pairs; 2],
    answers: &[T],
) -> impl Iterator<Item = usize> {
    let answers = if problem.map.wall_count() == 0 { &[] } else { answers };
    // The sign of all a chunk's answers together takes a few vector operations.
    let has_unreachable =
        |chunk: &[T]| chunk.iter().fold(0, |bits, &moves| bits | moves.into()) < 0;
    let chunks = (0..).step_by(CHUNK).zip(answers.chunks(CHUNK));
    let suspects = chunks.filter(move |(_, chunk)| has_unreachable(chunk));
    suspects.flat_map(|(first, chunk)| first..first + chunk.len()).filter(move |&index| {
        let is_wall = |end: &Pairs| end.square(index).is_ok_and(|at| problem.map.is_blocked(at));
        answers[index].into() < 0 && ends.iter().any(is_wall)
    })
}
