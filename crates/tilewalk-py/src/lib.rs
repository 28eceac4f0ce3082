//! The engine as Python sees it. The typed layer that users call is in `python/tilewalk`, where
//! `_native.pyi` declares all of this.

#![forbid(unsafe_code)]

mod arrays;
mod census;
mod convert;
mod jobs;
mod learn;
mod options;
mod output;
mod percolation;
mod pool;
mod run;
mod universe;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::pack_array,
        census::{census_sheet, common_name, run_census, save_census},
        jobs::{PeelCells, black_tiles, floor_as_input, identify, route, run_job},
        learn::{check, explain, generate},
        options::check_memory,
        output::{Film, Job, is_of_the_end},
        percolation::{percolate, save_study, study_plot},
        pool::pool,
        universe::Universe,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
