//! A [`Program`] made from a test's declarations.

use std::collections::BTreeMap;
use std::iter::successors;

use dalvik_abi::code::ObjectId;
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{Instruction, InvokeKind, Op};

use super::assembler::Assembled;
use super::declarations::{Declarations, Field, number};
use crate::ir::{Callee, Constant, Dispatch, Position};
use crate::{Body, CallSite, ClassInfo, Failures, FieldInfo, Hints, History, MethodInfo, Program};

/// Profiles are at decimal addresses, to be read in dumps: the cell of instruction 3 of `m16` is at 160400.
const PROFILE_SIZE: u32 = 10_000;
const CELL_SIZE: u32 = 100;

pub struct TestProgram {
    declared: Declarations,
    code: BTreeMap<MethodWord, Assembled>,
}

impl TestProgram {
    /// See [`super::declarations`].
    pub fn new(declarations: &str) -> Self {
        let declared = Declarations::read(declarations);
        let with_code = declared.methods.iter().filter(|(_, method)| !method.code.is_empty());
        let code = with_code.map(|(&word, method)| (word, Assembled::new(method))).collect();
        Self { declared, code }
    }

    fn superclasses(&self, class: ClassWord) -> impl Iterator<Item = ClassWord> {
        successors(Some(class), |class| self.declared.classes.get(class)?.superclass)
    }

    /// The class, its superclasses and then their interfaces.
    fn supertypes(&self, class: ClassWord) -> Vec<ClassWord> {
        let names = self
            .superclasses(class)
            .flat_map(|class| self.declared.classes[&class].modifiers.after("implements"));
        let interfaces = names.filter_map(|name| self.declared.class_named(name.as_bytes()));
        self.superclasses(class).chain(interfaces).collect()
    }

    fn concrete_subtypes(&self, of: ClassWord) -> impl Iterator<Item = ClassWord> {
        let is_concrete =
            |class| !self.class(class).flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
        self.declared
            .classes
            .keys()
            .copied()
            .filter(move |&class| self.is_subtype(class, of) && is_concrete(class))
    }

    fn field_where(&self, class: ClassWord, wanted: impl Fn(&Field) -> bool) -> Option<FieldInfo> {
        self.superclasses(class).find_map(|holder| {
            let field = self.declared.classes[&holder].fields.iter().find(|field| wanted(field))?;
            Some(FieldInfo {
                holder,
                offset: field.offset,
                storage: field.storage,
                class: self.declared.class_named(field.descriptor.as_bytes()),
                is_volatile: field.modifiers.has("volatile"),
                is_trusted_final: field.modifiers.has("trusted"),
                is_stable: field.modifiers.has("stable"),
            })
        })
    }

    fn instruction(&self, position: Position) -> Option<(&Assembled, usize, Instruction)> {
        let code = self.code.get(&position.method)?;
        let index = code.flow.instructions().iter().position(|instruction| instruction.pc == position.pc)?;
        Some((code, index, code.flow.instructions()[index]))
    }
}

fn sole<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}

