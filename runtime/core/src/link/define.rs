//! Makes a class from its definition.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use dalvik_abi::ClassWord;
use dalvik_abi::class::ClassTable;
use dalvik_dex::descriptor::{self, internal_name};
use dalvik_dex::input::Packed;
use dalvik_dex::read::ClassData;
use dalvik_dex::{AccessFlags, mutf8};
use dalvik_warmup::{SearchPath, Translation};

use super::dex::Provenance;
use super::layout::{self, InstanceLayout};
use super::{LinkError, Loader, Privilege, confinement};
use crate::class::{Definition, Known, Members, Origin};
use crate::{Class, Group, Scope, Throws, Unheld};

/// Asks for a class that no loader finds by name.
#[derive(Clone, Copy)]
pub struct Hidden<'a> {
    /// A member of the nest that it joins.
    pub nestmate: Option<&'a Class>,
    /// It stays as long as its loader, even if nothing uses it.
    pub is_strong: bool,
}

/// What is known of a class before it is linked.
pub(super) struct Outline<'a> {
    pub descriptor: &'a [u8],
    pub loader: &'a Loader,
    pub group: &'a Group,
    pub flags: AccessFlags,
    pub superclass: Option<&'a Class>,
    pub interfaces: Vec<&'a Class>,
    pub component: Option<&'a Class>,
    pub display_parent: Option<&'a Class>,
    pub definition: Option<Definition<'a>>,
    pub is_hidden: bool,
}

