//! `java.lang.Module`. The VM keeps no modules and so checks no access by them, but `Proxy` still makes one.

use dalvik_core::Handle;

use crate::glue::{native, natives};

type Ignored<'s> = Option<Handle<'s>>;

#[native("java.lang.Module")]
fn define_module0(
    _module: Ignored<'_>,
    _is_open: bool,
    _version: Ignored<'_>,
    _location: Ignored<'_>,
    _packages: Ignored<'_>,
) {
}

#[native("java.lang.Module", name = "addReads0", name = "addExportsToAll0", name = "addExportsToAllUnnamed0")]
fn widen(_module: Ignored<'_>, _target: Ignored<'_>) {}

#[native("java.lang.Module")]
fn add_exports0(_module: Ignored<'_>, _package: Ignored<'_>, _target: Ignored<'_>) {}

#[native("jdk.internal.loader.BootLoader")]
fn set_boot_loader_unnamed_module0(_module: Ignored<'_>) {}

natives![define_module0, widen, add_exports0, set_boot_loader_unnamed_module0];
