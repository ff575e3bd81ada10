//! A method of a linked class. Most are never called, so all but the least is worked out on first use.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};

use dalvik_abi::calls::ARGUMENT_REGISTERS;
use dalvik_abi::{MethodWord, Storage};
use dalvik_dex::flow::{FlowError, TypeFlow, ValueTypes};
use dalvik_dex::model::Annotation;
use dalvik_dex::read::{CodeItem, EncodedMethod, TryItem};
use dalvik_dex::{AccessFlags, descriptor, mutf8};
use rustc_hash::FxBuildHasher;

use super::{Class, Definition, Implementation, identified_by_address};
use crate::Unheld;
use crate::link::LinkedDex;
use crate::stack::DecodedCode;

pub struct Method {
    pub word: MethodWord,
    pub(crate) class: Unheld<Class>,
    pub(crate) name: Unheld<[u8]>,
    pub flags: AccessFlags,
    /// For a virtual method, its place in the vtable, or among the methods of its interface.
    pub slot: u32,
    /// Its index in its file.
    pub index: u32,
    pub linker: Option<Linker>,
    passes_plainly: AtomicBool,
    pub(crate) decoded: OnceLock<Box<DecodedCode>>,
    pub(crate) name_hash: u32,
    code_offset: Option<u32>,
    descriptor: OnceLock<Box<[u8]>>,
    details: OnceLock<Box<Details>>,
}

struct Details {
    argument_kinds: Box<[Storage]>,
    argument_registers: usize,
    result_kind: Option<Storage>,
    flow: OnceLock<Result<TypeFlow, FlowError>>,
    value_types: OnceLock<Option<Box<ValueTypes>>>,
    tries: OnceLock<Box<[TryItem]>>,
    is_hidden: OnceLock<bool>,
    implementation: AtomicPtr<Implementation>,
    /// A native method's own code, whatever has replaced that.
    native_code: AtomicPtr<Implementation>,
}

/// A method of `MethodHandle` that stands for a jump to another method. Each signature has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linker {
    /// Goes to the code of its receiver's `LambdaForm`, with all the arguments.
    InvokeBasic,
    /// `linkToStatic` and `linkToSpecial` go to their last argument, a `MemberName`, with the others.
    Exact,
    /// `linkToVirtual` and `linkToInterface` do the same, but select by the class of their first argument.
    Dispatching,
}