impl<'s> Scope<'s> {
    /// What `ClassLoader.defineClass` does with a class file. `name` is the one that the caller expects.
    /// A hidden class stays loaded at least until this scope ends.
    pub fn define_class_file(
        &mut self,
        loader: &Loader,
        name: Option<&[u8]>,
        bytes: Vec<u8>,
        hidden: Option<Hidden<'_>>,
    ) -> Throws<&'s Class> {
        let loader = self.keep(loader);
        let origin = name.map_or("a class file".into(), mutf8::decode_lossy);
        self.make_room_for_classes()?;
        let is_alone = hidden.is_some_and(|hidden| !hidden.is_strong);
        let group = if is_alone { self.group_for_hidden_class(loader)? } else { loader.group() };
        let class_file = Packed::plain(bytes.into(), (*origin).into());
        let definition =
            self.translate(loader, group, &class_file, None, name.filter(|_| hidden.is_none()))?;
        if hidden.is_some() && loader.is_confined() {
            self.or_throw(confinement::check_hidden_name(&definition.dex.file, definition.def.class))?;
        }
        if let Some(nestmate) = hidden.and_then(|hidden| hidden.nestmate) {
            definition.dex.joined_nest.get_or_init(|| nestmate.nest_host_descriptor().into());
        }
        let class = self.link_definition(definition, hidden.is_some())?;
        if hidden.is_none() && self.or_throw(loader.record(class))? != class {
            let message = format!("attempted duplicate class definition for {class}");
            return Err(self.throw_new(Known::LinkageError, message));
        }
        Ok(self.announce(class))
    }

    fn group_for_hidden_class(&mut self, loader: &Loader) -> Throws<&'s Group> {
        let object = self.known(Known::Object)?;
        let anchor = self.new_object(object)?;
        let group = self.new_group(anchor);
        group.set_loader(loader);
        Ok(group)
    }

    /// Turns a class file into DEX, and returns the definition of its class, which must be `name` if given.
    pub(super) fn translate<'a>(
        &mut self,
        loader: &'a Loader,
        group: &'a Group,
        class_file: &Packed,
        path: Option<&Arc<SearchPath>>,
        name: Option<&[u8]>,
    ) -> Throws<Definition<'a>> {
        let runtime = self.runtime();
        let translated = self.blocking(|| runtime.warmup.translate(class_file, path));
        let Translation { lessons, definition: def, is_sound } = self.or_throw(translated)?;
        let descriptor = self.or_throw(lessons.file.type_descriptor(def.class))?;
        if let Some(name) = name.map(descriptor::of_name).filter(|name| name != descriptor) {
            let [expected, found] = [&name, descriptor].map(|each| mutf8::decode_lossy(internal_name(each)));
            return Err(
                self.throw_new(Known::NoClassDefFoundError, format_args!("{found} (wrong name: {expected})"))
            );
        }
        if loader.is_confined() {
            let bytes = self.or_throw(class_file.expand().map_err(LinkError::format))?;
            self.or_throw(confinement::check_lambda_names(&lessons.file, descriptor, &bytes))?;
        }
        let dex =
            self.or_throw(runtime.link_dex(lessons, loader, group, Provenance::Translated { is_sound }))?;
        Ok(Definition { dex, def })
    }

    /// Links a class that a search has found. If another thread was quicker, its class is returned.
    pub(super) fn define_named<'a>(&mut self, definition: Definition<'a>) -> Throws<&'a Class> {
        let class = self.link_definition(definition, false)?;
        let recorded = self.or_throw(class.loader().record(class))?;
        Ok(if recorded == class { self.announce(class) } else { recorded })
    }

    /// Links a class that the translator made for a lambda.
    pub(super) fn define_companion<'a>(&mut self, definition: Definition<'a>) -> Throws<&'a Class> {
        self.link_definition(definition, false).map(|class| self.announce(class))
    }

    fn announce<'a>(&self, class: &'a Class) -> &'a Class {
        self.runtime().classes_loaded.fetch_add(1, Ordering::Relaxed);
        if let Some(Definition { dex, .. }) =
            class.definition().filter(|_| self.runtime().verbose_class.load(Ordering::Relaxed))
        {
            let names = class.loader().original_names.get();
            let name = names.map_or_else(|| class.to_string(), |names| names.class(class));
            crate::report(format_args!("[class,load] {name} source: {}", dex.file.origin()));
        }
        class
    }

    fn link_definition<'a>(&mut self, definition: Definition<'a>, is_hidden: bool) -> Throws<&'a Class> {
        let Definition { dex, def } = definition;
        let descriptor = self.or_throw(dex.file.type_descriptor(def.class))?;
        if !dex.loader().is_boot() {
            self.make_room_for_classes()?;
        }
        self.or_throw(self.runtime().check_package(dex.loader(), descriptor))?;
        self.verify_definition(definition)?;
        let (superclass, interfaces) = self.load_supertypes(definition, descriptor)?;
        let outline = Outline {
            descriptor,
            loader: dex.loader(),
            group: dex.group(),
            flags: def.access,
            superclass,
            interfaces,
            component: None,
            display_parent: superclass,
            definition: Some(definition),
            is_hidden,
        };
        let data = self.or_throw(dex.file.class_data(&def))?;
        // Statics lie in the mirror, after the fields of `Class`, which has to place its own without help.
        let mirror_size = match descriptor {
            _ if data.static_fields.is_empty() => Some(0),
            b"Ljava/lang/Class;" if dex.loader().has(Privilege::SpecialLayouts) => None,
            _ => Some(self.known(Known::Class)?.table().instance_size),
        };
        let class = self.allocate_class(outline, data.virtual_methods.len())?;
        let linked = check_supertypes(class).and_then(|()| self.link_members(class, &data, mirror_size));
        let (members, instance) = self.or_throw(linked)?;
        self.finish_class(class, members, &instance, Vec::new())?;
        if dex.is_translation {
            // SAFETY: it is the file's own.
            self.or_throw(unsafe { dex.record_type(def.class, class) })?;
        }
        Ok(class)
    }

    fn load_supertypes<'a>(
        &mut self,
        definition: Definition<'a>,
        descriptor: &'a [u8],
    ) -> Throws<(Option<&'a Class>, Vec<&'a Class>)> {
        let Definition { dex, def } = definition;
        let loading = &self.thread().loading;
        let key = (dex.loader().id, descriptor.into());
        if loading.borrow().contains(&key) {
            let name = descriptor::java_name(descriptor);
            let message = format!("{}: {name} is its own supertype", dex.file.origin());
            return Err(self.throw_new(Known::ClassCircularityError, message));
        }
        // The library's hierarchy is shallow enough for the reserve, and is needed to report an overflow.
        if !dex.loader().is_boot() && self.thread().is_out_of_native_stack() {
            return Err(self.throw_stack_overflow());
        }
        let interfaces = self.or_throw(dex.file.interfaces(&def))?;
        loading.borrow_mut().push(key);
        let superclass = def.superclass.map(|index| self.resolve_type(dex, index)).transpose();
        let supertypes = superclass.and_then(|superclass| {
            Ok((
                superclass,
                interfaces.iter().map(|index| self.resolve_type(dex, index)).collect::<Throws<_>>()?,
            ))
        });
        loading.borrow_mut().pop();
        supertypes
    }

    fn link_members(
        &self,
        class: &Class,
        data: &ClassData,
        mirror_size: Option<u32>,
    ) -> Result<(Members, InstanceLayout), LinkError> {
        let mut members = Members::default();
        let mut instance = layout::place_fields(class, data, mirror_size, &mut members)?;
        self.runtime().link_methods(class, data, &mut members)?;
        instance.has_finalizer = super::vtable::has_finalizer(&members.vtable);
        Ok((members, instance))
    }

    /// Gives a class its address and its word, with room for `new_slots` more vtable slots than it inherits.
    pub(super) fn allocate_class<'a>(&mut self, outline: Outline<'a>, new_slots: usize) -> Throws<&'a Class> {
        let inherited_slots = outline.superclass.map_or(0, |superclass| superclass.members().vtable.len());
        let size = size_of::<ClassTable>() + (inherited_slots + new_slots) * 4;
        let word = self.or_throw(self.runtime().allocate_metadata(outline.group, size))?;
        let has_hidden_word = outline.superclass.is_some_and(|superclass| superclass.has_hidden_word)
            || outline.loader.has(Privilege::SpecialLayouts) && layout::adds_hidden_word(outline.descriptor);
        // SAFETY: the class goes in its group, which keeps its loader, its file and what it has resolved through those.
        let class = unsafe {
            let link = |class| Unheld::new(class);
            Class {
                word: ClassWord(word),
                descriptor: Unheld::new(outline.descriptor),
                loader: Unheld::new(outline.loader),
                group: Unheld::new(outline.group),
                flags: outline.flags,
                superclass: outline.superclass.map(link),
                interfaces: outline.interfaces.into_iter().map(link).collect(),
                component: outline.component.map(link),
                definition: outline.definition.map(|Definition { dex, def }| (Unheld::new(dex), def)),
                origin: Origin::of(outline.flags, || {
                    self.runtime().policy.is_of_framework(outline.descriptor)
                }),
                is_hidden: outline.is_hidden,
                base: self.base(),
                display_parent: outline.display_parent.map(link),
                hashed_supertypes: OnceLock::new(),
                has_hidden_word,
                members: OnceLock::new(),
                array: OnceLock::new(),
                nest_host: outline.definition.map(|it| it.dex.joined_nest.clone()).unwrap_or_default(),
                initialization: Default::default(),
            }
        };
        Ok(outline.group.keep(class))
    }
}

