//! The native methods of the overlay's classes that load and serve libraries.

use dalvik_core::class::Entry;
use dalvik_core::{Arguments, Method, Scope, Throws, Value};
use dalvik_natives::{Settings, foreign};

use crate::{Jni, archives, guest};

pub fn find(method: &Method) -> Option<&'static dyn Entry> {
    Some(match (method.class().descriptor().rsplit(|&byte| byte == b'/').next()?, method.name()) {
        (b"NativeLibraries;", b"libraryPath") => &library_path,
        (b"NativeLibraries;", b"isOfDevice") => &is_of_device,
        (b"NativeLibraries;", b"findEntry") => &find_entry,
        (b"NativeLibraries;", b"hasEntry") => &has_entry,
        (b"NativeLibraries;", b"describeOtherAbis") => &describe_other_abis,
        (b"NativeLibraries;", b"link") => &link,
        (b"NativeLibraries;", b"unload") => &unload,
        (b"NativeCalls;", b"runThread") => &run_thread,
        (b"SharedBuffers;", b"areWanted") => &shares_buffers,
        (b"SharedBuffers;", b"allocate") => &allocate_buffer,
        (b"SharedBuffers;", b"free") => &free_buffer,
        _ => return None,
    })
}

const GIVEN: &str = "the overlay passes no null";

fn text(cx: &Scope<'_>, arguments: &mut Arguments<'_>) -> String {
    cx.string_to_rust(arguments.object().expect(GIVEN))
}

fn give_text<'s>(cx: &mut Scope<'s>, text: Option<String>) -> Throws<Value<'s>> {
    text.map(|text| cx.new_string(&text)).transpose().map(Value::from)
}

fn library_path<'s>(cx: &mut Scope<'s>, _: Arguments<'s>) -> Throws<Value<'s>> {
    give_text(cx, Some(foreign::library_path(cx.runtime().extension::<Settings>())))
}

fn is_of_device<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    Ok((cx.runtime().options.android && guest::is_supplied(&text(cx, &mut arguments))).into())
}

fn find_entry<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let (loader, entry) = (arguments.object().expect(GIVEN), text(cx, &mut arguments));
    give_text(cx, archives::find_entry(cx, loader, &entry))
}

fn has_entry<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let (loader, path) = (arguments.object().expect(GIVEN), text(cx, &mut arguments));
    Ok(archives::resolve(cx, loader, &path).is_some().into())
}

fn describe_other_abis<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let (loader, file) = (arguments.object().expect(GIVEN), text(cx, &mut arguments));
    give_text(cx, archives::describe_other_abis(cx, loader, &file))
}

fn link<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let caller = arguments.object().and_then(|mirror| cx.mirrored_class(mirror));
    let (loader, path) = (arguments.object().expect(GIVEN), text(cx, &mut arguments));
    Jni::of(cx.runtime()).libraries.load(cx, caller, loader, &path).map(Value::from)
}

fn unload<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let path = text(cx, &mut arguments);
    Jni::of(cx.runtime()).libraries.unload(cx, &path).map(Value::from)
}

fn run_thread<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    guest::run_thread(cx, arguments.wide()).map(Value::from)
}

fn shares_buffers<'s>(cx: &mut Scope<'s>, _: Arguments<'s>) -> Throws<Value<'s>> {
    Ok(guest::is_expected(cx).into())
}

fn allocate_buffer<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    guest::allocate_buffer(cx, arguments.narrow().into()).map(|address| Value::Long(address as i64))
}

fn free_buffer<'s>(cx: &mut Scope<'s>, mut arguments: Arguments<'s>) -> Throws<Value<'s>> {
    guest::free_buffer(cx, arguments.wide()).map(Value::from)
}
