//! What a picture file is drawn with.

use tilewalk_base::runtime::Runtime;

use crate::render::theme::Theme;

/// Writes scenes as SVG, PNG and GIF, with a caption and a legend. Needs the `images` feature.
///
/// A picture that would pass the memory limit is refused before it is allocated.
///
/// ```
/// use tilewalk::render::{Figure, Scene, Theme};
/// use tilewalk::{Route, Runtime};
///
/// let route = Route::read("ne,ne,s,s", &Default::default())?;
/// let scene = Scene::walk(&route, u64::MAX, &Runtime::new())?;
/// let mut png = Vec::new();
/// Figure::new().theme(Theme::DARK).write_png(&scene, "There and aside", &mut png)?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) theme: Theme,
    pub(super) size: Size,
    pub(crate) is_bare: bool,
    pub(crate) fps: Option<f64>,
    pub(crate) runtime: Runtime,
}

/// What sets the size of a picture.
#[derive(Clone, Copy, Debug)]
pub(super) enum Size {
    Suitable,
    Width(u32),
    Cell(u32),
}
