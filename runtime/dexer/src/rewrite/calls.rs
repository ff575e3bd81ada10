//! Picks the kind of DEX call for `invokespecial`, and for calls of the class's own private methods.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{MethodRef, Operand, Proto, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::class_file::{ClassFile, Method};
use crate::stack_code::Insn;

/// The instance methods that a class declares.
pub struct OwnMethods {
    class: Text,
    access: FxHashMap<(Text, Proto), AccessFlags>,
}

impl OwnMethods {
    pub fn of(file: &ClassFile) -> Self {
        let methods = file.methods.iter().map(|method| &method.declaration);
        let access = methods
            .filter(|method| !method.access.is_static())
            .map(|method| ((method.name.clone(), method.proto.clone()), method.access))
            .collect();
        Self { class: file.class.descriptor.clone(), access }
    }

    fn access(&self, method: &MethodRef) -> Option<AccessFlags> {
        let key = (method.class == self.class).then(|| (method.name.clone(), method.proto.clone()))?;
        self.access.get(&key).copied()
    }

    pub fn is_private(&self, method: &MethodRef) -> bool {
        self.access(method).is_some_and(|access| access.contains(AccessFlags::PRIVATE))
    }
}

/// Until this has run, `InvokeKind::Super` stands for any `invokespecial`.
pub fn choose_kinds(file: &mut ClassFile, own: &OwnMethods) {
    let is_interface = file.class.access.contains(AccessFlags::INTERFACE);
    let mut called_exactly = FxHashSet::default();
    let bodies = file.methods.iter_mut().filter_map(|method| method.body.as_mut());
    for insn in bodies.flat_map(|body| &mut body.blocks).flat_map(|block| &mut block.insns) {
        let Insn::Op(Op::Invoke(kind), Operand::Method(method)) = insn else { continue };
        let has_no_code = AccessFlags::ABSTRACT | AccessFlags::NATIVE;
        if *kind == InvokeKind::Super && *method.name == *b"<init>"
            || kind.has_receiver() && own.is_private(method)
        {
            *kind = InvokeKind::Direct;
        } else if *kind == InvokeKind::Super
            && !is_interface
            && own.access(method).is_some_and(|access| !access.intersects(has_no_code))
        {
            called_exactly.insert(method.clone());
            let copy = MethodRef { name: private_name(&method.name), ..MethodRef::clone(method) };
            *insn = Insn::invoke(InvokeKind::Direct, copy);
        }
    }
    // DEX cannot call a class's own virtual method without dispatch, so such calls go to a private copy.
    let class = &file.class.descriptor;
    let wanted =
        |method: &&Method| !called_exactly.is_empty() && called_exactly.contains(&method.reference(class));
    let copies: Vec<Method> = file.methods.iter().filter(wanted).map(private_copy).collect();
    file.methods.extend(copies);
}

fn private_name(name: &[u8]) -> Text {
    Text::from_mutf8(&[b"$special$", name].concat())
}

fn private_copy(method: &Method) -> Method {
    let mut copy = method.clone();
    copy.make_private(private_name(&method.declaration.name));
    copy
}
