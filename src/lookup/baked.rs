//! A baked map, read in place.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::labels::NO_PATH;
use super::labels::kernels::Kernels;
use super::labels::pairs::BATCH;
use super::slices::{answer_each, check_lengths};
use super::storage::Storage;
use crate::error::Result;
use crate::format::baked::{BakedLayout, Node, RUN, bits_at};
use crate::format::container::Section;
use crate::model::board::{Board, OffBoard};
use crate::model::map::Map;
use crate::model::moves::step_toward;
use crate::model::piece::Piece;
use crate::model::square::Square;

/// One piece's distances on one map with fixed walls, from [`Tables::baked`](crate::Tables::baked).
///
/// A query cannot search, allocate, lock or panic. The handle keeps its table alive, is cheap to
/// clone, and may be shared between threads.
#[derive(Clone)]
pub struct Baked(Arc<BakedFile>);

struct BakedFile {
    file: Arc<Storage>,
    layout: BakedLayout,
    kernels: Kernels,
    map: OnceLock<Arc<Map>>,
}

/// What a square's record holds for one node.
pub(crate) struct Entry<'a> {
    pub base: u32,
    pub pattern: &'a [u8],
    /// The node that the square is under next, and where its entry for that one starts.
    pub child: Option<u32>,
    pub next_bit: usize,
}

impl Baked {
    /// Validates a section of a file.
    pub(super) fn read(file: &Arc<Storage>, section: &Section) -> Result<Self> {
        let (file, layout) = (Arc::clone(file), BakedLayout::read(file, section)?);
        let kernels = Kernels::new(layout.weighting.unwrap_or_default());
        Ok(Self(Arc::new(BakedFile { file, layout, kernels, map: OnceLock::new() })))
    }

