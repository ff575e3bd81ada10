//! Empty classes in place of the framework classes that an app's own classes extend or implement.
//!
//! Which names have one follows from a loader's files, never from what has been loaded so far. The verifier
//! lets a missing class pass for any other, so a class that was once missing must stay so.

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Code, Instruction, Item, MethodRef, Operand, Proto, Text};
use dalvik_dex::{AccessFlags, DexFile};
use rustc_hash::FxHashMap;

use super::{LinkError, Loader};
use crate::class::Definition;
use crate::{Class, Scope, Throws};

const FRAMEWORK: &[u8] = b"Landroid/";
const OBJECT: &str = "Ljava/lang/Object;";

/// The framework's names that are supertypes in one input, and whether each is an interface.
pub(super) type Supertypes = FxHashMap<Text, bool>;

/// Whether the library has this class only for programs that are to think that they are on a device.
pub fn is_device_only(descriptor: &[u8]) -> bool {
    descriptor.starts_with(b"Landroid/content/") || descriptor == b"Ldalvik/system/VMStack;"
}

/// Code passes an activity as a `Context` and throws an exception, so those must be what they seem.
fn superclass_of(descriptor: &[u8]) -> &'static str {
    const WRAPPER: &str = "Landroid/content/ContextWrapper;";
    match descriptor {
        b"Landroid/app/Activity;" | b"Landroid/app/Service;" | b"Landroid/app/Application;" => WRAPPER,
        b"Landroid/view/ContextThemeWrapper;" => WRAPPER,
        _ if descriptor.ends_with(b"Activity;") => "Landroid/app/Activity;",
        _ if descriptor.ends_with(b"Service;") => "Landroid/app/Service;",
        _ if descriptor.ends_with(b"Exception;") => "Ljava/lang/Exception;",
        _ => OBJECT,
    }
}

/// A class has only a constructor with no parameters, and an interface nothing.
pub fn stand_in(descriptor: &[u8], is_interface: bool) -> model::Class {
    let (name, access) = (Text::from_mutf8(descriptor), AccessFlags::PUBLIC | AccessFlags::SYNTHETIC);
    if is_interface {
        let access = access | AccessFlags::INTERFACE | AccessFlags::ABSTRACT;
        return model::Class::new(name, access, Some(OBJECT.into()));
    }
    let (superclass, proto) = (superclass_of(descriptor), Proto("()V".into()));
    let inherited = Operand::Method(MethodRef::new(superclass, "<init>", proto.clone()).into());
    let body = [
        Instruction::new(Op::Invoke(InvokeKind::Direct), &[0], inherited),
        Instruction::new(Op::ReturnVoid, &[], Operand::None),
    ];
    let code = Code { registers: 1, items: body.map(Item::Instruction).into(), ..Code::default() };
    let mut class = model::Class::new(name, access, Some(superclass.into()));
    class.methods.push(model::Method::new("<init>".into(), proto, AccessFlags::PUBLIC, Some(code)));
    class
}

/// What cannot be read is left out: loading that class will report it.
pub(super) fn supertypes_in(input: &Input) -> Supertypes {
    let mut found = Supertypes::default();
    input.dex_files().iter().for_each(|dex| add_supertypes(dex, &mut found));
    let listed =
        input.class_file_names().into_iter().filter_map(|name| Some(input.class_file(&name).ok()??.bytes));
    for bytes in listed.chain(input.lone_class_file().cloned()) {
        let names_framework = bytes.windows(FRAMEWORK.len() - 1).any(|text| text == &FRAMEWORK[1..]);
        if let Some(Ok(dex)) = names_framework.then(|| dalvik_dexer::translate(&bytes))
            && let Ok(dex) = DexFile::open(dex, input.origin().clone())
        {
            add_supertypes(&dex, &mut found);
        }
    }
    found
}

fn add_supertypes(dex: &DexFile, found: &mut Supertypes) {
    for class in dex.class_defs().flatten() {
        let interfaces = dex.interfaces(&class).into_iter().flat_map(|list| list.iter());
        let all = class
            .superclass
            .map(|index| (index, false))
            .into_iter()
            .chain(interfaces.map(|index| (index, true)));
        for (index, is_interface) in all {
            let mut name = dex.type_descriptor(index).unwrap_or_default();
            while name.starts_with(FRAMEWORK) && !found.contains_key(name) {
                found.insert(Text::from_mutf8(name), is_interface);
                name = if is_interface { OBJECT } else { superclass_of(name) }.as_bytes();
            }
        }
    }
}

impl Class {
    /// Whether it is a stand-in whose place in the hierarchy is unknown. It adds nothing to `Object`, so it is
    /// safe to let any object pass for it, as for an interface: a `Button` may then be used as a `View`.
    pub fn is_placeless(&self) -> bool {
        self.flags.contains(AccessFlags::SYNTHETIC)
            && self.descriptor().starts_with(FRAMEWORK)
            && self.superclass().is_some_and(|superclass| superclass.superclass().is_none())
            && self.interfaces().len() == 0
            && self.instance_fields().is_empty()
            && self.methods().iter().all(|method| method.is_static() || method.name() == b"<init>")
    }
}

impl Scope<'_> {
    /// For a class that `loader` has been searched for in vain.
    pub(super) fn define_stand_in<'a>(
        &mut self,
        loader: &'a Loader,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        if !(self.runtime().options.android && descriptor.starts_with(FRAMEWORK)) {
            return Ok(None);
        }
        let usage =
            loader.path().iter().find_map(|entry| entry.framework_supertypes().get(descriptor).copied());
        let model = usage.map(|is_interface| stand_in(descriptor, is_interface));
        model.map(|model| self.define_model(loader, model, "a stand-in")).transpose()
    }

    /// Defines a class that no file has, unless `loader` has one of that name already.
    pub fn define_model<'a>(
        &mut self,
        loader: &'a Loader,
        model: model::Class,
        origin: &str,
    ) -> Throws<&'a Class> {
        let bytes = self.linked(dalvik_dex::write::write_file(&[model]).map_err(LinkError::format))?;
        let file = self.linked(DexFile::open(bytes, origin))?;
        let dex = self.linked(self.runtime().link_dex(file.into(), loader, loader.group(), false))?;
        let def = self.linked(dex.file.class_def(0))?;
        self.define_named(Definition { dex, def })
    }
}
