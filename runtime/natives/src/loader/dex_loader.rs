//! `dalvik.system.BaseDexClassLoader`, and the application's loader, which is one.

use std::path::Path;
use std::sync::OnceLock;

use dalvik_core::link::{LinkError, PathEntry};
use dalvik_core::{Class, Global, Handle, Loader, Runtime, Scope, Thrown, Throws, Unheld};
use dalvik_dex::descriptor;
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

#[native("dalvik.system.BaseDexClassLoader")]
fn adopt(cx: &mut Scope<'_>, this: Handle<'_>, parent: Option<Handle<'_>>) -> Throws<()> {
    let (loader, class) = (cx.loader_of(Some(this))?, cx.class_of(this));
    // A program's subclass may override `loadClass`, and then must be asked.
    if class.loader().is_boot() && class.descriptor() != b"Ldalvik/system/DelegateLastClassLoader;" {
        loader.delegate_natively(cx.loader_of(parent)?);
    }
    Ok(())
}

/// Returns why the file could not be opened, if it could not.
#[native("dalvik.system.BaseDexClassLoader")]
fn open_path(cx: &mut Scope<'_>, this: Handle<'_>, path: String) -> Throws<Option<String>> {
    let loader = cx.loader_of(Some(this))?;
    let opened = if Settings::of(cx).sandbox || os::Storage::has(cx, Path::new(&path)) {
        read_whole(cx, loader, &path)
    } else {
        let mut class_path = ClassPath::default();
        let added = cx.blocking(|| class_path.add_path(Path::new(&path)));
        added.map(|()| class_path.into_inputs()).map_err(|cause| cause.to_string())
    };
    if cx.thread().is_unwinding() {
        return Err(Thrown::PENDING);
    }
    opened.iter().flatten().for_each(|input| saved_dex::save_all(cx, input));
    install(cx, loader, opened)
}

/// Nothing that its manifest names is opened.
fn read_whole(cx: &mut Scope<'_>, loader: &Loader, path: &str) -> Result<Vec<Input>, String> {
    let bytes = os::read_file(cx, path.as_bytes(), MAX_ENTRY_SIZE)
        .map_err(|cause| format!("{path}: {}", os::failure::describe(&cause)))?;
    cx.runtime().add_weight(loader.group(), bytes.len());
    cx.blocking(|| Input::from_bytes(bytes, path)).map(|input| vec![input]).map_err(|cause| cause.to_string())
}

#[native("dalvik.system.BaseDexClassLoader")]
fn open_bytes(cx: &mut Scope<'_>, this: Handle<'_>, bytes: Vec<u8>) -> Throws<Option<String>> {
    const ORIGIN: &str = "a DEX file in memory";
    saved_dex::save(cx, &bytes);
    // A small archive can expand to gibibytes. Android takes none here.
    if Settings::of(cx).sandbox && !bytes.starts_with(b"dex\n") {
        return Ok(Some(format!("{ORIGIN}: it does not start as one")));
    }
    let input = Input::from_bytes(bytes, ORIGIN).map(|input| vec![input]).map_err(|cause| cause.to_string());
    let loader = cx.loader_of(Some(this))?;
    install(cx, loader, input)
}

/// Adds what was opened, or hands back why nothing was.
fn install(
    cx: &mut Scope<'_>,
    loader: &Loader,
    opened: Result<Vec<Input>, String>,
) -> Throws<Option<String>> {
    let inputs = match opened {
        Ok(inputs) => inputs,
        Err(failure) => return Ok(Some(failure)),
    };
    let added: Result<(), LinkError> = inputs.into_iter().try_for_each(|input| cx.add_to_path(loader, input));
    cx.or_throw(added)?;
    cx.make_room_for_classes().map(|()| None)
}

#[native("dalvik.system.BaseDexClassLoader")]
fn find_in_entries<'s>(cx: &mut Scope<'s>, this: Handle<'s>, name: Handle<'s>) -> Throws<Option<&'s Class>> {
    let descriptor = descriptor_for_name(cx, name).filter(|descriptor| descriptor.starts_with(b"L"));
    let loader = cx.loader_of(Some(this))?;
    descriptor.map_or(Ok(None), |descriptor| cx.load_from_path(loader, &descriptor))
}

/// From now on the loader's `pathList` decides whether these entries are searched.
#[native("dalvik.system.BaseDexClassLoader")]
fn hand_over_entries(cx: &mut Scope<'_>, this: Handle<'_>, count: i32) -> Throws<()> {
    let base = cx.known(Known::BaseDexClassLoader)?;
    let search = base.declared_method(b"findInElements", b"(Ljava/lang/String;)Ljava/lang/Class;");
    let loader = cx.loader_of(Some(this))?;
    loader.search_elements_with(search.expect("the overlay has it"));
    loader.path().into_iter().take(count as usize).for_each(PathEntry::make_element);
    Ok(())
}

#[native("dalvik.system.BaseDexClassLoader")]
fn is_element(cx: &mut Scope<'_>, this: Handle<'_>, entry: i32) -> bool {
    entries(cx, this).get(entry as usize).is_some_and(|entry| entry.is_element())
}

/// Defines a class of one of this loader's entries in `target`, which may be another loader.
#[native("dalvik.system.BaseDexClassLoader")]
fn define_from_entry<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    entry: i32,
    name: Handle<'s>,
    target: Handle<'s>,
) -> Throws<Option<&'s Class>> {
    let target = cx.loader_of(Some(target))?;
    if target.is_trusted() {
        return Err(cx.throw_denial("defining a class in a loader of the library's"));
    }
    let descriptor = descriptor_for_name(cx, name).filter(|descriptor| descriptor.starts_with(b"L"));
    match entries(cx, this).get(entry as usize).zip(descriptor) {
        Some((entry, descriptor)) => cx.load_from_input(target, &entry.input, &descriptor),
        None => Ok(None),
    }
}

#[native("dalvik.system.BaseDexClassLoader")]
fn class_names(cx: &mut Scope<'_>, this: Handle<'_>, entry: i32) -> Vec<String> {
    let Some(input) = input(cx, this, entry) else { return Vec::new() };
    let in_dex = input.dex_files().iter().flat_map(|dex| {
        dex.class_defs()
            .filter_map(|def| Some(descriptor::java_name(dex.type_descriptor(def.ok()?.class).ok()?)))
    });
    in_dex.chain(input.class_file_names().iter().map(|name| name.replace('/', "."))).collect()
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
    adopt,
    open_path,
    open_bytes,
    find_in_entries,
    hand_over_entries,
    is_element,
    define_from_entry,
    class_names,
    package_members,
    entry_count,
    entry_path,
    entry_of,
    has_resource,
    read_resource,
];
