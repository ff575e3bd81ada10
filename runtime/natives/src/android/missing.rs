//! `dalvik.run.Missing`: what a program looks for by reflection, and the platform lacks.

use dalvik_core::{Class, Handle, Scope};

use crate::glue::{native, natives};
use crate::lang::descriptor_for_name;
use crate::reflect::callers;

/// The library looks for many things that need not be there, such as a class's `writeObject`.
fn is_asked_by_program(cx: &Scope<'_>) -> bool {
    const ASKED: [&[u8]; 3] = [b"Ldalvik/run/Missing;", b"Ljava/lang/Class;", b"Ljava/lang/ClassLoader;"];
    let mut methods = callers(cx).take_while(|method| method.name() != b"loadForVm");
    let asker = methods.find(|method| !ASKED.contains(&method.class().descriptor()));
    cx.runtime().options.android && asker.is_some_and(|method| !method.class().loader().is_boot())
}

#[native("dalvik.run.Missing", name = "type")]
pub(crate) fn note_class(cx: &mut Scope<'_>, name: Handle<'_>) {
    if let Some(descriptor) = descriptor_for_name(cx, name).filter(|_| is_asked_by_program(cx)) {
        cx.runtime().note_missing_class(&descriptor);
    }
}

#[native("dalvik.run.Missing")]
fn member(cx: &mut Scope<'_>, holder: &Class, name: Handle<'_>, descriptor: Option<Handle<'_>>) {
    if is_asked_by_program(cx) {
        let descriptor = descriptor.map(|descriptor| cx.string_to_mutf8(descriptor));
        cx.runtime().note_missing_member(holder, &cx.string_to_mutf8(name), descriptor.as_deref());
    }
}

#[native("dalvik.run.Missing")]
fn note(cx: &mut Scope<'_>, what: String) {
    cx.runtime().report_missing(&what);
}

natives![note, note_class, member];
