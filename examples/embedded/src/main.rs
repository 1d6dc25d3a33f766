//! Two uses of embedded tables: a chess engine's evaluation, and a planner for many robots.

#[cfg(feature = "level")]
mod aisle;
mod chess;
mod pibt;
mod planner;

use std::error::Error;

use hoptable::Square;

fn main() -> Result<(), Box<dyn Error>> {
    let tropism = chess::Tropism::new(hoptable::include_tables!("chess"))?;
    let position = "r1bq1rk1/ppp2ppp/2n5/3p2NQ/3P4/3B4/PPP2PPP/R3K2R w KQ - 0 1".parse()?;
    let (score, potential) = (tropism.score(&position)?, tropism.potential(&position)?);
    println!("king tropism: {score:+} centipawns for White, {potential:+} with nothing in the way");

    let tables = hoptable::include_tables!("warehouse");
    let warehouse = tables.baked().ok_or("the map is not baked")?;
    let robots: Vec<_> = (0..20).map(|row| Square::new(row, 0)).collect();
    let tasks: Vec<_> = (0..20).map(|task| Square::new(4 + task % 7 * 3, 48 - 2 * task)).collect();
    let goals = planner::assign(&warehouse, &robots, &tasks)?;
    let ticks = planner::plan(&warehouse, &robots, &goals)?.len() - 1;
    println!("{} robots reach their tasks in {ticks} ticks", robots.len());

    #[cfg(feature = "level")]
    {
        let ticks = aisle::plan(tables, &robots, &goals, (&aisle::third_in_row(4), 10))?.len() - 1;
        println!("they take {ticks} ticks if an aisle closes after 10");
    }
    Ok(())
}

#[test]
fn the_dock_has_the_walls_that_its_legend_lists() {
    let dock = hoptable::include_tables!("dock").baked().unwrap();
    assert_eq!(dock.distance((0, 0), (2, 0)).unwrap(), Some(8));
}
