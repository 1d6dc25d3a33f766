//! A ROS map's YAML, and images and arrays as maps and costs.

use std::fs;

use crate::program::{Run, feed, run};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs");
const YAML: &str = "image: 'a b.pgm' # beside it\norigin: [0, 0, 0]\nfree_thresh: 0.2\n\
                    occupied_thresh: 0.65\n";
const IMAGE: &str = "P2 6 1 255 255 205 203 100 0 50";

fn across(option: &str, file: &str, legend: &[&str]) -> Run {
    let path = format!("{INPUTS}/{file}");
    run(&[&["distance", "0,0", "0,2", "--piece", "wazir", option, &path], legend].concat())
}

/// Runs a command whose last word is the YAML, in a folder that is not the current one.
fn with_yaml(rest: &str, command: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let (yaml, image) = (folder.path().join("map.yaml"), folder.path().join("a b.pgm"));
    fs::write(&yaml, format!("{YAML}{rest}")).unwrap();
    fs::write(&image, IMAGE).unwrap();
    let words = command.iter().map(|&it| if it == "IMAGE" { image.to_str().unwrap() } else { it });
    let result = run(&Vec::from_iter(words.chain(yaml.to_str())));
    assert_eq!(fs::read_to_string(&image).unwrap(), IMAGE);
    result
}

#[test]
fn images_give_their_samples_and_ros_maps_their_free_squares() {
    for (option, file, answer) in [
        ("--map", "yard-grey-free.yaml", "2"),
        ("--map", "yard-grey-unknown.yaml", "-1"),
        ("--map", "dark.yaml", "4"),
        ("--costs", "costs16.png", "1800"),
        ("--costs", "costs16-small.png", "5"),
        ("--costs", "costs9.pgm", "5"),
    ] {
        assert_eq!(across(option, file, &[]).answer(), answer, "{file}");
    }
    assert_eq!(across("--map", "mask.pgm", &["--walls", "1"]).answer(), "4");
    let thirds: f64 = across("--costs", "thirds.npy", &[]).answer().parse().unwrap();
    assert!((thirds * 0.3 - 1.0).abs() < 1e-6, "{thirds}");
    across("--costs", "costs-indexed.png", &[]).fails(2, "palette");
    across("--costs", "costs.tif", &[]).fails(2, ".npy or ESRI ASCII");
    feed(&["info", "-"], "P2 2 1 9 1 10").fails(2, "over the maximum of 9");
}

#[test]
fn each_mode_gives_the_occupancy_that_nav2_does() {
    for (rest, kinds) in [
        ("negate: 0", "0: 2, open\n255: 2, wall\n100: 2, wall"),
        ("negate: true", "100: 3, wall\n255: 1, wall\n0: 2, open"),
        ("negate: 0\nmode: Scale", "0: 2, open\n1: 1, wall\n91: 1, wall\n100: 2, wall"),
        ("negate: 1\nmode: raw", "255: 3, wall\n100: 1, wall\n0: 1, open\n50: 1, wall"),
    ] {
        assert_eq!(with_yaml(rest, &["info"]).answer().split_once('\n').unwrap().1, kinds);
    }
}

#[test]
fn a_doubtful_ros_map_is_refused_and_its_image_is_kept() {
    with_yaml("", &["info"]).fails(2, "negate must be 0 or 1, but is missing");
    with_yaml("negate: 0\nnegate: 1", &["info"]).fails(2, "twice");
    with_yaml("negate: 0\nmode: fuzzy", &["info"]).fails(2, "trinary, scale or raw");
    with_yaml("negate: [0", &["info"]).fails(2, "damaged");
    with_yaml("negate: 0", &["info", "--open", "250..255"]).fails(2, "leave out the legend");
    let field = ["field", "0,0", "--piece", "wazir", "--format", "csv", "-o", "IMAGE", "--map"];
    with_yaml("negate: 0", &field).fails(2, "would be lost");
    let unnamed = format!("image: {INPUTS}/dark.pgm\nnegate: 1\nfree_thresh: 0.2\n");
    feed(&["info", "-"], unnamed).fails(2, "YAML");
}
