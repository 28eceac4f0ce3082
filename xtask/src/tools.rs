//! Installs the programs that tests and benchmarks compare with or run in.

use anyhow::{Result, ensure};

use crate::shell::{command, find, run};

/// Makes sure of `program`, from these Debian packages if we may install them.
/// If not, the error names the command to run.
pub(crate) fn ensure_program(program: &str, packages: &str) -> Result<()> {
    if find(program).is_none() {
        install(packages)?;
    }
    ensure!(
        find(program).is_some(),
        "{program} is missing. On Debian or Ubuntu, run: sudo apt-get install {packages}"
    );
    Ok(())
}

/// Installs Debian packages if we may, and otherwise does nothing.
pub(crate) fn install(packages: &str) -> Result<()> {
    if find("apt-get").is_some() && is_root() {
        let apt = |args| command("apt-get", &format!("-qq -o DPkg::Lock::Timeout=600 {args}"));
        run(&mut apt("update"))?;
        let mut install = apt("install -y --no-install-recommends");
        run(install.args(packages.split(' ')).env("DEBIAN_FRONTEND", "noninteractive"))?;
    }
    Ok(())
}

fn is_root() -> bool {
    command("id", "-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0")
}
