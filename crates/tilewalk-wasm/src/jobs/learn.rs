//! Judges an answer or a solver. Each result also carries its verdict in words.

use serde::Serialize;
use tilewalk::check::Run;
use tilewalk::mistakes::{self, Explanation};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

#[wasm_bindgen]
extern "C" {
    /// A function under test.
    #[wasm_bindgen(typescript_type = "{ solve(input: string): string[] }")]
    pub type Solver;

    /// Returns its answers as text, or throws a string.
    #[wasm_bindgen(method, catch)]
    fn solve(this: &Solver, input: &str) -> Result<Vec<String>, JsValue>;
}

/// See [`mistakes::explain`]. The result gains `paragraphs`.
#[wasm_bindgen]
pub fn explain(job: &str, input: Source, answer: f64, options: Options) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Worded {
        paragraphs: Vec<String>,
        #[serde(flatten)]
        explanation: Explanation,
    }
    let (request, runtime) = options.read()?;
    let options = request.for_explain(&runtime)?;
    let explanation = mistakes::explain(job.parse()?, input.input()?, answer as i64, &options)?;
    to_js(&Worded { paragraphs: explanation.paragraphs(), explanation })
}

/// See [`tilewalk::check::check`]. The result gains `text`.
#[wasm_bindgen]
pub fn check(job: &str, solver: &Solver, options: Options) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Worded {
        text: String,
        #[serde(flatten)]
        report: tilewalk::check::Report,
        answer: Option<String>,
    }
    let run = |input: &str| match solver.solve(input) {
        Ok(answers) => Ok(Run::returned(answers)),
        Err(thrown) => Ok(Run::raised(thrown.as_string().unwrap_or_default())),
    };
    let (request, runtime) = options.read()?;
    let options = request.for_check(&runtime)?;
    let mut report = tilewalk::check::check(job.parse()?, run, &options)?;
    let text = report.to_string();
    // Neither of these need fit a Number, so JavaScript puts them back in its own way.
    report.seed = 0;
    let got = report.finding.as_mut().and_then(|finding| finding.got.take());
    to_js(&Worded { text, report, answer: got.map(|got| got.to_string()) })
}
