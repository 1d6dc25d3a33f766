//! Distances for firmware. Only the build script uses hoptable: what it leaves is plain arrays.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/KNIGHT.rs"));
include!(concat!(env!("OUT_DIR"), "/MAZE.rs"));

/// The arrays serve at compile time too. Squares run from a1 = 0 to h8 = 63.
pub const CORNER_TO_CORNER: i8 = KNIGHT[0][63];

/// The square that a robot in the maze should move to, or `None` if it has arrived or has no way.
/// Squares run from 0 at the top left, row by row.
pub fn next_square(from: usize, goal: usize) -> Option<usize> {
    (0..MAZE.len()).find(|&next| MAZE[from][next] == 1 && MAZE[next][goal] == MAZE[from][goal] - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_knight_is_slow_to_leave_a_corner() {
        let [a1, b2, c2] = [0, 9, 10];
        assert_eq!((CORNER_TO_CORNER, KNIGHT[a1][b2], KNIGHT[a1][c2]), (6, 4, 1));
    }

    #[test]
    fn the_robot_goes_round_the_wall_and_never_into_it() {
        let route = core::iter::successors(Some(0), |&at| next_square(at, 6));
        assert!(route.eq([0, 1, 2, 5, 8, 7, 6]));
        assert_eq!((MAZE[0][3], next_square(0, 3)), (-1, None));
    }
}
