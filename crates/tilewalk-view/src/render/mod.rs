//! Pictures of walks, floors, patterns and peels.
//!
//! A [`Scene`] says what there is to see, a [`View`] which part of it and how large, and a
//! [`Theme`] in which colors. The view that draws also picks, so a click finds the cell that was
//! drawn there. With the `images` feature, `Figure` writes SVG, PNG and GIF files.
//!
//! ```
//! use tilewalk::render::{Point, Scene, Theme, View};
//! use tilewalk::{Cell, Peeling, Runtime};
//!
//! let peeling = Peeling::read("@@@\n@@@\n@@@\n", &Default::default())?;
//! let scene = Scene::peel_map(&peeling, &Runtime::new())?;
//! let view = View::fit(scene.tiling(), scene.extent(), 300.0, 200.0);
//!
//! let mut rgba = Vec::new();
//! scene.draw(&view, &Theme::LIGHT, &mut rgba);
//! assert_eq!(rgba.len(), 300 * 200 * 4);
//! assert_eq!(view.cell_at(Point::new(150.0, 100.0)), Cell::new(1, 1));
//! assert_eq!(scene.legend(&Theme::LIGHT)[0].label, "round 1");
//! # Ok::<(), tilewalk::Error>(())
//! ```

mod color;
#[cfg(feature = "images")]
mod figure;
mod geometry;
mod mark;
mod overlay;
mod packed_color;
mod raster;
pub(crate) mod scene;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;

pub use color::Color;
#[cfg(feature = "images")]
pub use figure::Figure;
#[cfg(feature = "images")]
pub(crate) use figure::{Chart, Span};
pub use geometry::{Extent, Point, Tiling};
pub use mark::Mark;
#[cfg(feature = "images")]
pub(crate) use scene::Window;
pub use scene::{LegendEntry, Scene};
pub use theme::Theme;
pub use view::View;
