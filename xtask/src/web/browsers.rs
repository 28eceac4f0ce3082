//! Finds or installs the browsers that the widgets are tested in.

use std::env;
use std::ffi::OsString;

use anyhow::{Context, Result};

use crate::shell::find;
use crate::tools::ensure_program;

struct Browser {
    /// The variable that gives the tests its program. One that is set already is kept.
    variable: &'static str,
    /// The names of that program, with Debian's first.
    programs: &'static [&'static str],
    packages: &'static str,
}

const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    programs: &["chromium", "chromium-browser", "google-chrome"],
    packages: "chromium",
};
const FIREFOX: Browser =
    Browser { variable: "FIREFOX", programs: &["firefox-esr", "firefox"], packages: "firefox-esr" };
const WEBKIT: Browser = Browser {
    variable: "WEBKIT_DRIVER",
    programs: &["WebKitWebDriver"],
    packages: "webkit2gtk-driver",
};

/// The variables that name the browsers. Only Chromium must be there.
pub(super) fn prepare() -> Result<Vec<(&'static str, OsString)>> {
    let mut variables = vec![CHROMIUM.locate()?];
    let webkit = ensure_program("xvfb-run", "xvfb xauth").and_then(|()| WEBKIT.locate());
    for (name, found) in [("Firefox", FIREFOX.locate()), ("WebKit", webkit)] {
        match found {
            Ok(variable) => variables.push(variable),
            // Where `CI` is set, the test that needs it fails instead.
            Err(missing) => eprintln!("warning: the test in {name} will be SKIPPED: {missing:#}"),
        }
    }
    Ok(variables)
}

impl Browser {
    fn locate(&self) -> Result<(&'static str, OsString)> {
        let on_path = || self.programs.iter().find_map(|name| find(name)).map(OsString::from);
        let program = match env::var_os(self.variable).or_else(on_path) {
            Some(program) => program,
            None => {
                ensure_program(self.programs[0], self.packages)?;
                on_path().context("the browser is not on the PATH")?
            }
        };
        Ok((self.variable, program))
    }
}
