//! The page's choice of colors as a [`Theme`].

use tilewalk::render::{Color, Theme};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A theme, and the colors that replace its own, as 0xRRGGBB.
    #[wasm_bindgen(typescript_type = "{ isDark: boolean }")]
    pub type Palette;

    #[wasm_bindgen(method, getter = isDark)]
    pub(super) fn is_dark(this: &Palette) -> bool;
    #[wasm_bindgen(method, getter)]
    fn paper(this: &Palette) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn empty(this: &Palette) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn occupied(this: &Palette) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn path(this: &Palette) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn highlight(this: &Palette) -> Option<u32>;
}

impl Palette {
    pub(super) fn over(&self, mut theme: Theme) -> Theme {
        for (color, chosen) in [
            (&mut theme.background, self.paper()),
            (&mut theme.empty, self.empty()),
            (&mut theme.occupied, self.occupied()),
            (&mut theme.path, self.path()),
            (&mut theme.accent, self.highlight()),
        ] {
            if let Some([_, red, green, blue]) = chosen.map(u32::to_be_bytes) {
                *color = Color([red, green, blue]);
            }
        }
        theme
    }
}
