fn main() -> hoptable::Result<()> {
    hoptable::build::pieces("chess", &["king", "queen", "rook", "bishop", "knight"], 8)?;
    hoptable::build::map("warehouse", "wazir", "maps/warehouse.txt")
}
