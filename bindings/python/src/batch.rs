//! Many queries at once.

use hoptable::internal::{BoundTable, Problem};
use hoptable::{BakedCosts, Cost, Error, Method, Result, Solver, Square};

use crate::engine::Call;
use crate::interrupts::is_interrupted;
use crate::pairs::Pairs;

/// Queries that are converted at a time: they stay in the first-level cache.
const CHUNK: usize = 512;

/// Whether Ctrl-C has come. It reads the clock, which takes as long as many lookups, so it looks only
/// at some indices.
fn stops_lookups(index: usize) -> bool {
    index > 0 && index.is_multiple_of(64 * CHUNK) && is_interrupted()
}

/// Answers from the table up to Ctrl-C or the first chunk with a square off the board, and says how many.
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
        if !fits || stops_lookups(first) || table.distances(queries, answers).is_err() {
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

/// As [`by_table`], from a table of costs.
pub fn by_cost_table(table: &BakedCosts, [from, to]: &[Pairs; 2], answers: &mut [f64]) -> usize {
    let [mut sources, mut targets] = [[[0; 2]; CHUNK]; 2];
    for (first, answers) in (0..).step_by(CHUNK).zip(answers.chunks_mut(CHUNK)) {
        if stops_lookups(first) {
            return first;
        }
        from.widen(first, &mut sources[..answers.len()]);
        to.widen(first, &mut targets[..answers.len()]);
        for (at, answer) in answers.iter_mut().enumerate() {
            let [from, to] = [sources[at], targets[at]].map(|[row, col]| Square::new(row, col));
            let Ok(cost) = table.distance(from, to) else { return first + at };
            *answer = cost.map_or(-1.0, Cost::to_f64);
        }
    }
    answers.len()
}

/// Answers the queries from `first` on with their moves. `T` must hold any distance on the board.
pub fn by_solver<T: TryFrom<i64>>(
    solver: &mut Solver,
    problem: &Problem,
    ends: &[Pairs; 2],
    first: usize,
    answers: &mut [T],
) -> Result<()> {
    one_by_one(ends, first, answers, |ends| {
        let found = problem.distance(solver, ends)?;
        let moves = found.distance().map_or(Some(-1), |moves| i64::try_from(moves).ok());
        let moves = moves.and_then(|moves| T::try_from(moves).ok());
        Ok((moves.expect("the type was chosen to hold any distance"), found.method()))
    })
}

/// Answers the queries from `first` on with their costs.
pub fn by_cost_solver(
    solver: &mut Solver,
    problem: &Problem,
    ends: &[Pairs; 2],
    first: usize,
    answers: &mut [f64],
) -> Result<()> {
    one_by_one(ends, first, answers, |ends| {
        let found = problem.cost(solver, ends)?;
        Ok((found.distance().map_or(-1.0, Cost::to_f64), found.method()))
    })
}

/// Gives each query's next square, or its source if it has none.
pub fn next_steps(
    solver: &mut Solver,
    call: &Call,
    ends: &[Pairs; 2],
    steps: &mut [[i64; 2]],
) -> Result<()> {
    one_by_one(ends, 0, steps, |ends @ [from, _]| {
        let (step, method) = match call.baked_step(ends) {
            Some(step) => (step?, Method::Table),
            None => {
                let route = call.problem.route(solver, ends)?;
                (route.squares().and_then(|path| path.get(1).copied()), route.answer().method())
            }
        };
        let Square { row, col } = step.unwrap_or(from);
        Ok(([row, col], method))
    })
}

/// Names the query in an error, and lets Ctrl-C stop it.
fn one_by_one<T>(
    [from, to]: &[Pairs; 2],
    first: usize,
    answers: &mut [T],
    mut ask: impl FnMut([Square; 2]) -> Result<(T, Method)>,
) -> Result<()> {
    for (index, answer) in answers.iter_mut().enumerate().skip(first) {
        let mut solve = || ask([from.square(index)?, to.square(index)?]);
        let method;
        (*answer, method) = solve().map_err(|error| error.at(format_args!("query {index}")))?;
        if (method == Method::Search || index.is_multiple_of(CHUNK)) && is_interrupted() {
            return Err(Error::input("interrupted"));
        }
    }
    Ok(())
}

/// The indices of the queries that have an end on a wall. Only unreachable ones are looked at.
pub fn on_walls<T: Copy + Default + PartialOrd>(
    problem: &Problem,
    ends: &[Pairs; 2],
    answers: &[T],
) -> impl Iterator<Item = usize> {
    let answers = if problem.map.wall_count() == 0 { &[] } else { answers };
    let is_unreachable = |answer: T| answer < T::default();
    // With no early exit, a chunk takes a few vector operations.
    let has_unreachable =
        move |chunk: &[T]| chunk.iter().fold(false, |any, &answer| any | is_unreachable(answer));
    let chunks = (0..).step_by(CHUNK).zip(answers.chunks(CHUNK));
    let suspects = chunks.filter(move |(_, chunk)| has_unreachable(chunk));
    suspects
        .flat_map(|(first, chunk)| first..first + chunk.len())
        .filter(move |&index| is_unreachable(answers[index]) && is_on_wall(problem, ends, index))
}

/// Whether the query with this index has an end on a wall.
pub fn is_on_wall(problem: &Problem, ends: &[Pairs; 2], index: usize) -> bool {
    ends.iter().any(|end| end.square(index).is_ok_and(|at| problem.map.is_blocked(at)))
}
