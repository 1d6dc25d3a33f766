use hoptable::build::{Origin, array};
use hoptable::{Board, Map};

fn main() -> hoptable::Result<()> {
    array("KNIGHT", "knight", &Map::new(Board::square(8)?), Origin::A1)?;
    array("MAZE", "wazir", &"...\n##.\n...".parse()?, Origin::TopLeft)
}
