fn main() -> hoptable::Result<()> {
    hoptable::build::pieces("chess", &["king", "queen", "rook", "bishop", "knight"], 8)?;
    // The limit is the board's longer side.
    hoptable::build::pieces("xiangqi", &["rook", "horse", "elephant"], 10)?;
    hoptable::build::pieces("capablanca", &["bishop", "archbishop", "chancellor"], 10)?;
    hoptable::build::map("warehouse", "wazir", "maps/warehouse.txt")?;
    // Numbers do not say which are walls, so this map needs a legend.
    let legend = hoptable::Legend::new().walls("1,2");
    hoptable::build::map_with_legend("dock", "wazir", "maps/dock.csv", &legend)
}
