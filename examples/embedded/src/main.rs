//! Two uses of embedded tables: a chess engine's evaluation, and a planner for many robots.

mod chess;
mod planner;

use std::error::Error;

use hoptable::Square;

fn main() -> Result<(), Box<dyn Error>> {
    let tropism = chess::Tropism::new(hoptable::include_tables!("chess"))?;
    let position = "r1bq1rk1/ppp2ppp/2n5/3p2NQ/3P4/3B4/PPP2PPP/R3K2R";
    println!("king tropism: {:+} centipawns for White", tropism.score(position)?);

    let warehouse = hoptable::include_tables!("warehouse").baked().ok_or("the map is not baked")?;
    let jobs: Vec<(Square, Square)> =
        (0..20).map(|robot| (Square::new(robot, 0), Square::new(25 - robot, 49))).collect();
    let plans = planner::plan(&warehouse, &jobs).ok_or("some robot has no plan")?;
    let ticks = plans.iter().map(|plan| plan.len() - 1).max().unwrap_or(0);
    println!("{} robots cross the warehouse in {ticks} ticks", plans.len());
    Ok(())
}

#[test]
fn the_dock_has_the_walls_that_its_legend_lists() {
    let dock = hoptable::include_tables!("dock").baked().unwrap();
    assert_eq!(dock.distance((0, 0), (2, 0)).unwrap(), Some(8));
}
