//! What a VM makes of Android's framework, of which the library has little: empty classes stand in for those that
//! an app's own classes extend or implement.

use dalvik_core::link::{LinkPolicy, StandIns};
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Code, Item, MethodRef, Operand, Proto, SymbolicInstruction, Text};
use dalvik_dex::{AccessFlags, DexFile};

const FRAMEWORK: &[u8] = b"Landroid/";
const OBJECT: &str = "Ljava/lang/Object;";

pub struct Framework {
    /// Whether the program is to think that it is on a device.
    pub is_device: bool,
}

impl LinkPolicy for Framework {
    fn is_of_framework(&self, descriptor: &[u8]) -> bool {
        descriptor.starts_with(FRAMEWORK)
    }

    fn hides(&self, descriptor: &[u8]) -> bool {
        if self.is_device { is_desktop_only(descriptor) } else { is_device_only(descriptor) }
    }

    fn stand_ins_for(&self, input: &Input) -> StandIns {
        if self.is_device { supertypes_in(input) } else { StandIns::default() }
    }

    fn stand_in(&self, descriptor: &[u8], is_interface: bool) -> model::Class {
        stand_in(descriptor, is_interface)
    }
}

/// Whether the library has this class only for programs that are to think that they are on a device.
pub fn is_device_only(descriptor: &[u8]) -> bool {
    descriptor.starts_with(b"Landroid/content/") || descriptor == b"Ldalvik/system/VMStack;"
}

/// Whether it is of a package that no device has. Apps ask for those to learn where they are, and bring their own.
fn is_desktop_only(descriptor: &[u8]) -> bool {
    #[rustfmt::skip]
    const PACKAGES: &[&str] = &[
        "Lcom/sun/management/", "Lcom/sun/net/httpserver/", "Lcom/sun/source/", "Lcom/sun/tools/",
        "Ljava/applet/", "Ljava/awt/", "Ljava/lang/instrument/", "Ljava/lang/management/", "Ljava/net/http/", "Ljava/rmi/",
        "Ljavax/accessibility/", "Ljavax/imageio/", "Ljavax/management/", "Ljavax/naming/", "Ljavax/print/", "Ljavax/rmi/",
        "Ljavax/script/", "Ljavax/security/auth/kerberos/", "Ljavax/security/sasl/", "Ljavax/smartcardio/",
        "Ljavax/sound/", "Ljavax/sql/rowset/", "Ljavax/swing/", "Ljavax/xml/crypto/", "Lorg/ietf/",
    ];
    // A device has the first, and `java.beans` needs the second.
    const KEPT: &[&str] = &["Ljava/awt/font/", "Ljavax/swing/SwingContainer;"];
    let is_in = |list: &[&str]| list.iter().any(|start| descriptor.starts_with(start.as_bytes()));
    is_in(PACKAGES) && !is_in(KEPT)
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
        SymbolicInstruction::new(Op::Invoke(InvokeKind::Direct), &[0], inherited),
        SymbolicInstruction::new(Op::ReturnVoid, &[], Operand::None),
    ];
    let code = Code { registers: 1, items: body.map(Item::Instruction).into(), ..Code::default() };
    let mut class = model::Class::new(name, access, Some(superclass.into()));
    class.methods.push(model::Method::new("<init>".into(), proto, AccessFlags::PUBLIC, Some(code)));
    class
}

/// What cannot be read is left out: loading that class will report it.
fn supertypes_in(input: &Input) -> StandIns {
    let mut found = StandIns::default();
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

fn add_supertypes(dex: &DexFile, found: &mut StandIns) {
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