pub(crate) fn hash_name(name: &[u8]) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl Method {
    #[inline]
    pub fn class(&self) -> &Class {
        &self.class
    }

    #[inline]
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// # Safety
    /// `name` is in the file of `class`, whose group gets the result.
    pub(crate) unsafe fn new(word: MethodWord, class: &Class, name: &[u8], encoded: &EncodedMethod) -> Self {
        // SAFETY: the caller's promise.
        let (class, name) = unsafe { (Unheld::new(class), Unheld::new(name)) };
        Self {
            word,
            class,
            name,
            flags: encoded.access,
            slot: 0,
            index: encoded.index,
            linker: None,
            passes_plainly: AtomicBool::new(false),
            decoded: OnceLock::new(),
            name_hash: hash_name(&name),
            code_offset: encoded.code_offset,
            descriptor: OnceLock::new(),
            details: OnceLock::new(),
        }
    }

    /// The signature-polymorphic method `self`, as it is for one signature.
    pub(crate) fn specialized(&self, word: MethodWord, linker: Linker, descriptor: &[u8]) -> &Self {
        let descriptor = OnceLock::from(Box::from(descriptor));
        // SAFETY: it has the class and the name of `self`, and goes in that group.
        let plain = unsafe { Self::new(word, self.class(), self.name(), &self.encoded()) };
        self.class().group().keep(Self { linker: Some(linker), descriptor, ..plain })
    }

    /// The file that defines it, and that the indices in its code refer to.
    #[inline]
    pub fn dex(&self) -> &LinkedDex {
        self.definition().dex
    }

    fn definition(&self) -> Definition<'_> {
        self.class().definition().expect("only classes from a file declare methods")
    }

    /// `(I[J)V`, without the receiver.
    pub fn descriptor(&self) -> &[u8] {
        self.descriptor.get_or_init(|| {
            let file = &self.dex().file;
            let proto = file.method_id(self.index).and_then(|id| self.dex().method_descriptor(id.proto));
            proto.expect("linking has read the prototype").into()
        })
    }

    #[inline]
    pub fn is_static(&self) -> bool {
        self.flags.is_static()
    }

    #[inline]
    pub fn is_native(&self) -> bool {
        self.flags.contains(AccessFlags::NATIVE)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.contains(AccessFlags::ABSTRACT)
    }

    /// Whether it is neither static, nor private, nor a constructor.
    pub fn is_virtual(&self) -> bool {
        !self.flags.is_direct() && self.name() != b"<init>"
    }

    #[inline]
    fn details(&self) -> &Details {
        self.details.get_or_init(|| {
            let kind =
                |descriptor: &[u8]| descriptor.first().and_then(|&letter| Storage::from_descriptor(letter));
            let receiver = (!self.is_static()).then_some(Storage::Reference);
            let parameters = descriptor::parameters(self.descriptor()).filter_map(kind);
            let argument_kinds: Box<[Storage]> = receiver.into_iter().chain(parameters).collect();
            let result_kind = kind(descriptor::return_type(self.descriptor()));
            let is_plain = argument_kinds.len() <= ARGUMENT_REGISTERS.len()
                && argument_kinds.iter().all(|kind| !kind.is_wide() && !kind.is_floating())
                && !result_kind.is_some_and(Storage::is_floating);
            self.passes_plainly.store(is_plain, Ordering::Relaxed);
            Box::new(Details {
                argument_registers: argument_kinds.iter().map(|kind| 1 + usize::from(kind.is_wide())).sum(),
                argument_kinds,
                result_kind,
                flow: OnceLock::new(),
                value_types: OnceLock::new(),
                tries: OnceLock::new(),
                is_hidden: OnceLock::new(),
                implementation: AtomicPtr::default(),
                native_code: AtomicPtr::default(),
            })
        })
    }

    /// One for each argument, the receiver included.
    #[inline]
    pub fn argument_kinds(&self) -> &[Storage] {
        &self.details().argument_kinds
    }

    #[inline]
    pub fn argument_registers(&self) -> usize {
        self.details().argument_registers
    }

    /// Whether it is known that each DEX register of its arguments goes in one general register, and that its result
    /// comes back in one. That is worked out by its first call.
    #[inline(always)]
    pub fn passes_plainly(&self) -> bool {
        self.passes_plainly.load(Ordering::Relaxed)
    }

    /// `None` for `void`.
    #[inline]
    pub fn result_kind(&self) -> Option<Storage> {
        self.details().result_kind
    }

    /// Which of the argument registers hold references.
    pub fn reference_arguments(&self) -> impl Iterator<Item = usize> {
        let placed = self.argument_kinds().iter().scan(0, |next, &kind| {
            Some((std::mem::replace(next, *next + 1 + usize::from(kind.is_wide())), kind))
        });
        placed.filter(|&(_, kind)| kind == Storage::Reference).map(|(register, _)| register)
    }

    /// The interpreter's form of it, from when it first runs.
    #[inline(always)]
    pub fn decoded(&self) -> Option<&DecodedCode> {
        self.decoded.get().map(|code| &**code)
    }

    /// Keeps `code`, unless another thread was quicker, and returns what stands.
    ///
    /// # Safety
    /// The method has been verified, and `code` does what it does.
    pub unsafe fn set_decoded(&self, code: DecodedCode) -> &DecodedCode {
        self.decoded.get_or_init(|| {
            self.class().loader().note_first_call(self);
            Box::new(code)
        })
    }

    #[inline]
    pub(super) fn newest_implementation(&self) -> &AtomicPtr<Implementation> {
        &self.details().implementation
    }

    #[inline]
    pub(super) fn native_code_slot(&self) -> &AtomicPtr<Implementation> {
        &self.details().native_code
    }

    pub fn encoded(&self) -> EncodedMethod {
        EncodedMethod { index: self.index, access: self.flags, code_offset: self.code_offset }
    }

    /// `None` if it is abstract or native, or its code cannot be read, which [`Self::flow`] explains.
    pub fn code(&self) -> Option<CodeItem<'_>> {
        self.dex().file.code_item(self.code_offset?).ok()
    }

    pub fn flow(&self) -> Result<&TypeFlow, &FlowError> {
        self.details().flow.get_or_init(|| TypeFlow::of(&self.dex().file, &self.encoded())).as_ref()
    }

    /// Only the compiler asks, for each compilation that the method is part of.
    pub fn value_types(&self) -> Option<&ValueTypes> {
        let infer =
            || ValueTypes::of(&self.dex().file, &self.encoded(), self.flow().ok()?).ok().map(Box::new);
        self.details().value_types.get_or_init(infer).as_deref()
    }

    pub fn tries(&self) -> &[TryItem] {
        self.details()
            .tries
            .get_or_init(|| self.code().and_then(|code| code.tries().ok()).unwrap_or_default().into())
    }

    pub fn line_at(&self, pc: u32) -> Option<u32> {
        self.code()?.line_at(pc).ok()?
    }

    /// Whether stack traces give this instruction's address for its line, and no file, as Android does for DEX
    /// that has no debug information. A translated class file has no addresses that a user could look up.
    pub fn shows_address(&self, pc: u32) -> bool {
        let is_from_dex = !(self.class().loader().is_boot() || self.dex().is_translation);
        is_from_dex && self.code_offset.is_some() && self.line_at(pc).is_none()
    }

    pub fn has_annotation(&self, descriptor: &[u8]) -> bool {
        let Definition { dex, def } = self.definition();
        dex.file.annotations(&def).and_then(|all| all.method_has(self.index, descriptor)).unwrap_or(false)
    }

    /// Its annotations of every visibility; none if the file is damaged there.
    pub fn annotations(&self) -> Vec<Annotation> {
        let Definition { dex, def } = self.definition();
        dex.file.annotations(&def).and_then(|all| all.of_method(self.index)).unwrap_or_default()
    }

    /// Whether stack traces leave it out.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        let find = || {
            // The method that a patch has put in its place stands for it.
            let is_replaced = self.class().loader().is_boot() && self.name().starts_with(b"original$");
            is_replaced
                || self.class().is_hidden
                || self.has_annotation(b"Ljdk/internal/vm/annotation/Hidden;")
        };
        *self.details().is_hidden.get_or_init(find)
    }

    pub(crate) fn has_signature_of(&self, other: &Self) -> bool {
        self.name_hash == other.name_hash
            && self.name() == other.name()
            && self.descriptor() == other.descriptor()
    }
}

identified_by_address!(Method);

/// `void a.b.C.name(int, java.lang.String)`, as Java's errors spell it.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class().spell_method(self.name(), self.descriptor()))
    }
}

impl Class {
    pub(crate) fn spell_method(&self, name: &[u8], signature: &[u8]) -> String {
        let parameters: Vec<_> = descriptor::parameters(signature).map(descriptor::java_name).collect();
        let result = descriptor::java_name(descriptor::return_type(signature));
        format!("{result} {self}.{}({})", mutf8::decode_lossy(name), parameters.join(", "))
    }
}
