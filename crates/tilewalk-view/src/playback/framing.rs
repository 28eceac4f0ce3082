//! Which part of the plane a picture or an animation shows.

use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Bounds, Cell};

use super::Playback;
use crate::render::{Extent, Point, Scene, Window};

/// The room around the input in [`Framing::Start`], in cells and as a share of its size.
const START_MARGIN: (f64, f64) = (5.0, 0.125);
/// The room around the bulk of a pattern, likewise.
const BULK_MARGIN: (f64, f64) = (2.0, 0.05);

/// The room around a pattern that is followed, in which the grid is seen to pass.
const FOLLOW_MARGIN: (f64, f64) = (1.0, 0.0);

/// What sets the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Framing {
    /// All cells but a few far ones.
    #[default]
    Bulk,
    /// All cells.
    Fit,
    /// The input, and a margin.
    Start,
    /// All cells, in a view that moves evenly from their first place to their last.
    Follow,
    /// A rectangle of cells.
    Cells(Bounds),
    /// A rectangle of the plane.
    Plane(Extent),
}

impl FromStr for Framing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "fit" => Ok(Self::Fit),
            "start" => Ok(Self::Start),
            "follow" => Ok(Self::Follow),
            _ if text.contains(',') => text.parse().map(Self::Cells),
            _ => Err(Error::bad_option(format!(
                "`{}` is no view: expected fit, start, follow or X,Y,W,H",
                quote(text)
            ))),
        }
    }
}

/// The view of a series of positions.
#[derive(Clone, Copy)]
pub(super) enum Camera {
    /// It holds all cells at every position.
    Steady(Extent),
    /// It leaves some out.
    Window(Window),
    /// It has this extent at the position `first`.
    Moving { extent: Extent, first: u64, velocity: Point },
}

/// A scene as a camera sees it.
pub(super) struct Shot {
    pub(super) scene: Scene,
    pub(super) caption: String,
    pub(super) outside: u128,
}

impl Camera {
    pub(super) fn extent(self) -> Extent {
        match self {
            Self::Steady(extent) | Self::Moving { extent, .. } => extent,
            Self::Window(window) => window.extent,
        }
    }

    /// `scene` shows the present position of `playback`.
    pub(super) fn shoot(self, playback: &Playback, scene: Scene) -> Result<Shot> {
        let (scene, outside) = match self {
            Self::Steady(_) => (scene, 0),
            Self::Window(window) => scene.within(window, playback.job.runtime())?,
            Self::Moving { extent, first, velocity } => (
                scene.focused_on(extent.middle() + velocity * (playback.position() - first) as f64),
                0,
            ),
        };
        let remark = if outside > 0 { format!(" ({outside} outside)") } else { String::new() };
        Ok(Shot { scene, caption: playback.job.caption(&remark), outside })
    }
}

impl Playback {
    /// The same framing, in a form that still holds when the job has left its present position.
    pub fn fixed(&self, framing: Framing) -> Result<Framing> {
        Ok(match framing {
            Framing::Start => Framing::Plane(with_margin(self.job.scene()?.extent(), START_MARGIN)),
            other => other,
        })
    }

    /// The picture of the present position under a [fixed](Self::fixed) framing, and the number of
    /// cells that it leaves out.
    pub fn framed_scene(&self, framing: Framing) -> Result<(Scene, u128)> {
        self.shot(framing).map(|shot| (shot.scene, shot.outside))
    }

    pub(super) fn shot(&self, framing: Framing) -> Result<Shot> {
        let scene = self.scene()?;
        let bulk = if framing == Framing::Bulk { scene.bulk(self.job.runtime())? } else { None };
        let framing = bulk.map_or(framing, |bulk| Framing::Plane(with_margin(bulk, BULK_MARGIN)));
        self.window(framing, &scene).unwrap_or(Camera::Steady(scene.extent())).shoot(self, scene)
    }

    /// Runs a copy through the positions, unless the view is known without that.
    pub(super) fn camera(&self, framing: Framing, positions: &[u64]) -> Result<Camera> {
        let mut scene = self.job.scene()?;
        let start = scene.extent();
        if let Some(camera) = self.window(framing, &scene) {
            return Ok(camera);
        } else if self.job.universe().is_none() {
            return Ok(Camera::Steady(start));
        }
        let (mut copy, mut seen) = (self.try_clone()?, Vec::new());
        for &position in positions {
            copy.advance_to(position)?;
            scene = copy.job.scene()?;
            // An empty scene is nowhere, and must not draw the view to the origin.
            seen.extend((copy.count() > 0).then(|| (position, scene.extent())));
        }
        let (&(first, early), &(last, late)) =
            seen.first().zip(seen.last()).unwrap_or((&(0, start), &(0, start)));
        if framing == Framing::Follow && first < last {
            let velocity = (late.middle() - early.middle()) * ((last - first) as f64).recip();
            let moved_back = seen.iter().map(|&(position, Extent { min, max })| {
                let way = velocity * (position - first) as f64;
                Extent { min: min - way, max: max - way }
            });
            let extent = with_margin(moved_back.fold(early, Extent::union), FOLLOW_MARGIN);
            // A first frame may be empty, so the view starts where the job does.
            let way = velocity * (first - self.position()) as f64;
            let extent = Extent { min: extent.min - way, max: extent.max - way };
            return Ok(Camera::Moving { extent, first: self.position(), velocity });
        } else if let (Framing::Bulk, Some(bulk)) = (framing, scene.bulk(self.job.runtime())?) {
            let start = self.job.scene()?.bulk(self.job.runtime())?.unwrap_or(early);
            let extent = with_margin(bulk.union(start), BULK_MARGIN);
            return Ok(Camera::Window(Window::of_extent(scene.tiling(), extent)));
        }
        Ok(Camera::Steady(seen.iter().map(|&(_, extent)| extent).fold(early, Extent::union)))
    }

    pub(super) fn window(&self, framing: Framing, scene: &Scene) -> Option<Camera> {
        Some(Camera::Window(match framing {
            Framing::Plane(extent) => Window::of_extent(scene.tiling(), extent),
            Framing::Cells(bounds) => {
                let Cell { x, y } = bounds.first() + self.job.origin();
                Window::of_cells(scene.tiling(), Bounds { x, y, ..bounds })
            }
            _ => return None,
        }))
    }
}

/// An extent that is grown to whole cells, which keeps the edges of squares on those of pixels.
fn with_margin(extent: Extent, (cells, share): (f64, f64)) -> Extent {
    // Less than this is the rounding of a sum.
    let margin = cells + (share * extent.size().x.max(extent.size().y)).floor() - 1e-6;
    let Extent { min, max } = extent.grown(Point::new(margin, margin));
    Extent {
        min: Point::new(min.x.floor(), min.y.floor()),
        max: Point::new(max.x.ceil(), max.y.ceil()),
    }
}
