//! `dalvik.run.Apk`: the file that the app came in. Nothing is read until the program asks, so a damaged
//! signature stops only code that needs it.

use dalvik_android::signing::{self, Certificates};
use dalvik_core::{Handle, Scope, Thrown, Throws};
use dalvik_dex::input::Input;
use dalvik_known::Known;

use crate::glue::{native, natives};
use crate::loader::application_loader;

/// The first file of the class path that was made for a device, or else the first of all.
pub fn app_input<'s>(cx: &mut Scope<'s>) -> Option<&'s Input> {
    let path = application_loader(cx).path();
    let found = path.iter().find(|entry| entry.input.kind().is_for_android()).or(path.first());
    found.map(|&entry| &*entry.input)
}

fn input<'s>(cx: &mut Scope<'s>) -> Throws<&'s Input> {
    app_input(cx).ok_or_else(|| cx.throw_new(Known::IllegalStateException, "the class path is empty"))
}

fn unreadable(cx: &mut Scope<'_>, input: &Input, cause: &str) -> Thrown {
    cx.throw_new(Known::IllegalStateException, format_args!("{}: {cause}", input.origin()))
}

#[native("dalvik.run.Apk")]
fn path(cx: &mut Scope<'_>) -> Throws<String> {
    let input = input(cx)?;
    let path = input.path().and_then(|path| std::path::absolute(path).ok());
    Ok(path.map_or_else(|| input.origin().to_string(), |path| path.display().to_string()))
}

#[native("dalvik.run.Apk")]
fn split_names(cx: &mut Scope<'_>) -> Throws<Vec<String>> {
    Ok(input(cx)?.parts().map(ToString::to_string).collect())
}

#[native("dalvik.run.Apk")]
fn entry_names(cx: &mut Scope<'_>, split: i32) -> Throws<Vec<String>> {
    Ok(input(cx)?.part_entry_names(split as usize).map(str::to_owned).collect())
}

#[native("dalvik.run.Apk")]
fn read<'s>(cx: &mut Scope<'s>, split: i32, name: String) -> Throws<Option<Handle<'s>>> {
    let input = input(cx)?;
    match cx.blocking(|| input.asset(split as usize, &name)) {
        Ok(bytes) => bytes.map(|bytes| cx.new_primitive_array::<u8>(&bytes)).transpose(),
        Err(cause) => Err(cx.throw_new(Known::IOException, cause)),
    }
}

/// `None` past the last.
fn certificate<'s>(
    cx: &mut Scope<'s>,
    index: i32,
    choose: fn(Certificates<'_>) -> Vec<&[u8]>,
) -> Throws<Option<Handle<'s>>> {
    let input = input(cx)?;
    let block = cx.blocking(|| signing::read_block(input));
    let found = block.as_deref().and_then(signing::certificates);
    let found = found.ok_or_else(|| unreadable(cx, input, "the APK signing block is damaged"))?;
    choose(found).get(index as usize).map(|certificate| cx.new_primitive_array::<u8>(certificate)).transpose()
}

#[native("dalvik.run.Apk")]
fn block_signer<'s>(cx: &mut Scope<'s>, index: i32) -> Throws<Option<Handle<'s>>> {
    certificate(cx, index, |found| found.signers)
}

#[native("dalvik.run.Apk")]
fn past_signer<'s>(cx: &mut Scope<'s>, index: i32) -> Throws<Option<Handle<'s>>> {
    certificate(cx, index, |found| found.lineage)
}

natives![path, split_names, entry_names, read, block_signer, past_signer];
