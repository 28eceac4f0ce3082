//! The command as a process. These tests are one program, which is linked once.

mod bgolly;
mod cases;
mod census;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod check_folders;
mod command;
mod convert;
mod desk;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod explain;
mod framing;
mod golly;
mod golly_states;
mod hashlife;
mod identify;
mod percolate;
mod pictures;
mod released;
mod saving;
#[cfg(unix)]
mod solvers;
mod support;
