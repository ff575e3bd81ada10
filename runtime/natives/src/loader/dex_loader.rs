//! `dalvik.system.BaseDexClassLoader`, and the application's loader, which is one.

use std::path::Path;
use std::sync::OnceLock;

use dalvik_core::link::{LinkError, PathEntry};
use dalvik_core::{Class, Global, Handle, Loader, Runtime, Scope, Thrown, Throws, Unheld};
use dalvik_dex::input::{ClassPath, Input, InputKind, MAX_ENTRY_SIZE};
use dalvik_known::{self as known, Known};

use super::saved_dex;
use crate::glue::{native, natives};
use crate::lang::descriptor_for_name;
use crate::{Settings, os};

#[derive(Default)]
struct Application(OnceLock<Global>);

/// The loader that the property `java.system.class.loader` has named, and its object.
#[derive(Default)]
struct NamedSystemLoader(OnceLock<(Unheld<Loader>, Global)>);

/// Gives the loader a Java object, whose constructor the overlay runs on first use.
pub(crate) fn adopt_application_loader(cx: &mut Scope<'_>, loader: &Loader) -> Throws<()> {
    let class = cx.known(Known::PathClassLoader)?;
    let object = cx.new_object(class)?;
    cx.bind_loader(loader, object);
    loader.delegate_natively(cx.runtime().boot_loader());
    cx.runtime().extension::<Application>().0.get_or_init(|| cx.new_global(cx.get(object)));
    let base = cx.known(Known::ClassLoader)?;
    let statics = cx.mirror(base)?;
    cx.get(statics).set(base.known_field(known::class_loader::SCL), Some(cx.get(object)));
    Ok(())
}

/// Makes the system class loader, if the property names one. Its class may be on the class path, which must be
/// complete.
pub fn install_system_loader(cx: &mut Scope<'_>) -> Throws<()> {
    let Some(name) = crate::properties::fixed(Settings::of(cx), "java.system.class.loader") else {
        return Ok(());
    };
    let name = cx.new_string(name)?;
    let made = cx.call_static(known::system_loader::INSTALL, &[name.into()])?;
    let object = made.object().expect("a constructor has made it");
    let named = &cx.runtime().extension::<NamedSystemLoader>().0;
    let loader = cx.loader_of(Some(object))?;
    // SAFETY: the root keeps it for good.
    named.get_or_init(|| (unsafe { Unheld::new(loader) }, cx.new_global(cx.get(object))));
    Ok(())
}

/// What [`install_system_loader`] has made, if anything.
pub fn named_system_loader(runtime: &Runtime) -> Option<&Loader> {
    runtime.extension::<NamedSystemLoader>().0.get().map(|(loader, _)| &**loader)
}

pub(crate) fn system_loader_object<'s>(cx: &mut Scope<'s>) -> Handle<'s> {
    match cx.runtime().extension::<NamedSystemLoader>().0.get() {
        Some(&(_, object)) => cx.root_global(object),
        None => application_object(cx),
    }
}

pub(crate) fn application_loader<'s>(cx: &mut Scope<'s>) -> &'s Loader {
    let object = application_object(cx);
    cx.existing_loader(object).expect("boot binds it")
}

#[native("dalvik.run.ApplicationLoader", name = "unconstructed")]
fn application_object<'s>(cx: &mut Scope<'s>) -> Handle<'s> {
    cx.root_global(*cx.runtime().extension::<Application>().0.get().expect("boot sets it first"))
}

#[native("dalvik.run.ApplicationLoader")]
fn construct(cx: &mut Scope<'_>, loader: Handle<'_>, parent: Handle<'_>) -> Throws<()> {
    cx.call_virtual(loader, known::base_dex_class_loader::NEW, &[parent.into()]).map(drop)
}

