//! `java.lang.ClassLoader`.

use dalvik_core::link::Hidden;
use dalvik_core::{Class, Handle, Scope, Throws};
use dalvik_known::{self as known, Known};

use crate::glue::{native, natives};
use crate::lang::{descriptor_for_name, load_by_name};

/// The flags of `defineClass0`.
const NESTMATE: i32 = 1;
const HIDDEN: i32 = 2;
const STRONG: i32 = 4;

#[native("java.lang.ClassLoader")]
fn find_bootstrap_class<'s>(cx: &mut Scope<'s>, name: Option<Handle<'s>>) -> Throws<Option<&'s Class>> {
    name.map_or(Ok(None), |name| load_by_name(cx, cx.runtime().boot_loader(), name))
}

#[native("java.lang.ClassLoader")]
fn find_loaded_class0<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    name: Option<Handle<'s>>,
) -> Throws<Option<&'s Class>> {
    let descriptor = name.and_then(|name| descriptor_for_name(cx, name));
    let Some((loader, descriptor)) = cx.existing_loader(this).zip(descriptor) else { return Ok(None) };
    // `loadClass` would go on to ask the library.
    loader
        .recorded_class(&descriptor)
        .map_or_else(|| cx.load_ahead_of_library(loader, &descriptor), |class| Ok(Some(class)))
}

/// What every way of defining a class is given.
struct Request<'s> {
    loader: Option<Handle<'s>>,
    name: Option<Handle<'s>>,
    domain: Option<Handle<'s>>,
    hidden: Option<Hidden<'s>>,
}

impl<'s> Request<'s> {
    fn define(self, cx: &mut Scope<'s>, bytes: Handle<'s>, start: i32, length: i32) -> Throws<&'s Class> {
        let range = usize::try_from(start).ok().zip(usize::try_from(length).ok());
        let range = range
            .map(|(start, length)| start..start + length)
            .filter(|range| range.end <= cx.get(bytes).length());
        let Some(bytes) = range.map(|range| cx.get(bytes).read_elements::<u8>(range)) else {
            return Err(cx.throw_simple(Known::ArrayIndexOutOfBoundsException, None));
        };
        let name = self.name.map(|name| cx.string_to_mutf8(name));
        let loader = cx.loader_of(self.loader)?;
        let class = cx.define_class_file(loader, name.as_deref(), bytes, self.hidden)?;
        let mirror = cx.mirror(class)?;
        cx.get(mirror).set(known::class::DOMAIN, cx.get_nullable(self.domain));
        Ok(class)
    }
}

#[native("java.lang.ClassLoader")]
#[expect(clippy::too_many_arguments, reason = "the library chooses them")]
fn define_class1<'s>(
    cx: &mut Scope<'s>,
    loader: Option<Handle<'s>>,
    name: Option<Handle<'s>>,
    bytes: Handle<'s>,
    start: i32,
    length: i32,
    domain: Option<Handle<'s>>,
    _source: Option<Handle<'s>>,
) -> Throws<&'s Class> {
    Request { loader, name, domain, hidden: None }.define(cx, bytes, start, length)
}

#[native("jdk.internal.misc.Unsafe", name = "defineClass0")]
fn define_unchecked<'s>(
    cx: &mut Scope<'s>,
    name: Option<Handle<'s>>,
    bytes: Handle<'s>,
    start: i32,
    length: i32,
    loader: Option<Handle<'s>>,
    domain: Option<Handle<'s>>,
) -> Throws<&'s Class> {
    Request { loader, name, domain, hidden: None }.define(cx, bytes, start, length)
}

/// For `MethodHandles.Lookup`.
#[native("java.lang.ClassLoader")]
#[expect(clippy::too_many_arguments, reason = "the library chooses them")]
fn define_class0<'s>(
    cx: &mut Scope<'s>,
    loader: Option<Handle<'s>>,
    lookup: &'s Class,
    name: Option<Handle<'s>>,
    bytes: Handle<'s>,
    start: i32,
    length: i32,
    domain: Option<Handle<'s>>,
    initialize: bool,
    flags: i32,
    class_data: Option<Handle<'s>>,
) -> Throws<&'s Class> {
    let hidden = (flags & HIDDEN != 0).then_some(Hidden {
        nestmate: (flags & NESTMATE != 0).then_some(lookup),
        is_strong: flags & STRONG != 0,
    });
    let class = Request { loader, name, domain, hidden }.define(cx, bytes, start, length)?;
    let mirror = cx.mirror(class)?;
    cx.get(mirror).set(known::class::CLASS_DATA, cx.get_nullable(class_data));
    if initialize {
        cx.initialize(class)?;
    }
    Ok(class)
}

natives![find_bootstrap_class, find_loaded_class0, define_class0, define_class1, define_unchecked];
