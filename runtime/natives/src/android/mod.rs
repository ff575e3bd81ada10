//! What Android's classes ask of the VM.

mod apk;
mod missing;

pub use apk::app_input;
use dalvik_core::Scope;
pub(crate) use missing::note_class;

use crate::Settings;
use crate::glue::{native, natives};

#[native("dalvik.run.Android")]
fn is_enabled(cx: &mut Scope<'_>) -> bool {
    cx.runtime().options.android
}

#[native("dalvik.run.Device")]
fn property<'s>(cx: &mut Scope<'s>, name: String) -> Option<&'s str> {
    Settings::of(cx).device.property(&name)
}

#[native("dalvik.run.Device")]
fn property_names(cx: &mut Scope<'_>) -> Vec<String> {
    Settings::of(cx).device.properties().into_keys().map(str::to_owned).collect()
}

natives![is_enabled, property, property_names; mod apk, missing];
