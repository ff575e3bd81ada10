//! `dalvik_run._native`. The package's Python gives it its shape, and `_native.pyi` its types.

mod app;
mod convert;
mod errors;
mod scan;
mod stubs;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{app::App, convert::Handle, scan::Scan};
}