/// Returns why each file that could not be opened was not.
#[native("dalvik.system.BaseDexClassLoader")]
fn open_path(
    cx: &mut Scope<'_>,
    this: Handle<'_>,
    path: String,
    parent: Option<Handle<'_>>,
) -> Throws<Vec<String>> {
    let mut class_path = ClassPath::default();
    let files = path.split(':').filter(|file| !file.is_empty());
    if Settings::of(cx).sandbox || files.clone().any(|file| os::Storage::has(cx, Path::new(file))) {
        return open_granted(cx, this, files, parent);
    }
    let failures = cx
        .blocking(|| files.filter_map(|file| class_path.add_path(Path::new(file)).err()).collect::<Vec<_>>());
    let inputs = class_path.into_inputs();
    inputs.iter().for_each(|input| saved_dex::save_all(cx, input));
    install(cx, this, parent, inputs)?;
    Ok(failures.iter().map(ToString::to_string).collect())
}

/// Each file is read whole, and nothing that its manifest names is opened.
fn open_granted<'a>(
    cx: &mut Scope<'_>,
    this: Handle<'_>,
    files: impl Iterator<Item = &'a str>,
    parent: Option<Handle<'_>>,
) -> Throws<Vec<String>> {
    let (loader, mut failures) = (cx.loader_of(Some(this))?, Vec::new());
    install(cx, this, parent, Vec::new())?;
    for file in files {
        let input = os::read_file(cx, file.as_bytes(), MAX_ENTRY_SIZE)
            .map_err(|cause| format!("{file}: {}", os::failure::describe(&cause)))
            .inspect(|bytes| cx.runtime().add_weight(loader.group(), bytes.len()))
            .and_then(|bytes| {
                cx.blocking(|| Input::from_bytes(bytes, file)).map_err(|cause| cause.to_string())
            });
        match input {
            _ if cx.thread().is_unwinding() => return Err(Thrown::PENDING),
            Ok(input) => {
                saved_dex::save_all(cx, &input);
                install(cx, this, parent, vec![input])?;
            }
            Err(failure) => failures.push(failure),
        }
    }
    Ok(failures)
}

#[native("dalvik.system.BaseDexClassLoader")]
fn open_bytes(
    cx: &mut Scope<'_>,
    this: Handle<'_>,
    files: Handle<'_>,
    parent: Option<Handle<'_>>,
) -> Throws<Vec<String>> {
    let (mut inputs, mut failures) = (Vec::new(), Vec::new());
    for index in 0..cx.get(files).length() {
        let file: Option<dalvik_core::Ref<'_>> = cx.get(files).element(index);
        let bytes = file.map_or_else(Vec::new, |file| file.to_vec::<u8>());
        saved_dex::save(cx, &bytes);
        // A small archive can expand to gibibytes. Android takes none here.
        if Settings::of(cx).sandbox && !bytes.starts_with(b"dex\n") {
            failures.push("a DEX file in memory: it does not start as one".to_owned());
            continue;
        }
        match Input::from_bytes(bytes, "a DEX file in memory") {
            Ok(input) => inputs.push(input),
            Err(failure) => failures.push(failure.to_string()),
        }
    }
    install(cx, this, parent, inputs).map(|()| failures)
}

fn install(
    cx: &mut Scope<'_>,
    object: Handle<'_>,
    parent: Option<Handle<'_>>,
    inputs: Vec<Input>,
) -> Throws<()> {
    let loader = cx.loader_of(Some(object))?;
    // A program's subclass may override `loadClass`, and then must be asked.
    if cx.class_of(object).loader().is_boot() {
        loader.delegate_natively(cx.loader_of(parent)?);
    }
    let added: Result<(), LinkError> = inputs.into_iter().try_for_each(|input| cx.add_to_path(loader, input));
    cx.or_throw(added)?;
    cx.make_room_for_classes()
}

#[native("dalvik.system.BaseDexClassLoader")]
fn find_in_entries<'s>(cx: &mut Scope<'s>, this: Handle<'s>, name: Handle<'s>) -> Throws<Option<&'s Class>> {
    let descriptor = descriptor_for_name(cx, name).filter(|descriptor| descriptor.starts_with(b"L"));
    let loader = cx.loader_of(Some(this))?;
    descriptor.map_or(Ok(None), |descriptor| cx.load_from_path(loader, &descriptor))
}

