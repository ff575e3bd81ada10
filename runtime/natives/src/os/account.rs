//! Who runs this process, for JAAS's login module.

use dalvik_core::Scope;
use rustix::process::{getgid, getgroups, getuid};

use super::failure::IoException;
use super::raw::system;
use crate::glue::{native, natives};

/// The user, the group, and then the other groups.
#[native("com.sun.security.auth.module.UnixSystem", needs = Environment)]
fn own_ids() -> Result<Vec<i64>, IoException> {
    let groups = std::iter::once(getgid()).chain(getgroups()?).map(|group| group.as_raw());
    Ok(std::iter::once(getuid().as_raw()).chain(groups).map(i64::from).collect())
}

#[native("com.sun.security.auth.module.UnixSystem", needs = Environment)]
fn own_name(cx: &mut Scope<'_>) -> Option<String> {
    cx.blocking(system::own_account).ok().flatten().map(|(name, _home)| name)
}

natives![own_ids, own_name];
