//! Class loaders, and the library's resources.

mod class_loader;
mod dex_loader;
mod library;
mod saved_dex;

pub(crate) use dex_loader::{adopt_application_loader, application_loader, system_loader_object};
pub use dex_loader::{install_system_loader, named_system_loader};

crate::glue::natives![mod class_loader, dex_loader, library];