    /// The least number of moves, or `None` if either square is a wall or there is no path.
    #[inline]
    pub fn distance(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<u32>, OffBoard> {
        let (from, to) = (from.into(), to.into());
        self.board().check(from)?;
        self.board().check(to)?;
        Ok(self.between(from, to))
    }

    /// Answers a slice of queries, as [`Lookup::distances`](crate::Lookup::distances) does.
    pub fn distances(&self, queries: &[[u32; 4]], answers: &mut [i32]) -> Result<()> {
        check_lengths(queries, answers)?;
        let mut done = 0;
        if !self.is_dense() {
            let mut pairs = [[Square::new(0, 0); 2]; BATCH];
            for (queries, answers) in queries.chunks(BATCH).zip(answers.chunks_mut(BATCH)) {
                let pairs = &mut pairs[..queries.len()];
                for (pair, &[a, b, c, d]) in pairs.iter_mut().zip(queries) {
                    *pair = [(a, b).into(), (c, d).into()];
                }
                // The loop below then names the square.
                if !pairs.as_flattened().iter().all(|&square| self.board().contains(square)) {
                    break;
                }
                for (answer, sum) in answers.iter_mut().zip((self.kernels().batch)(self, pairs)) {
                    *answer = i32::try_from(sum).unwrap_or(-1);
                }
                done += queries.len();
            }
        }
        answer_each(queries, answers, done, |from, to| self.distance(from, to))
    }

    /// The square after `from` on a shortest path, or `None` if there is no path or `from` is `to`.
    pub fn next_step(
        &self,
        from: impl Into<Square>,
        to: impl Into<Square>,
    ) -> Result<Option<Square>, OffBoard> {
        let (from, to) = (from.into(), to.into());
        let Some(left) = self.distance(from, to)?.and_then(|moves| moves.checked_sub(1)) else {
            return Ok(None);
        };
        let open = |at| self.board().contains(at) && self.number(at).is_some();
        Ok(step_toward(self.piece().moves(), (from, to), open, |at| {
            self.between(at, to) == Some(left)
        }))
    }

    /// The piece that it was baked for.
    pub fn piece(&self) -> &Piece {
        &self.0.layout.piece
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> Board {
        self.0.layout.board
    }

    /// The board with its walls. A [`Solver`](crate::Solver) that has these tables answers from
    /// them on this map and its clones, and uses them as a guide once more walls are set. Clearing
    /// a baked wall ends that for good: the solver then searches.
    pub fn map(&self) -> Map {
        Map::based_on(self.0.map.get_or_init(|| {
            let (sizes, mut map) = (self.0.layout.sizes, Map::new(self.board()));
            for row in 0..sizes.rows {
                for square in (0..sizes.cols).map(|col| Square::from((row, col))) {
                    if self.number(square).is_none() {
                        map.block(square).expect("the square is on the board");
                    }
                }
            }
            Arc::new(map)
        }))
    }

    /// Whether it holds each pair's distance, as a small map does, rather than labels.
    #[doc(hidden)]
    #[inline]
    pub fn is_dense(&self) -> bool {
        self.0.layout.sizes.dense_width != 0
    }

    /// How many squares have no wall.
    pub fn open_squares(&self) -> usize {
        self.0.layout.sizes.open as usize
    }

    /// How many walls a map has beyond the baked ones, if it came from [`Baked::map`] and has those.
    pub(crate) fn extra_walls(&self, map: &Map) -> Option<usize> {
        map.walls_beyond(self.0.map.get()?)
    }

    /// The whole file, and where its arrays lie.
    #[inline(always)]
    pub(super) fn parts(&self) -> (&[u8], &BakedLayout) {
        (&self.0.file, &self.0.layout)
    }

    /// A square's place among the open ones.
    #[inline(always)]
    pub(crate) fn number(&self, square: Square) -> Option<usize> {
        let BakedFile { file, layout, .. } = &*self.0;
        let at = square.row as usize * layout.sizes.cols as usize + square.col as usize;
        let run = u64::from_le_bytes(*file[layout.squares.clone()].as_chunks().0.get(at / RUN)?);
        let up_to_it = (run as u32) << (RUN - 1 - at % RUN);
        (up_to_it >> (RUN - 1) == 1)
            .then(|| (run >> RUN) as usize + up_to_it.count_ones() as usize - 1)
    }

    fn record_bits(&self, number: usize, bit: usize) -> Option<u64> {
        let BakedFile { file, layout, .. } = &*self.0;
        bits_at(&file[layout.records.clone()][number * layout.sizes.record_bytes as usize..], bit)
    }

    #[inline(always)]
    pub(crate) fn root_bits(&self) -> usize {
        self.0.layout.sizes.root_bits.into()
    }

    /// The first node of the open square with this number.
    pub(crate) fn root(&self, number: usize) -> Option<u32> {
        Some((self.record_bits(number, 0)? & !(u64::MAX << self.root_bits())) as u32)
    }

    /// The entry for a node that starts at this bit of a record, unless it points outside the file.
    pub(crate) fn entry(&self, number: usize, node: u32, bit: usize) -> Option<Entry<'_>> {
        let BakedFile { file, layout, .. } = &*self.0;
        let node = Node::read(file[layout.nodes.clone()].as_chunks().0.get(node as usize)?);
        let [base, pattern, child] = node.fields(self.record_bits(number, bit)?);
        Some(Entry {
            base: base as u32,
            pattern: &node.pattern(&file[layout.patterns.clone()], pattern)?[..node.hubs.into()],
            child: (child < node.children.into()).then(|| node.first_child + child as u32),
            next_bit: bit + node.entry_bits(),
        })
    }

    #[inline(always)]
    pub(super) fn kernels(&self) -> &Kernels {
        &self.0.kernels
    }

    /// The distance between squares that are on the board.
    #[inline]
    pub(crate) fn between(&self, from: Square, to: Square) -> Option<u32> {
        if self.is_dense() {
            return self.dense_between(from, to);
        }
        self.least_sum(from, to)?.try_into().ok()
    }

    /// The least sum of the labels of squares that are on the board.
    #[inline]
    pub(super) fn least_sum(&self, from: Square, to: Square) -> Option<u64> {
        Some((self.kernels().pair)(self, &[from, to])).filter(|&sum| sum < NO_PATH)
    }

    fn dense_between(&self, from: Square, to: Square) -> Option<u32> {
        let (from, to) = (self.number(from)?, self.number(to)?);
        let (file, layout) = self.parts();
        let (records, stride) = (&file[layout.records.clone()], layout.sizes.record_bytes as usize);
        let width = usize::from(layout.sizes.dense_width);
        let none = !(u64::MAX << (8 * width));
        let moves = bits_at(&records[from * stride + to * width..], 0)? & none;
        (moves != none).then_some(moves as u32)
    }
}

impl fmt::Display for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on one baked {} map", self.piece(), self.board())
    }
}

impl fmt::Debug for Baked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Baked({self})")
    }
}