#[native("dalvik.system.BaseDexClassLoader")]
fn package_members<'s>(cx: &mut Scope<'s>, loader: Handle<'s>, name: Option<Handle<'s>>) -> Vec<&'s Class> {
    let dotted = |&byte: &u8| if byte == b'/' { b'.' } else { byte };
    let (name, mut classes) = (
        name.map(|name| cx.string_to_mutf8(name)),
        cx.existing_loader(loader).map(Loader::defined_classes).unwrap_or_default(),
    );
    classes.retain(|class| {
        name.as_ref().is_none_or(|name| class.package().iter().map(dotted).eq(name.iter().copied()))
    });
    // The first class of a package decides which manifest describes it.
    classes.sort_unstable_by_key(|class| (class.package(), class.word.0));
    classes.dedup_by_key(|class| class.package());
    classes
}

fn entries<'s>(cx: &Scope<'s>, loader: Handle<'s>) -> Vec<&'s PathEntry> {
    cx.existing_loader(loader).map(Loader::path).unwrap_or_default()
}

fn input<'s>(cx: &Scope<'s>, loader: Handle<'s>, entry: i32) -> Option<&'s Input> {
    entries(cx, loader).get(entry as usize).map(|entry| &*entry.input)
}

#[native("dalvik.system.BaseDexClassLoader")]
fn entry_count(cx: &mut Scope<'_>, this: Handle<'_>) -> i32 {
    entries(cx, this).len() as i32
}

#[native("dalvik.system.BaseDexClassLoader")]
fn entry_path(cx: &mut Scope<'_>, this: Handle<'_>, entry: i32) -> Option<String> {
    let input = input(cx, this, entry)?;
    let given = input.path()?;
    let path = given.canonicalize().or_else(|_| std::path::absolute(given)).ok()?;
    Some(format!("{}{}", path.display(), if input.kind() == InputKind::Folder { "/" } else { "" }))
}

#[native("dalvik.system.BaseDexClassLoader")]
fn entry_of(cx: &mut Scope<'_>, this: Handle<'_>, class: &Class) -> i32 {
    entries(cx, this).iter().position(|entry| entry.defines(class)).map_or(-1, |index| index as i32)
}

#[native("dalvik.system.BaseDexClassLoader")]
fn has_resource(cx: &mut Scope<'_>, this: Handle<'_>, entry: i32, name: String) -> bool {
    input(cx, this, entry).is_some_and(|input| input.locate(&name).is_some())
}

/// A folder reads as empty.
#[native("dalvik.system.BaseDexClassLoader")]
fn read_resource<'s>(cx: &mut Scope<'s>, this: Handle<'s>, entry: i32, name: String) -> Throws<Handle<'s>> {
    let input = input(cx, this, entry);
    // A manifest could name any archive of the user's.
    if Settings::of(cx).sandbox
        && let Some(path) = input.filter(|input| input.is_named_by_manifest()).and_then(Input::path)
        && !path.canonicalize().is_ok_and(|path| cx.runtime().extension::<os::Grants>().holds(&path))
    {
        return Err(
            cx.throw_denial(format_args!("the resources of {}, which only a manifest names", path.display()))
        );
    }
    match cx.blocking(|| input.map_or(Ok(None), |input| input.resource(&name))) {
        Ok(resource) => cx.new_primitive_array(resource.as_ref().map_or(&[][..], |resource| &resource.bytes)),
        Err(cause) => Err(cx.throw_new(Known::IOException, cause)),
    }
}

natives![
    application_object,
    construct,
    open_path,
    open_bytes,
    find_in_entries,
    package_members,
    entry_count,
    entry_path,
    entry_of,
    has_resource,
    read_resource,
];
