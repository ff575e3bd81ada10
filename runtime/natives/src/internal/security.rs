//! `java.security.AccessController`. There is no security policy, so all code is fully trusted.

use dalvik_core::{Class, Handle, Scope};

use crate::glue::{native, natives};

#[native("java.security.AccessController")]
fn get_protection_domain<'s>(_caller: Option<Handle<'s>>) -> Option<Handle<'s>> {
    None
}

#[native("java.security.AccessController")]
fn ensure_materialized_for_stack_walk(_object: Option<Handle<'_>>) {}

/// Libraries subclass `SecurityManager` just to call this and find their callers.
#[native("java.lang.SecurityManager")]
fn get_class_context<'s>(cx: &mut Scope<'s>) -> Vec<&'s Class> {
    crate::reflect::callers(cx)
        .filter(|method| !method.is_native())
        .map(|method| cx.keep(method.class()))
        .collect()
}

natives![get_protection_domain, ensure_materialized_for_stack_walk, get_class_context];
