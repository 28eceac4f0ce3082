//! The formats in which a job can be saved, and the extensions that name them.

use std::path::Path;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result};
use tilewalk_core::format::PatternFormat;
use tilewalk_core::jobs::PeelDetail;

/// The jobs that can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say all")]
pub enum JobKind {
    Walk,
    Flip,
    Peel,
    Evolve,
}

impl FromStr for JobKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "walk" => Ok(Self::Walk),
            "flip" => Ok(Self::Flip),
            "peel" => Ok(Self::Peel),
            "evolve" => Ok(Self::Evolve),
            _ => Err(Error::bad_option("there is no such job")),
        }
    }
}

/// A format in which a job can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// A picture of the end.
    Svg,
    /// The same in pixels.
    Png,
    /// An animation from the start to the end.
    Gif,
    /// A row for each position.
    Csv,
    /// A chart of that table.
    SvgChart,
    /// The same in pixels.
    PngChart,
    /// The cells at the end.
    Cells(PatternFormat),
}

const EXTENSIONS: &[(&str, FileFormat)] = &[
    ("svg", FileFormat::Svg),
    ("png", FileFormat::Png),
    ("gif", FileFormat::Gif),
    ("csv", FileFormat::Csv),
    ("rle", FileFormat::Cells(PatternFormat::Rle)),
    ("cells", FileFormat::Cells(PatternFormat::Cells)),
    ("txt", FileFormat::Cells(PatternFormat::Text)),
    ("mc", FileFormat::Cells(PatternFormat::Macrocell)),
];

impl FileFormat {
    /// The format that a file's extension names, in any case. Only a walk has no cells.
    pub fn of(path: &Path, job: JobKind) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let suits = |format: Self| job != JobKind::Walk || !matches!(format, Self::Cells(_));
        let problem = match EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name))
        {
            Some(&(_, format)) if suits(format) => return Ok(format),
            Some(_) => "a walk has no cells to save",
            None => "its extension names no format",
        };
        let suitable = EXTENSIONS.iter().filter(|(_, format)| suits(*format));
        let suitable: Vec<_> = suitable.map(|(name, _)| format!(".{name}")).collect();
        Err(Error::bad_option(format!("{problem}; use one of {}", suitable.join(" "))))
    }

    /// The format of a chart with this name.
    pub fn of_chart(path: &Path) -> Result<Self> {
        match Self::of(path, JobKind::Evolve) {
            Ok(Self::Svg) => Ok(Self::SvgChart),
            Ok(Self::Png) => Ok(Self::PngChart),
            _ => Err(Error::bad_option("a chart is an .svg or a .png")),
        }
    }

    /// Whether it draws the cells.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Gif)
    }

    /// Whether it draws the table.
    pub fn is_chart(self) -> bool {
        matches!(self, Self::SvgChart | Self::PngChart)
    }

    /// What a peel must keep for it.
    pub fn peel_detail(self) -> PeelDetail {
        match self {
            Self::Csv | Self::SvgChart | Self::PngChart => PeelDetail::Counts,
            Self::Cells(_) => PeelDetail::Core,
            Self::Svg | Self::Png | Self::Gif => PeelDetail::Rounds,
        }
    }

    /// Whether it holds only the last position.
    pub fn is_of_the_end(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Cells(_))
    }
}
