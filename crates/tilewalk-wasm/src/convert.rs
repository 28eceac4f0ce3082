//! Results and errors as plain JavaScript objects.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tilewalk::{Error, ErrorKind, Location};
use wasm_bindgen::JsValue;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// What is thrown to JavaScript, which makes an `Error` of it.
#[derive(Debug, Serialize)]
pub struct Fault {
    kind: &'static str,
    message: String,
    help: Option<String>,
    option: Option<&'static str>,
    value: Option<&'static str>,
    place: Option<Box<Place>>,
}

#[derive(Debug, Serialize)]
struct Place {
    line: u64,
    column: u64,
    before: String,
    found: String,
    after: String,
}

impl Fault {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let kind = match kind {
            ErrorKind::Option => "option",
            ErrorKind::Limit => "limit",
            _ => "input",
        };
        Self { kind, message: message.into(), help: None, option: None, value: None, place: None }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let place = |Location { line, column, before, found, after, .. }| {
            Box::new(Place { line, column, before, found, after })
        };
        // A table that is given as the rule is the only file, and its lines are not the input's.
        if error.file().is_some() {
            return Self::new(error.kind(), error.to_string());
        }
        Self {
            help: error.help().map(str::to_owned),
            option: error.option(),
            value: error.value(),
            place: error.location().cloned().map(place),
            ..Self::new(error.kind(), error.message())
        }
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        to_js(&fault).unwrap_or_else(|_| fault.message.into())
    }
}

/// A value in the shape of the command's JSON. It fails rather than round a large integer.
pub(crate) fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(|_| too_large())
}

/// A population as a `Number`, where [`to_js`] would give a `BigInt`.
pub(crate) fn population(count: u128) -> Result<f64> {
    if count < 1 << f64::MANTISSA_DIGITS { Ok(count as f64) } else { Err(too_large()) }
}

fn too_large() -> Fault {
    Fault::new(ErrorKind::Limit, "the result passes 2^53, beyond which JavaScript would round it")
}
