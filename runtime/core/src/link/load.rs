//! Finds a class by name.

use dalvik_dex::descriptor::{internal_name, java_name};
use dalvik_dex::{DexFile, mutf8};
use dalvik_known::{self as known, Known};
use dalvik_warmup::Key;

use super::dex::Provenance;
use super::{LinkedDex, Loader};
use crate::class::Definition;
use crate::{Class, Handle, Scope, Thrown, Throws, Unheld};

const NOT_FOUND: Known = Known::ClassNotFoundException;

impl<'s> Scope<'s> {
    /// The class that `descriptor` means to `loader`, or `NoClassDefFoundError`. It is not initialized.
    pub fn load_class<'a>(&mut self, loader: &'a Loader, descriptor: &[u8]) -> Throws<&'a Class> {
        self.nested(|cx| {
            let thrown = match cx.try_load_class(loader, descriptor) {
                Ok(Some(class)) => return Ok(class),
                Ok(None) => cx.throw_not_found(descriptor),
                // A loader that is written in Java would give only the name.
                Err(thrown) if cx.runtime().library.absent_module_of(descriptor).is_some() => {
                    cx.catch_only(thrown, NOT_FOUND)?;
                    cx.throw_not_found(descriptor)
                }
                Err(thrown) => thrown,
            };
            let cause = cx.catch_only(thrown, NOT_FOUND)?;
            Err(cx.throw_missing_class(descriptor, cause))
        })
    }

    fn throw_not_found(&mut self, descriptor: &[u8]) -> Thrown {
        let name = java_name(descriptor);
        let message = match self.runtime().library.absent_module_of(descriptor) {
            Some(module) => {
                format!("{name} is of the JDK's module {module}, and dalvik-run lacks its package")
            }
            None if descriptor.starts_with(b"Ljava/") => {
                format!("{name} is not in dalvik-run's class library")
            }
            None => format!(
                "{name} is not on the class path; add a DEX, JAR or APK file that defines it with -cp"
            ),
        };
        self.throw_new(NOT_FOUND, message)
    }

    fn throw_missing_class(&mut self, descriptor: &[u8], cause: Handle<'_>) -> Thrown {
        let (start, name) = if self.is_android() {
            ("Failed resolution of: ", descriptor)
        } else {
            ("", internal_name(descriptor))
        };
        let message = format!("{start}{}", mutf8::decode_lossy(name));
        self.throw_caused(Known::NoClassDefFoundError, message, Some(cause))
    }

    /// As [`Self::load_class`], but a missing class is `None`, or the `ClassNotFoundException` of a loader
    /// that is written in Java.
    pub fn try_load_class<'a>(&mut self, loader: &'a Loader, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
        if let Some(class) = loader.recorded_class(descriptor) {
            return Ok(Some(class));
        }
        self.runtime().assert_owns(loader);
        let found = match descriptor {
            [b'[', b'V'] => None,
            [b'[', ..] if descriptor.iter().take_while(|&&byte| byte == b'[').count() > 255 => None,
            [b'[', component @ ..] => self
                .try_load_class(loader, component)?
                .map(|component| self.array_class(component))
                .transpose()?,
            [letter @ (b'Z' | b'B' | b'C' | b'S' | b'I' | b'F' | b'J' | b'D' | b'V')] => {
                Some(self.primitive_class(*letter)?)
            }
            [b'L', _, .., b';'] if loader.is_boot() => self.load_from_library(descriptor)?,
            [b'L', _, .., b';'] => match loader.native_parent.get() {
                Some(parent) => self.load_natively(loader, parent, descriptor)?,
                None => self.load_through_java(loader, descriptor)?,
            },
            _ => None,
        };
        self.or_throw(found.map(|class| loader.record(class)).transpose())
    }

    fn load_from_library(&mut self, descriptor: &[u8]) -> Throws<Option<&'s Class>> {
        let runtime = self.runtime();
        let found = runtime.library.find_class(descriptor).filter(|_| !runtime.policy.hides(descriptor));
        let Some((file, index)) = found else { return Ok(None) };
        let dex = runtime.loaders.library[file].get_or_init(|| {
            let bytes = runtime.library.file(file);
            // The cache is of one build, so its number is enough to tell it by.
            let key = Key::of(&file.to_le_bytes());
            let file = DexFile::open(bytes, "the class library").expect("the build checks the library");
            let lessons = runtime.warmup.lessons_of(&file.into(), Some(key));
            let loader = runtime.boot_loader();
            let dex = runtime
                .link_dex(lessons, loader, loader.group(), Provenance::Given)
                .expect("there is room for the library's types");
            // SAFETY: the boot loader's group is permanent.
            unsafe { Unheld::new(dex) }
        });
        let def = self.or_throw(dex.file.class_def(index))?;
        self.define_named(Definition { dex, def }).map(Some)
    }

    fn load_natively<'a>(
        &mut self,
        loader: &'a Loader,
        parent: &'a Loader,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        if let Some(class) = self.load_ahead_of_library(loader, descriptor)? {
            return Ok(Some(class));
        }
        match self.try_load_class(parent, descriptor) {
            Ok(None) => {}
            Err(thrown) => _ = self.catch_only(thrown, NOT_FOUND)?,
            found => return found,
        }
        self.load_from_path(loader, descriptor)
    }

    /// The class path's class of this name, if `loader` is the class path's and the library yields the name.
    pub fn load_ahead_of_library<'a>(
        &mut self,
        loader: &'a Loader,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        let is_first = loader.group().is_permanent() && self.runtime().policy.yields(descriptor);
        if is_first { self.load_from_path(loader, descriptor) } else { Ok(None) }
    }

    fn load_through_java(&mut self, loader: &Loader, descriptor: &[u8]) -> Throws<Option<&'s Class>> {
        let Some(object) = loader.object() else { return Ok(None) };
        let dotted: Vec<u8> =
            internal_name(descriptor).iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect();
        let (name, object) = (self.new_string_from_mutf8(&dotted)?, self.root_global(object));
        let answer = self.call_static(known::class_loader::LOAD_FOR_VM, &[object.into(), name.into()])?;
        let class = answer.object().and_then(|mirror| self.mirrored_class(mirror));
        Ok(class.filter(|class| class.descriptor() == descriptor && !class.is_hidden))
    }

    /// The class that a type index of `dex` means. Access is not checked.
    pub fn resolve_type<'a>(&mut self, dex: &'a LinkedDex, index: u32) -> Throws<&'a Class> {
        if let Some(class) = dex.resolved_type(index) {
            return Ok(class);
        }
        let descriptor = self.or_throw(dex.file.type_descriptor(index))?;
        let companion = if dex.is_translation { self.or_throw(dex.file.definition_of(index))? } else { None };
        let class = match companion {
            Some(def) => self.define_companion(Definition { dex, def })?,
            None => self.load_class(dex.loader(), descriptor)?,
        };
        // SAFETY: it is the file's own, or loading has recorded it.
        self.or_throw(unsafe { dex.record_type(index, class) })
    }
}