impl Program for TestProgram {
    fn class(&self, class: ClassWord) -> ClassInfo<'_> {
        // A test need not declare what it does not care about.
        let class = if self.declared.classes.contains_key(&class) { class } else { ClassWord(32) };
        let declared = &self.declared.classes[&class];
        let (descriptor, modifiers) = (declared.descriptor.as_bytes(), &declared.modifiers);
        let component = descriptor.strip_prefix(b"[");
        let depth = self.superclasses(class).count() as u32 - 1;
        ClassInfo {
            descriptor,
            flags: modifiers.flags(),
            is_library: modifiers.has("library"),
            is_lambda: modifiers.has("synthetic"),
            is_initialized: !modifiers.has("uninitialized"),
            instance_size: declared.instance_end.next_multiple_of(8),
            slow_allocation: modifiers.has("finalizer"),
            display_offset: if modifiers.has("interface") { 0 } else { 48 + 4 * depth },
            supertype_key: class.0,
            element: component.and_then(|component| Storage::from_descriptor(component[0])),
            component: component.and_then(|component| self.declared.class_named(component)),
            is_reference: modifiers.has("reference"),
        }
    }

    fn method(&self, method: MethodWord) -> MethodInfo<'_> {
        let declared = self.declared.methods.get(&method).unwrap_or(&self.declared.methods[&MethodWord(8)]);
        let hints =
            Hints::all().iter_names().filter(|(name, _)| declared.modifiers.has(&name.to_lowercase()));
        MethodInfo {
            holder: declared.holder,
            name: declared.name.as_bytes(),
            descriptor: declared.descriptor.as_bytes(),
            flags: declared.modifiers.flags(),
            hints: hints.map(|(_, hint)| hint).collect(),
            code_units: self.body(method).map_or(0, |body| body.bytecode.len()),
        }
    }

    fn body(&self, method: MethodWord) -> Option<Body<'_>> {
        self.code.get(&method).map(Assembled::body)
    }

    fn find_class(&self, _: ClassWord, descriptor: &[u8]) -> Option<ClassWord> {
        self.declared.class_named(descriptor)
    }

    fn library_class(&self, descriptor: &[u8]) -> Option<ClassWord> {
        self.declared.class_named(descriptor)
    }

    fn find_field(&self, class: ClassWord, name: &[u8]) -> Option<FieldInfo> {
        self.field_where(class, |field| field.name.as_bytes() == name)
    }

    fn find_method(&self, class: ClassWord, name: &[u8], descriptor: &[u8]) -> Option<MethodWord> {
        self.supertypes(class).into_iter().find_map(|holder| {
            let mut methods = self.declared.methods.iter().filter(|(_, method)| method.holder == holder);
            let found = methods
                .find(|(_, each)| each.name.as_bytes() == name && each.descriptor.as_bytes() == descriptor);
            found.map(|(&word, _)| word)
        })
    }

    fn field_at(&self, class: ClassWord, offset: u32, of_mirror: bool) -> Option<FieldInfo> {
        self.field_where(class, |field| field.offset == offset && field.modifiers.has("static") == of_mirror)
    }

    fn resolve_class(&self, method: MethodWord, type_index: u32) -> Option<ClassWord> {
        self.declared.class_named(self.code[&method].dex.type_descriptor(type_index).ok()?)
    }

    fn resolve_field(&self, position: Position) -> Option<FieldInfo> {
        let (code, _, instruction) = self.instruction(position)?;
        let field = code.dex.field_ref(instruction.index).ok()?;
        self.find_field(self.declared.class_named(field.class.as_bytes())?, field.name.as_bytes())
    }

    fn resolve_call(&self, position: Position) -> Option<CallSite<'_>> {
        let (code, _, instruction) = self.instruction(position)?;
        let named = code.dex.method_ref(instruction.index).ok()?;
        let class = self.declared.class_named(named.class.as_bytes())?;
        let method = self.find_method(class, named.name.as_bytes(), named.proto.0.as_bytes())?;
        let dispatch = match instruction.op {
            Op::Invoke(InvokeKind::Virtual) => Dispatch::Virtual { slot: 0 },
            Op::Invoke(InvokeKind::Interface) => {
                Dispatch::Interface { interface: class, key: class.0, slot: 0 }
            }
            _ => Dispatch::Direct,
        };
        Some(CallSite {
            callee: Callee { method, dispatch },
            descriptor: self.method(method).descriptor,
            appendix: None,
        })
    }

    /// `const-string v0, object5` is that object.
    fn resolve_object(&self, position: Position) -> Option<ObjectId> {
        let (code, _, instruction) = self.instruction(position)?;
        number("object", str::from_utf8(code.dex.string(instruction.index).ok()?).ok()?).map(ObjectId)
    }

    fn is_subtype(&self, class: ClassWord, of: ClassWord) -> bool {
        match self.class(class).component.zip(self.class(of).component) {
            Some((component, of)) => self.is_subtype(component, of),
            None => self.supertypes(class).contains(&of),
        }
    }

    fn select_method(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord> {
        let MethodInfo { holder, name, descriptor, .. } = self.method(callee.method);
        let selected =
            self.find_method(receiver, name, descriptor).filter(|_| self.is_subtype(receiver, holder))?;
        (!self.method(selected).flags.contains(AccessFlags::ABSTRACT)).then_some(selected)
    }

    fn linked_target(&self, _: MethodWord, object: ObjectId) -> Option<Callee> {
        self.declared.objects.get(&object)?.target.map(Callee::direct)
    }

    fn assume_site_target(&self, site: ObjectId) -> Option<ObjectId> {
        let offset = self.find_field(self.class_of(site), b"target")?.offset;
        let Constant::Object(target) = self.read(site, offset, Storage::Reference) else { return None };
        Some(target)
    }

    fn assume_sole_target(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord> {
        sole(self.concrete_subtypes(receiver).map(|class| self.select_method(callee, class)))?
    }

    fn assume_sole_class(&self, class: ClassWord) -> Option<ClassWord> {
        sole(self.concrete_subtypes(class))
    }

    fn mirror(&self, class: ClassWord) -> ObjectId {
        ObjectId(class.0)
    }

    fn mirrored_class(&self, object: ObjectId) -> Option<ClassWord> {
        Some(ClassWord(object.0)).filter(|class| self.declared.classes.contains_key(class))
    }

    fn class_of(&self, object: ObjectId) -> ClassWord {
        self.declared.objects.get(&object).map_or(ClassWord(16), |object| object.class)
    }

    fn array_length(&self, object: ObjectId) -> Option<u32> {
        self.declared.objects.get(&object)?.length
    }

    fn read(&self, object: ObjectId, offset: u32, storage: Storage) -> Constant {
        let content = self.declared.objects.get(&object).and_then(|object| object.contents.get(&offset));
        content.copied().unwrap_or(Constant::from_bits(storage.into(), 0))
    }

    fn profile(&self, method: MethodWord) -> Option<u32> {
        Some(method.0 * PROFILE_SIZE)
    }

    fn profile_cell(&self, position: Position) -> Option<u32> {
        Some(self.profile(position.method)? + (self.instruction(position)?.1 as u32 + 1) * CELL_SIZE)
    }

    fn read_counter(&self, distance: u32) -> u32 {
        let code = self.code.get(&MethodWord(distance / PROFILE_SIZE));
        let index = (distance % PROFILE_SIZE / CELL_SIZE).checked_sub(1);
        let cell = code.zip(index).and_then(|(code, index)| code.profile.get(index as usize));
        cell.and_then(|(counts, _)| counts.get((distance % CELL_SIZE / 4) as usize)).copied().unwrap_or(0)
    }

    fn failures(&self, position: Position) -> Failures {
        let profile = self.instruction(position).and_then(|(code, index, _)| code.profile.get(index));
        profile.map_or(Failures::default(), |&(_, failures)| failures)
    }

    /// `code_size 5000` and `setbacks 2` among a method's modifiers.
    fn history(&self, method: MethodWord) -> History {
        let modifiers = self.declared.methods.get(&method).map(|method| &method.modifiers);
        let number = |keyword| modifiers?.after(keyword).next()?.parse().ok();
        History { code_size: number("code_size").unwrap_or(0), setbacks: number("setbacks").unwrap_or(0) }
    }

    fn leaf_native(&self, method: MethodWord) -> Option<u64> {
        self.declared.methods[&method].modifiers.has("leaf_native").then_some(method.0.into())
    }
}