fn check_supertypes(class: &Class) -> Result<(), LinkError> {
    let origin =
        class.definition().map(|definition| definition.dex.file.origin().as_str()).unwrap_or_default();
    let Some(superclass) = class.superclass() else {
        let is_root = class.loader().is_boot() && class.descriptor() == b"Ljava/lang/Object;";
        return if is_root {
            Ok(())
        } else {
            Err(LinkError::format(format!("{origin}: {class} has no superclass")))
        };
    };
    if superclass.is_interface() {
        return Err(LinkError::incompatible(format!(
            "class {class} has interface {superclass} as super class"
        )));
    }
    if superclass.flags.contains(AccessFlags::FINAL)
        || class.is_interface() && superclass.superclass().is_some()
    {
        return Err(LinkError::incompatible(format!("class {class} cannot inherit from {superclass}")));
    }
    if let Some(other) = class.interfaces().find(|interface| !interface.is_interface()) {
        return Err(LinkError::incompatible(format!(
            "class {class} cannot implement {other}, which is not an interface"
        )));
    }
    match class.interfaces().chain([superclass]).find(|supertype| !class.can_access_class(supertype)) {
        Some(supertype) if supertype.is_guarded() => Err(LinkError::guarded(supertype)),
        Some(supertype) => {
            Err(LinkError::access(format!("class {class} cannot access its supertype {supertype}")))
        }
        None => Ok(()),
    }
}
