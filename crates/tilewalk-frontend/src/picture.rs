//! The options of a request that say how to draw.

use tilewalk::render::{Figure, Theme};
use tilewalk::{Error, Result, Runtime};
use tilewalk_view::playback::{FileFormat, Picture};

use crate::request::{Request, With, narrow, parse};

impl Request {
    /// How to draw files of these formats. Refuses an option that none of them has.
    pub fn picture(&self, formats: &[FileFormat], runtime: &Runtime) -> Result<Picture> {
        let has = |test: fn(FileFormat) -> bool| formats.iter().copied().any(test);
        let (is_bare, is_loop) = (self.bare == Some(true), self.r#loop == Some(true));
        let drawing = ("a picture", has(|it| it.is_picture() || it.is_chart()));
        let of_cells = ("a picture of the cells", has(FileFormat::is_picture));
        let animation = ("an animation (.gif)", has(|it| it == FileFormat::Gif));
        for (name, is_given, (file, is_there)) in [
            ("width", self.width.is_some(), drawing),
            ("theme", self.theme.is_some(), drawing),
            ("view", self.view.is_some(), of_cells),
            ("cell", self.cell.is_some(), of_cells),
            ("bare", is_bare, of_cells),
            ("every", self.every.is_some(), animation),
            ("fps", self.fps.is_some(), animation),
            ("loop", is_loop, animation),
        ] {
            if is_given && !is_there {
                return Err(Error::bad_option(format!(
                    "what is saved is not {file}, so `{name}` has no meaning"
                )));
            }
        }
        if self.width.and(self.cell).is_some() {
            return Err(Error::bad_option("`cell` takes the place of `width`, so give only one"));
        }
        let theme = match self.theme.as_deref() {
            None | Some("light") => Theme::LIGHT,
            Some("dark") => Theme::DARK,
            Some(_) => return Err(Error::bad_option("the theme must be light or dark")),
        };
        let figure = Figure::new()
            .runtime(runtime.clone())
            .theme(theme)
            .bare(is_bare)
            .with(self.width.map(narrow), Figure::width)
            .with(self.cell.map(narrow), Figure::cell)
            .with(self.fps, Figure::fps);
        Ok(Picture {
            figure,
            framing: parse(&self.view)?.unwrap_or_default(),
            every: self.every,
            is_loop,
        })
    }
}
