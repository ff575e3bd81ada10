//! Gives the compiler's builder one method of a file, with no class loaded.
//!
//! Most of an app's methods name framework classes that are not here, and the running program's view would end
//! the graph at the first of those. In this view every name resolves, to its own index in the file, and
//! nothing more is known of it.

use dalvik_abi::code::{Failure, ObjectId};
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_dex::code::{Instruction, InvokeKind, Op, Pc};
use dalvik_dex::flow::{TypeFlow, ValueTypes};
use dalvik_dex::model::{Member, Text};
use dalvik_dex::read::{EncodedMethod, TryItem};
use dalvik_dex::verify::{self, Ancestry, Classes};
use dalvik_dex::{AccessFlags, DexFile};
use dalvik_jit::ir::{Callee, Constant, Graph, Position};
use dalvik_jit::{
    Body, CallSite, ClassInfo, Context, Failures, FieldInfo, Hints, History, MethodInfo, Options, Program,
    Request, Tier, builder, opt,
};
use elsa::FrozenMap;
use rustc_hash::FxBuildHasher;

/// For a class or a call that has no index in the file.
const UNNAMED: u32 = u32::MAX;
/// Fields are given offsets this far apart, so that none overlaps another.
const FIELD_SPACING: u32 = 8;

/// What an [`ObjectId`] stands for.
pub enum Literal {
    /// With the index of the string.
    String(u32),
    /// With the index of the type.
    Class(u32),
    /// A method handle or a method type.
    Other,
}

impl Literal {
    pub fn of(ObjectId(id): ObjectId) -> Self {
        match id % 4 {
            0 => Self::String(id / 4),
            1 => Self::Class(id / 4),
            _ => Self::Other,
        }
    }
}

pub fn field_index(offset: u32) -> u32 {
    offset / FIELD_SPACING
}

/// One verified method.
pub struct Unlinked<'a> {
    pub dex: &'a DexFile,
    pub flow: TypeFlow,
    method: EncodedMethod,
    code: dalvik_dex::read::CodeItem<'a>,
    tries: Vec<TryItem>,
    types: ValueTypes,
    /// By the index of their prototype or, for a call site, by its index from the top.
    descriptors: FrozenMap<u32, Box<[u8]>, FxBuildHasher>,
}

impl<'a> Unlinked<'a> {
    /// Fails with the fault, if the method is too malformed to build a graph from.
    pub fn new(dex: &'a DexFile, method: EncodedMethod) -> Result<Self, String> {
        let flow = TypeFlow::of(dex, &method);
        verify::analysed_method(dex, &method, flow.as_ref(), &NoClasses)
            .map_err(|fault| fault.to_string())?;
        let read = || -> Result<Self, Box<dyn std::error::Error>> {
            let (flow, code) = (flow?, dex.code_item(method.code_offset.ok_or("it has no code")?)?);
            let (tries, types) = (code.tries()?, ValueTypes::of(dex, &method, &flow)?);
            Ok(Self { dex, flow, method, code, tries, types, descriptors: FrozenMap::default() })
        };
        read().map_err(|fault| fault.to_string())
    }

    /// Its SSA form, with constants folded and propagated: from its start, or from the block at `entry`, where
    /// nothing is known of any register. `None` if it is too large.
    pub fn graph(&self, entry: Option<Pc>) -> Option<Graph> {
        let options = Options::default();
        let cx = Context::new(self, &options, Tier::Quick);
        let request = Request { method: MethodWord(self.method.index), loop_entry: entry, tier: Tier::Quick };
        let mut graph = builder::build(&cx, request).ok()?;
        // The builder has folded all that does not flow through a phi.
        if super::bounds::apply(self.dex, &mut graph)
            || graph.blocks().any(|block| graph.phis(block).next().is_some())
        {
            let passes = [
                opt::redundant_phis::PASS,
                opt::constants::PASS,
                opt::simplify::PASS,
                opt::redundant_phis::PASS,
            ];
            cx.run_enabled(&passes, &mut graph);
        }
        Some(graph)
    }

    fn instruction(&self, position: Position) -> Option<Instruction> {
        self.code.bytecode.decode(position.pc).ok()
    }

    fn descriptor(&self, key: u32, find: impl FnOnce() -> Option<Text>) -> Option<&[u8]> {
        self.descriptors.get(&key).or_else(|| Some(self.descriptors.insert(key, find()?.as_bytes().into())))
    }

    fn prototype(&self, index: u32) -> Option<&[u8]> {
        self.descriptor(index, || Some(self.dex.proto(index).ok()?.0))
    }
}

/// With every class missing, the verifier checks all that the builder relies on, and nothing about subtypes.
pub struct NoClasses;

impl Classes for NoClasses {
    fn ancestry(&self, _: &[u8]) -> Option<Ancestry> {
        None
    }

