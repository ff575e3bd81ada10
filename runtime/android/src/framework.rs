//! What a VM makes of Android's framework, of which the library has a part: which classes a program sees, and the empty
//! ones that stand in for those that an app's own classes extend or implement.

use std::sync::Arc;

use dalvik_core::link::{LinkPolicy, StandIns};
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Code, Item, MethodRef, Operand, Proto, SymbolicInstruction, Text};
use dalvik_dex::{AccessFlags, DexFile, descriptor, mutf8};

use crate::packages;

const FRAMEWORK: &[u8] = b"Landroid/";
const OBJECT: &str = "Ljava/lang/Object;";

pub struct Framework {
    /// Whether the program is to think that it is on a device.
    pub is_device: bool,
    pub class_path: Vec<Arc<Input>>,
}

impl LinkPolicy for Framework {
    fn is_of_framework(&self, descriptor: &[u8]) -> bool {
        descriptor.starts_with(FRAMEWORK)
    }

    fn hides(&self, descriptor: &[u8]) -> bool {
        packages::is_hidden(descriptor, self.is_device)
    }

    fn yields(&self, descriptor: &[u8]) -> bool {
        let mut inputs = self.class_path.iter();
        if descriptor.starts_with(FRAMEWORK) {
            // An app's own copy loses, as on a device. Any other is one that the user has chosen.
            inputs.any(|input| !input.kind().is_for_android() && defines(input, descriptor))
        } else if descriptor.starts_with(b"Lorg/json/") {
            // A copy in class files was built for a JVM, and has more than Android's.
            inputs.any(|input| has_class_file(input, descriptor))
        } else {
            self.is_device
                && packages::is_only_in_jdk(descriptor)
                && inputs.any(|input| defines(input, descriptor))
        }
    }

    fn is_expected(&self, descriptor: &[u8]) -> bool {
        self.is_device && packages::is_on_device(descriptor)
    }

    fn stand_ins_for(&self, input: &Input) -> StandIns {
        if self.is_device { supertypes_in(input) } else { StandIns::default() }
    }

    fn stand_in(&self, descriptor: &[u8], is_interface: bool) -> model::Class {
        stand_in(descriptor, is_interface)
    }
}

pub fn defines(input: &Input, class: &[u8]) -> bool {
    let is_lone = |bytes| {
        dalvik_dexer::summarize(bytes).is_ok_and(|summary| *summary.name == *descriptor::internal_name(class))
    };
    input.dex_files().iter().any(|dex| matches!(dex.find_class(class), Ok(Some(_))))
        || has_class_file(input, class)
        || input.lone_class_file().is_some_and(|bytes| is_lone(bytes))
}

fn has_class_file(input: &Input, class: &[u8]) -> bool {
    input.locate(&format!("{}.class", mutf8::decode_lossy(descriptor::internal_name(class)))).is_some()
}

/// Code passes an activity as a `Context` and throws an exception, so those must be what they seem.
fn superclass_of(descriptor: &[u8]) -> &'static str {
    let is_in = |package: &str| descriptor.starts_with(package.as_bytes());
    match descriptor {
        b"Landroid/app/Activity;" => "Landroid/view/ContextThemeWrapper;",
        b"Landroid/appwidget/AppWidgetProvider;" | b"Landroid/app/admin/DeviceAdminReceiver;" => {
            "Landroid/content/BroadcastReceiver;"
        }
        _ if descriptor.ends_with(b"Provider;")
            && (is_in("Landroid/provider/") || is_in("Landroid/content/")) =>
        {
            "Landroid/content/ContentProvider;"
        }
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
