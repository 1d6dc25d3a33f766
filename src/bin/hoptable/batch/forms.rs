//! The lines that are more than plain numbers.

use hoptable::{Answer, Board, Map, Result, Square};

use super::Batch;
use crate::options::read_piece;
use crate::query::{Request, bad};

/// The most pieces that are kept parsed.
const PIECES: usize = 256;

impl Batch {
    /// Answers a JSON object, a tuple or a scenario; `None` for any other line.
    pub(super) fn structured(&mut self, line: &str) -> Option<Result<Answer>> {
        let code = line.split('#').next()?.trim();
        if code.starts_with('{') {
            let object =
                serde_json::from_str(line).map_err(|cause| bad(format!("bad JSON: {cause}")));
            Some(object.and_then(|object| self.solve(Request::from_json(&object)?)))
        } else if code.contains(['(', '[']) {
            Some(Request::from_tuple(code).and_then(|request| {
                if request.board.is_none() && !self.explicit_board {
                    return Err(bad("a tuple without a side needs --board, such as 8 or infinite"));
                }
                self.solve(request)
            }))
        } else {
            (self.scenario && !code.is_empty()).then(|| self.scenario_line(line))
        }
    }

    fn scenario_line(&mut self, line: &str) -> Result<Answer> {
        let numbers: Vec<u32> =
            line.split_whitespace().rev().skip(1).take(6).flat_map(str::parse).collect();
        let [to_y, to_x, y, x, height, width] = numbers[..] else {
            return Err(bad("a scenario is: bucket, map, width, height, x, y, x, y, length"));
        };
        let (Some(_), Some(map)) = (&self.setting.fixed_map, &self.map) else {
            return Err(bad("a scenario needs --map"));
        };
        if map.board() != Board::new(height.into(), width.into())? {
            return Err(bad(format!(
                "the scenario is for a map of another size: {width} wide and {height} high"
            )));
        }
        let [from, to] = [(y, x), (to_y, to_x)].map(|(y, x)| Square::new(y.into(), x.into()));
        self.setting.solver.distance(&self.setting.piece, map, from, to)
    }

    /// A line's walls are set and then cleared, so that a large map is never copied.
    pub(super) fn solve(&mut self, request: Request) -> Result<Answer> {
        let setting = &mut self.setting;
        let board = request.board.unwrap_or(setting.board);
        let place = |&square| setting.notation.place(square, board);
        let (from, to) = (place(&request.ends[0])?, place(&request.ends[1])?);
        let mut walls: Vec<_> = request.blocked.iter().map(place).collect::<Result<_>>()?;
        let map: &mut Map = match &mut self.map {
            Some(map) if map.board() == board => map,
            stale => stale.insert(setting.map(board)?),
        };
        if let Some(name) = &request.piece
            && !self.pieces.contains_key(name)
        {
            if self.pieces.len() == PIECES {
                self.pieces.clear();
            }
            let piece = read_piece(name)?;
            self.pieces.insert(name.clone(), if self.flip { piece.flipped() } else { piece });
        }
        let piece = request.piece.map_or(&setting.piece, |name| &self.pieces[&name]);
        walls.retain(|&wall| !map.is_blocked(wall));
        walls.iter().try_for_each(|&wall| map.block(wall))?;
        let answer = setting.solver.distance(piece, map, from, to);
        walls.iter().try_for_each(|&wall| map.unblock(wall))?;
        answer
    }
}
