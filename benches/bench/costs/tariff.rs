//! Three kinds of cost on any map, each in our form and as the plain graph that a peer is given.

use fastrand::Rng;
use hoptable::{Cost, Costs, Piece};

use crate::maps::{Ground, KING, Point, WAZIR};

/// The weights of a straight and a diagonal step, whose ratio is within 4e-10 of √2.
const ROOT_TWO: (u32, u32) = (33_461, 47_321);
const AGAINST_THE_LANE: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The king that cuts no corners, whose diagonals cost √2.
    Sqrt2,
    /// The wazir, on squares that cost from 1 to 9.
    Random,
    /// The wazir. Even rows run right and even columns down, and odd ones the other way.
    Lanes,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Sqrt2, Self::Random, Self::Lanes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sqrt2 => "sqrt2",
            Self::Random => "random",
            Self::Lanes => "lanes",
        }
    }
}

/// One kind of cost on one map.
pub struct Tariff {
    pub piece: Piece,
    pub costs: Costs,
    pub graph: Graph,
}

impl Tariff {
    pub fn new(kind: Kind, ground: &Ground) -> Self {
        let (board, (rows, cols)) = (ground.map.board(), ground.extent);
        let (piece, costs, graph) = match kind {
            Kind::Sqrt2 => {
                let graph = Graph::new(ground, &KING, ROOT_TWO, |_, _| 1);
                ("king-no-corners", Costs::new().diagonal_sqrt2(), graph)
            }
            Kind::Random => {
                let mut rng = Rng::with_seed(3);
                let values: Vec<_> = (0..rows * cols).map(|_| rng.u32(1..=9)).collect();
                let graph = Graph::new(ground, &WAZIR, (1, 2), |(row, col), step| {
                    values[((row + step.0) * cols + col + step.1) as usize]
                });
                ("wazir", Costs::entering(board, &values).unwrap(), graph)
            }
            Kind::Lanes => {
                let values: Vec<_> = (0..rows * cols)
                    .flat_map(|at| WAZIR.map(|step| lane_cost((at / cols, at % cols), step)))
                    .collect();
                let costs = Costs::leaving(board, WAZIR.len(), &values).unwrap();
                ("wazir", costs, Graph::new(ground, &WAZIR, (1, 2), lane_cost))
            }
        };
        Self { piece: piece.parse().unwrap(), costs, graph }
    }
}

fn lane_cost((row, col): Point, (down, right): Point) -> u32 {
    let (lane, forward) = if down == 0 { (row, right > 0) } else { (col, down > 0) };
    if (lane % 2 == 0) == forward { 1 } else { AGAINST_THE_LANE }
}

/// The legal moves in flat arrays, worked out beforehand. Nodes are the map's cell numbers.
pub struct Graph {
    pub cells: Vec<Point>,
    /// Where each node's edges start, and then where the last one's end.
    starts: Vec<u32>,
    /// The node that each edge leads to, and its weight.
    edges: Vec<(u32, u32)>,
    /// The least weights of going one square straight, and one square diagonally.
    straight: u32,
    diagonal: u32,
}

impl Graph {
    /// `units` gives the cost of a step from a square, which is 1 or more.
    pub fn new(
        ground: &Ground,
        steps: &[Point],
        (straight, diagonal): (u32, u32),
        units: impl Fn(Point, Point) -> u32,
    ) -> Self {
        let (cells, (rows, cols)) = (ground.cells.clone(), ground.extent);
        let mut nodes = vec![None; (rows * cols) as usize];
        for (node, &(row, col)) in cells.iter().enumerate() {
            nodes[(row * cols + col) as usize] = Some(node as u32);
        }
        let node_at = |row, col| {
            let is_on_board = (0..rows).contains(&row) && (0..cols).contains(&col);
            if is_on_board { nodes[(row * cols + col) as usize] } else { None }
        };
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for &(row, col) in &cells {
            for &(down, right) in steps {
                let cuts_no_corner =
                    node_at(row + down, col).is_some() && node_at(row, col + right).is_some();
                if cuts_no_corner && let Some(to) = node_at(row + down, col + right) {
                    let factor = if down == 0 || right == 0 { straight } else { diagonal };
                    edges.push((to, factor * units((row, col), (down, right))));
                }
            }
            starts.push(edges.len() as u32);
        }
        Self { cells, starts, edges, straight, diagonal }
    }

    pub fn edges_from(&self, node: u32) -> &[(u32, u32)] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The least weight between two nodes on an empty board where every square costs 1.
    pub fn bound(&self, from: u32, to: u32) -> u32 {
        let (from, to) = (self.cells[from as usize], self.cells[to as usize]);
        let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        rows.min(cols) * self.diagonal + rows.abs_diff(cols) * self.straight
    }

    /// Whether our answer is a peer's total weight, but for the peer's rounding of √2.
    pub fn agrees(&self, ours: Option<Cost>, weight: Option<u64>) -> bool {
        match (ours.map(Cost::to_f64), weight) {
            (Some(ours), Some(weight)) => {
                (weight as f64 / f64::from(self.straight) - ours).abs() <= 1e-9 * ours
            }
            (ours, weight) => ours.is_none() && weight.is_none(),
        }
    }
}
