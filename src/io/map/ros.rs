//! A ROS map: YAML that names an image, and says which of its shades are free.
//!
//! The rules are those of `map_io.cpp` in nav2's map server. Row 0 stays the image's top row.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use yaml_rust2::parser::{Event, Parser};

use super::file::MapFile;
use super::grid::{GreyImage, Grid, Levels};
use super::image;
use crate::error::{Error, Result, quoted};
use crate::io::decode::decode;

/// A description is a few lines. A longer file is some other kind of map.
const LONGEST_YAML: u64 = 1 << 16;

/// The values of ROS's `OccupancyGrid`, as unsigned bytes.
const FREE: u16 = 0;
const OCCUPIED: u16 = 100;
const UNKNOWN: u16 = 255;

impl MapFile {
    /// Reads a ROS map, if the path is that of its YAML.
    pub fn from_ros(path: &Path) -> Result<Option<Self>> {
        let read = || Description::of(path)?.map(|it| it.occupancy(path)).transpose();
        let image = read().map_err(|error| error.at(path.display()))?;
        let name = Some(path.display().to_string());
        Ok(image.map(|image| Self { grid: Grid::Pixels(image), name }))
    }
}

/// The image that the file names, if it is a ROS map's YAML.
pub(crate) fn image_of(path: &Path) -> Option<PathBuf> {
    Description::of(path).ok()??.image(path).ok()
}

/// The top-level keys that have a scalar, with its text.
struct Description(HashMap<String, String>);

impl Description {
    /// A file that cannot be read is left for the other readers to report.
    fn of(path: &Path) -> Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if !(extension == "yaml" || extension == "yml") || !path.is_file() {
            return Ok(None);
        }
        let Ok(Ok(input)) = File::open(path).map(decode) else { return Ok(None) };
        let mut bytes = Vec::new();
        input.take(LONGEST_YAML).read_to_end(&mut bytes).map_err(super::unreadable)?;
        let text = String::from_utf8_lossy(&bytes);
        if bytes.len() as u64 == LONGEST_YAML || !text.contains("image") {
            return Ok(None);
        }
        Ok(Some(Self::parse(&text)?).filter(|it| it.0.contains_key("image")))
    }

    /// It takes the parser's events, since a tree would expand aliases without bound.
    fn parse(text: &str) -> Result<Self> {
        let (mut parser, mut depth) = (Parser::new_from_str(text), 0);
        let mut keys_and_values = Vec::new();
        loop {
            let damaged = |cause| Error::input(format!("the YAML is damaged: {cause}"));
            match parser.next_token().map_err(damaged)?.0 {
                Event::DocumentEnd | Event::StreamEnd => break,
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => {
                    depth -= 1;
                    keys_and_values.extend((depth == 1).then(String::new));
                }
                Event::Scalar(text, ..) if depth == 1 => keys_and_values.push(text),
                Event::Alias(_) if depth == 1 => keys_and_values.push(String::new()),
                _ => {}
            }
        }
        let mut entries = HashMap::new();
        for [key, value] in keys_and_values.as_chunks::<2>().0 {
            if entries.insert(key.clone(), value.clone()).is_some() {
                return Err(Error::input(format!("the YAML gives {} twice", quoted(key))));
            }
        }
        Ok(Self(entries))
    }

    fn get<T>(&self, key: &str, expected: &str, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = self.0.get(key);
        text.and_then(|text| read(text)).ok_or_else(|| {
            let found = text.map_or("is missing".into(), |text| format!("is {}", quoted(text)));
            Error::input(format!("a ROS map's {key} must be {expected}, but {found}"))
        })
    }

    fn image(&self, yaml: &Path) -> Result<PathBuf> {
        let folder = yaml.parent().unwrap_or(yaml);
        self.get("image", "a file's name", |name| (!name.is_empty()).then(|| folder.join(name)))
    }

    fn occupancy(&self, yaml: &Path) -> Result<GreyImage> {
        let (rule, path) = (Rule::new(self)?, self.image(yaml)?);
        let mut transparent = Vec::new();
        let file = File::open(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        let read = image::read_noting(file, |row, col| {
            transparent.push((row, col));
            Ok(())
        });
        let mut image = read.map_err(|error| error.at(path.display()))?;
        for level in &mut image.levels {
            *level = rule.occupancy(f32::from(*level) / f32::from(image.white));
        }
        if rule.mode != Mode::Raw {
            for (row, col) in transparent {
                image.levels[row * image.cols + col] = UNKNOWN;
            }
        }
        Ok(GreyImage { open: Some(FREE), kind: Levels::Occupancy, ..image })
    }
}

#[derive(PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a shade becomes an occupancy. It is in `f32`, so that it meets a threshold as in nav2.
struct Rule {
    mode: Mode,
    negate: bool,
    free: f32,
    occupied: f32,
}

impl Rule {
    fn new(yaml: &Description) -> Result<Self> {
        let mode = |text: &str| match &*text.to_lowercase() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        };
        let flag = |text: &str| match &*text.to_lowercase() {
            "true" | "yes" | "y" | "on" => Some(true),
            "false" | "no" | "n" | "off" => Some(false),
            number => number.parse().ok().map(|number: i32| number != 0),
        };
        let share = |text: &str| text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        let rule = Self {
            mode: if yaml.0.contains_key("mode") {
                yaml.get("mode", "trinary, scale or raw", mode)?
            } else {
                Mode::Trinary
            },
            negate: yaml.get("negate", "0 or 1", flag)?,
            free: yaml.get("free_thresh", "from 0 to 1", share)?,
            occupied: yaml.get("occupied_thresh", "from 0 to 1", share)?,
        };
        // Releases of nav2 disagree on a shade that is both free and occupied.
        if rule.mode != Mode::Raw && rule.free > rule.occupied {
            return Err(Error::input("a ROS map's free_thresh must not exceed occupied_thresh"));
        }
        Ok(rule)
    }

    /// The shade runs from 0 for black to 1 for white.
    fn occupancy(&self, shade: f32) -> u16 {
        let share = if self.negate { shade } else { 1.0 - shade };
        match self.mode {
            Mode::Raw => match (shade * 255.0).round() as u16 {
                percent @ FREE..=OCCUPIED => percent,
                _ => UNKNOWN,
            },
            _ if share <= self.free => FREE,
            _ if share >= self.occupied => OCCUPIED,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => {
                ((share - self.free) / (self.occupied - self.free) * 100.0).round() as u16
            }
        }
    }
}