    fn declaring_class(&self, _: &Member) -> Option<Text> {
        None
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}

impl Program for Unlinked<'_> {
    fn class(&self, class: ClassWord) -> ClassInfo<'_> {
        let descriptor = self.dex.type_descriptor(class.0).unwrap_or(b"L?;");
        let element = descriptor.strip_prefix(b"[").and_then(|rest| Storage::from_descriptor(*rest.first()?));
        ClassInfo {
            descriptor,
            flags: AccessFlags::PUBLIC,
            is_library: false,
            is_lambda: false,
            is_initialized: true,
            instance_size: 0,
            slow_allocation: false,
            display_offset: 0,
            supertype_key: 0,
            element,
            component: (element == Some(Storage::Reference)).then_some(ClassWord(UNNAMED)),
            is_reference: false,
        }
    }

    fn method(&self, method: MethodWord) -> MethodInfo<'_> {
        let id = self.dex.method_id(method.0).ok();
        MethodInfo {
            holder: ClassWord(id.map_or(UNNAMED, |id| id.class)),
            name: id.and_then(|id| self.dex.string(id.name).ok()).unwrap_or_default(),
            descriptor: id.and_then(|id| self.prototype(id.proto)).unwrap_or(b"()V"),
            flags: if method.0 == self.method.index { self.method.access } else { AccessFlags::PUBLIC },
            hints: Hints::OPAQUE,
            code_units: 0,
        }
    }

    fn body(&self, method: MethodWord) -> Option<Body<'_>> {
        let Self { code, tries, flow, types, .. } = self;
        (method.0 == self.method.index).then_some(Body {
            bytecode: code.bytecode,
            registers: code.registers,
            tries,
            flow,
            types,
        })
    }

    fn resolve_class(&self, _: MethodWord, type_index: u32) -> Option<ClassWord> {
        Some(ClassWord(type_index))
    }

    fn resolve_field(&self, position: Position) -> Option<FieldInfo> {
        let index = self.instruction(position)?.index;
        let id = self.dex.field_id(index).ok()?;
        Some(FieldInfo {
            holder: ClassWord(id.class),
            offset: index * FIELD_SPACING,
            storage: Storage::from_descriptor(*self.dex.type_descriptor(id.field_type).ok()?.first()?)?,
            class: None,
            is_volatile: false,
            is_trusted_final: false,
            is_stable: false,
        })
    }

    fn resolve_call(&self, position: Position) -> Option<CallSite<'_>> {
        let Instruction { op, index, proto, .. } = self.instruction(position)?;
        let (callee, descriptor) = match op {
            Op::Invoke(InvokeKind::Custom) => {
                (UNNAMED, self.descriptor(!index, || Some(self.dex.call_site(index).ok()?.proto.0)))
            }
            Op::Invoke(InvokeKind::Polymorphic) => (UNNAMED, self.prototype(proto.into())),
            _ => (index, self.prototype(self.dex.method_id(index).ok()?.proto)),
        };
        Some(CallSite { callee: Callee::direct(MethodWord(callee)), descriptor: descriptor?, appendix: None })
    }

    fn resolve_object(&self, position: Position) -> Option<ObjectId> {
        let Instruction { op, index, .. } = self.instruction(position)?;
        let tag = match op {
            Op::ConstString => 0,
            Op::ConstMethodType => 2,
            _ => 3,
        };
        Some(ObjectId(index.checked_mul(4)? + tag))
    }

    fn mirror(&self, class: ClassWord) -> ObjectId {
        ObjectId(class.0.wrapping_mul(4) + 1)
    }

    /// Whatever a handler covers is said to have thrown, so that the handler is built and its values merge.
    fn failures(&self, position: Position) -> Failures {
        let all = dalvik_abi::RuntimeCheck::ALL.map(Failure::Check).into_iter().chain([Failure::Exception]);
        all.filter(|_| TryItem::covering(&self.tries, position.pc).is_some())
            .fold(Failures::default(), Failures::with)
    }

    fn is_subtype(&self, class: ClassWord, of: ClassWord) -> bool {
        class == of && class.0 != UNNAMED
    }

    fn knows_hierarchy(&self) -> bool {
        false
    }

    fn class_of(&self, _: ObjectId) -> ClassWord {
        ClassWord(UNNAMED)
    }

    fn read(&self, _: ObjectId, _: u32, _: Storage) -> Constant {
        unreachable!("no field is said to be constant")
    }

    fn read_counter(&self, _: u32) -> u32 {
        unreachable!("no method is said to have a profile")
    }

    fn history(&self, _: MethodWord) -> History {
        History::default()
    }

    fn find_class(&self, _: ClassWord, _: &[u8]) -> Option<ClassWord> {
        None
    }

    fn find_field(&self, _: ClassWord, _: &[u8]) -> Option<FieldInfo> {
        None
    }

    fn find_method(&self, _: ClassWord, _: &[u8], _: &[u8]) -> Option<MethodWord> {
        None
    }

    fn field_at(&self, _: ClassWord, _: u32, _: bool) -> Option<FieldInfo> {
        None
    }

    fn select_method(&self, _: Callee, _: ClassWord) -> Option<MethodWord> {
        None
    }

    fn linked_target(&self, _: MethodWord, _: ObjectId) -> Option<Callee> {
        None
    }

    fn assume_sole_target(&self, _: Callee, _: ClassWord) -> Option<MethodWord> {
        None
    }

    fn assume_sole_class(&self, _: ClassWord) -> Option<ClassWord> {
        None
    }

    fn mirrored_class(&self, _: ObjectId) -> Option<ClassWord> {
        None
    }

    fn array_length(&self, _: ObjectId) -> Option<u32> {
        None
    }

    fn profile(&self, _: MethodWord) -> Option<u32> {
        None
    }

    fn profile_cell(&self, _: Position) -> Option<u32> {
        None
    }

    fn leaf_native(&self, _: MethodWord) -> Option<u64> {
        None
    }
}
