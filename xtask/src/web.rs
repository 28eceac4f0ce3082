//! `cargo xtask web`: builds the npm package, the widgets and the playground into `web/dist`.

mod browsers;
mod toolchain;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{build_folder, command, root, run};
use crate::tools::ensure_program;
use toolchain::TARGET;

/// The most memory that the engine of one widget can have.
const WIDGET_MEMORY: u64 = 512 << 20;
const PAGE: u64 = 64 << 10;

pub(crate) fn build() -> Result<()> {
    install_packages()?;
    build_engine("engine", "wasm", "playground", &[])?;
    build_engine("widgets", "widgets", "widgets", &["tilewalk_compact"])?;
    build_engine("puzzles", "puzzles", "widgets", &["tilewalk_compact", "tilewalk_puzzles"])?;
    run(&mut npm("run --silent build"))?;
    eprintln!("Built web/dist. Open web/dist/index.html in a browser.");
    Ok(())
}

pub(crate) fn test() -> Result<()> {
    let browsers = browsers::prepare()?;
    build()?;
    run(&mut npm("run --silent check"))?;
    run(npm("test --silent").envs(browsers))
}

/// Compiles the binding with some of its features, into a folder of `web/build`.
fn build_engine(name: &str, profile: &str, features: &str, cfgs: &[&str]) -> Result<()> {
    let folder = build_folder();
    let args = "build --locked --package tilewalk-wasm --no-default-features";
    let mut cargo = toolchain::cargo(args, &folder)?;
    // Either of these would replace the flag in .cargo/config.toml that turns on SIMD.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    for cfg in cfgs {
        cargo.args(["--config", &format!("target.{TARGET}.rustflags=['--cfg','{cfg}']")]);
    }
    cargo.args(["--profile", profile, "--features", features, "--target", TARGET]);
    run(cargo.arg("--target-dir").arg(&folder))?;
    let module = folder.join(TARGET).join(profile).join("tilewalk_wasm.wasm");
    // web/build.mjs shrinks the compact engines, and goes by the names of their functions.
    bind(&module, &root().join("web/build").join(name), !cfgs.is_empty())
}

/// Writes a module with its JavaScript glue to `folder`, and a copy for use in widgets.
fn bind(module: &Path, folder: &Path, keeps_names: bool) -> Result<()> {
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keeps_names)
        .remove_producers_section(true)
        .generate_output()?;
    output.emit(folder)?;
    // Whatever a widget is given, the browser itself then holds it to its limit.
    let module = output.wasm_mut();
    module.memories.iter_mut().for_each(|memory| memory.maximum = Some(WIDGET_MEMORY / PAGE));
    module.emit_wasm_file(folder.join("capped.wasm"))
}

fn install_packages() -> Result<()> {
    // Windows has npm only as a script, which `find` does not look for.
    if cfg!(not(windows)) {
        ensure_program("npm", "npm")?;
    }
    let modified = |file: &str| fs::metadata(root().join(file)).ok()?.modified().ok();
    if modified("web/node_modules/.package-lock.json") < modified("web/package-lock.json") {
        run(&mut npm("ci --ignore-scripts --no-audit --no-fund"))?;
    }
    Ok(())
}

fn npm(args: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args);
    npm.current_dir(root().join("web"));
    npm
}
