//! `java.lang.Object`.

use dalvik_core::class::Known;
use dalvik_core::{Class, Handle, Scope, Throws};

use super::thread::deadline_after;
use crate::glue::{native, natives};

#[native("java.lang.Object")]
fn get_class<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> &'s Class {
    cx.class_of(this)
}

#[native("java.lang.Object")]
fn hash_code(cx: &mut Scope<'_>, this: Handle<'_>) -> i32 {
    cx.identity_hash(cx.get(this))
}

#[native("java.lang.Object")]
fn clone<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<Handle<'s>> {
    let class = cx.class_of(this);
    if !class.is_array() && !class.is_subtype_of(cx.known(Known::Cloneable)?) {
        let message = if cx.is_android() {
            format!("Class {class} doesn't implement Cloneable")
        } else {
            class.to_string()
        };
        return Err(cx.throw_new(Known::CloneNotSupportedException, message));
    }
    cx.clone_object(this)
}

#[native("java.lang.Object")]
fn notify(cx: &mut Scope<'_>, this: Handle<'_>) -> Throws<()> {
    cx.monitor_notify(this, false)
}

#[native("java.lang.Object")]
fn notify_all(cx: &mut Scope<'_>, this: Handle<'_>) -> Throws<()> {
    cx.monitor_notify(this, true)
}

#[native("java.lang.Object")]
fn wait(cx: &mut Scope<'_>, this: Handle<'_>, milliseconds: i64) -> Throws<()> {
    let deadline = if milliseconds == 0 { None } else { deadline_after(cx, milliseconds)? };
    cx.monitor_wait(this, deadline)
}

natives![get_class, hash_code, clone, notify, notify_all, wait];
