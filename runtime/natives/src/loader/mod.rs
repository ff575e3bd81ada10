//! Class loaders, and the library's resources.

mod class_loader;
mod dex_loader;
mod library;
mod saved_dex;

pub(crate) use dex_loader::{adopt_application_loader, application_object};

crate::glue::natives![mod class_loader, dex_loader, library];
