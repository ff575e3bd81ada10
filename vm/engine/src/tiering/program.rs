//! The compiler's view of the running program.
//!
//! The compiler thread is blocked while it compiles, so that collections never wait for it. It runs only for
//! the moment that it takes to look at an object, and it holds objects by global roots.

use std::cell::RefCell;

use dalvik_abi::class::Shape;
use dalvik_abi::code::ObjectId;
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_core::class::Linker;
use dalvik_core::class::Origin;
use dalvik_core::link::Privilege;
use dalvik_core::link::{self, Call, Dynamic};
use dalvik_core::thread::Attachment;
use dalvik_core::{
    Base, Class, Field, Global, Group, Held, Method, OwnedGlobal, Ref, Runtime, Scope, Unheld,
};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{Instruction, InvokeKind, Op};
use dalvik_jit::ir::{Callee, Constant, Dispatch, Position};
use dalvik_jit::{Body, CallSite, ClassInfo, Failures, FieldInfo, Hints, History, MethodInfo, Program};
use elsa::FrozenMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Compiler;
use super::assumptions::Assumption;
use super::handles::{Link, target_of};
use crate::interpreter::{self, profile};

/// What one compilation has come to rely on.
#[derive(Default)]
pub(super) struct Findings {
    /// By [`ObjectId`].
    pub objects: Vec<OwnedGlobal>,
    pub assumptions: FxHashSet<Assumption>,
    /// The groups that could be unloaded, of its method and of each class that it met other than by name.
    pub groups: Vec<Held<Group>>,
    pub handles: Vec<Link>,
    /// An answer had to be made up for want of heap, so the code must be thrown away.
    pub ran_out_of_memory: bool,
    /// How many methods had been replaced when it began.
    pub methods_replaced: u64,
}

pub(super) struct RunningProgram<'a> {
    compiler: &'a Compiler,
    runtime: &'a Runtime,
    base: Base,
    attachment: RefCell<&'a mut Attachment>,
    findings: RefCell<Findings>,
    /// These three keep answers for the length of the compilation.
    fields: RefCell<FxHashMap<(ClassWord, u32), FieldInfo>>,
    methods: RefCell<FxHashMap<MethodWord, MethodInfo<'a>>>,
    descriptors: FrozenMap<Position, Box<[u8]>, FxBuildHasher>,
}

impl<'a> RunningProgram<'a> {
    /// # Safety
    /// It is asked only about the word of `method`, and the words, offsets and positions that its own answers lead to.
    pub(super) unsafe fn new(
        compiler: &'a Compiler,
        runtime: &'a Runtime,
        attachment: &'a mut Attachment,
        method: &Method,
    ) -> Self {
        let program = Self {
            compiler,
            runtime,
            base: runtime.base(),
            attachment: RefCell::new(attachment),
            findings: RefCell::new(Findings {
                methods_replaced: compiler.assumptions.lock().methods_replaced,
                ..Findings::default()
            }),
            fields: RefCell::default(),
            methods: RefCell::default(),
            descriptors: FrozenMap::default(),
        };
        program.depend_on(method.class());
        program
    }

    fn class_of_word(&self, word: ClassWord) -> &'a Class {
        // SAFETY: the promise made to `new`. Each class in an answer is held, or found through one that is.
        unsafe { self.base.class(word) }
    }

    fn method_of_word(&self, word: MethodWord) -> &'a Method {
        // SAFETY: as for a class.
        unsafe { self.base.method(word) }
    }

    /// Keeps `class` loaded for this compilation, whose code will die with it. Unless something else keeps
    /// it so far, the thread has been running since it found the class.
    fn depend_on(&self, class: &Class) -> ClassWord {
        let groups = &mut self.findings.borrow_mut().groups;
        if !class.group().is_permanent() && !groups.iter().any(|known| std::ptr::eq(&**known, class.group()))
        {
            groups.push(self.runtime.hold(class.group()));
        }
        class.word
    }

    pub(super) fn into_findings(self) -> Findings {
        self.findings.into_inner()
    }

    fn enter<R>(&self, body: impl FnOnce(&mut Scope<'_>) -> R) -> R {
        // SAFETY: the bodies are all in this file, and have objects only from the scope that they are given.
        unsafe { self.attachment.borrow_mut().enter_unchecked(body) }
    }

    fn with_object<R>(&self, id: ObjectId, body: impl FnOnce(&Scope<'_>, Ref<'_>) -> R) -> R {
        let global = self.findings.borrow().objects[id.0 as usize].global();
        self.enter(|cx| body(cx, cx.global(global)))
    }

    fn id_of(&self, cx: &Scope<'_>, object: Ref<'_>) -> ObjectId {
        let objects = &mut self.findings.borrow_mut().objects;
        let index =
            objects.iter().position(|known| cx.global(known.global()) == object).unwrap_or_else(|| {
                objects.push(cx.new_owned_global(object));
                objects.len() - 1
            });
        ObjectId(index as u32)
    }

    fn id_of_global(&self, global: Global) -> ObjectId {
        self.enter(|cx| self.id_of(cx, cx.global(global)))
    }

    fn assume(&self, assumption: Option<Assumption>) -> Option<Assumption> {
        assumption.inspect(|&assumption| _ = self.findings.borrow_mut().assumptions.insert(assumption))
    }

    fn instruction(&self, position: Position) -> Option<(&'a Method, Instruction)> {
        let method = self.method_of_word(position.method);
        let instructions = method.flow().ok()?.instructions();
        let index = instructions.binary_search_by_key(&position.pc, |instruction| instruction.pc).ok()?;
        Some((method, instructions[index]))
    }

    fn unexposed(&self, field: &Field) -> Option<Assumption> {
        // SAFETY: the compilation holds its class.
        Some(Assumption::Unexposed(unsafe { Unheld::new(field) }))
            .filter(|assumption| self.compiler.assumptions.lock().holds(assumption))
    }

    fn field_info(&self, field: &Field) -> FieldInfo {
        *self.fields.borrow_mut().entry((field.class().word, field.index)).or_insert_with(|| {
            let (is_trusted, is_stable) = (field.constancy().is_trusted(), field.is_stable());
            let holds = (is_trusted || is_stable) && self.assume(self.unexposed(field)).is_some();
            FieldInfo {
                holder: field.class().word,
                offset: field.offset,
                storage: field.storage,
                class: (field.storage == Storage::Reference)
                    .then(|| self.find_class(field.class().word, field.descriptor()))
                    .flatten(),
                is_volatile: field.is_volatile(),
                is_trusted_final: is_trusted && holds,
                is_stable: is_stable && holds,
            }
        })
    }

    fn method_info(method: &Method) -> MethodInfo<'_> {
        let is_marked = |annotation| {
            method.class().loader().has(Privilege::Intrinsics) && method.has_annotation(annotation)
        };
        let mut hints = Hints::empty();
        hints.set(Hints::FORCE_INLINE, is_marked(b"Ljdk/internal/vm/annotation/ForceInline;"));
        hints.set(Hints::DONT_INLINE, is_marked(b"Ljdk/internal/vm/annotation/DontInline;"));
        hints.set(Hints::OPAQUE, method.replacement_entrypoint().is_some());
        hints.set(Hints::TESTS_NULL_UNRESOLVED, method.tests_null_unresolved());
        hints.set(Hints::LINKER, method.linker.is_some());
        MethodInfo {
            holder: method.class().word,
            name: method.name(),
            descriptor: method.descriptor(),
            flags: method.flags,
            hints,
            code_units: method
                .code()
                .filter(|_| Self::has_usable_code(method))
                .map_or(0, |code| code.bytecode.len()),
        }
    }

    /// The library is trusted. A program's method has been verified if it has been decoded.
    fn has_usable_code(method: &Method) -> bool {
        method.decoded().is_some() || method.class().loader().is_boot() && method.code().is_some()
    }
}

fn callee_of(call: Call<'_>) -> Callee {
    let (slot, holder) = (call.method.slot, call.method.class());
    let dispatch = match call.dispatch {
        link::Dispatch::Direct => Dispatch::Direct,
        link::Dispatch::Virtual => Dispatch::Virtual { slot },
        link::Dispatch::Interface => {
            Dispatch::Interface { interface: holder.word, key: holder.layout().supertype_key, slot }
        }
    };
    Callee { method: call.method.word, dispatch }
}

impl Program for RunningProgram<'_> {
    fn class(&self, class: ClassWord) -> ClassInfo<'_> {
        let class = self.class_of_word(class);
        let layout = class.layout();
        ClassInfo {
            descriptor: class.descriptor(),
            // The verifier lets any object pass for such a class, so nothing may be concluded from it.
            flags: if class.is_placeless() { class.flags | AccessFlags::INTERFACE } else { class.flags },
            is_library: class.loader().has(Privilege::Intrinsics),
            is_lambda: class.origin == Origin::Lambda,
            is_initialized: class.is_initialized(),
            instance_size: layout.instance_size,
            slow_allocation: layout.slow_allocation,
            display_offset: layout.display_offset,
            supertype_key: layout.supertype_key,
            element: class.is_array().then_some(layout.element),
            component: class
                .component()
                .filter(|component| !component.is_primitive())
                .map(|component| component.word),
            is_reference: matches!(
                layout.shape,
                Shape::SoftReference | Shape::WeakReference | Shape::FinalReference | Shape::PhantomReference
            ),
        }
    }

    fn method(&self, method: MethodWord) -> MethodInfo<'_> {
        *self.methods.borrow_mut().entry(method).or_insert_with(|| {
            let (method, kept) = (self.method_of_word(method), &self.compiler.settings.never_inline);
            let mut info = Self::method_info(method);
            if kept.iter().any(|pattern| pattern.matches_method(method)) {
                info.hints |= Hints::DONT_INLINE;
            }
            info
        })
    }

    fn body(&self, word: MethodWord) -> Option<Body<'_>> {
        let method = Some(self.method_of_word(word)).filter(|method| Self::has_usable_code(method))?;
        // Deoptimization may need to make a frame for it.
        // SAFETY: usable code is the library's, or has been verified.
        unsafe { interpreter::decode(self.runtime, method) }.ok()?;
        let (code, flow) = (method.code()?, method.flow().ok()?);
        Some(Body {
            bytecode: code.bytecode,
            registers: code.registers,
            tries: method.tries(),
            flow,
            types: method.value_types()?,
        })
    }

    fn find_class(&self, context: ClassWord, descriptor: &[u8]) -> Option<ClassWord> {
        let context = self.class_of_word(context);
        let class = if descriptor == context.descriptor() {
            context
        } else {
            context.loader().find_loaded(descriptor)?
        };
        Some(class.word)
    }

    fn library_class(&self, descriptor: &[u8]) -> Option<ClassWord> {
        self.runtime.boot_loader().find_loaded(descriptor).map(|class| class.word)
    }

    fn find_field(&self, class: ClassWord, name: &[u8]) -> Option<FieldInfo> {
        let mut fields = self.class_of_word(class).self_and_superclasses().flat_map(Class::fields);
        fields.find(|field| field.name() == name).map(|field| self.field_info(field))
    }

    fn find_method(&self, class: ClassWord, name: &[u8], descriptor: &[u8]) -> Option<MethodWord> {
        self.class_of_word(class).find_method(name, descriptor).map(|method| method.word)
    }

    fn field_at(&self, class: ClassWord, offset: u32, of_mirror: bool) -> Option<FieldInfo> {
        let (class, is_there) = (self.class_of_word(class), |field: &&Field| field.offset == offset);
        let field = match of_mirror {
            true => class.static_fields().iter().find(is_there),
            false => class.self_and_superclasses().flat_map(Class::instance_fields).find(is_there),
        };
        field.map(|field| self.field_info(field))
    }

    fn resolve_class(&self, method: MethodWord, type_index: u32) -> Option<ClassWord> {
        self.method_of_word(method).loaded_class(type_index).map(|class| class.word)
    }

    fn resolve_field(&self, position: Position) -> Option<FieldInfo> {
        let (method, access) = self.instruction(position)?;
        let field = method.loaded_field(&access)?;
        // The interpreter must be the first to make such a store, as it tells the code that relies on the field.
        let is_first_rewrite = matches!(access.op, Op::StaticPut(_) | Op::InstancePut(_))
            && field.is_rewritten_by(method, &access)
            && self.unexposed(field).is_some();
        (!is_first_rewrite).then(|| self.field_info(field))
    }

    fn resolve_call(&self, position: Position) -> Option<CallSite<'_>> {
        let (method, invoke) = self.instruction(position)?;
        let (call, dex) = (method.loaded_call(&invoke)?, method.dex());
        let descriptor = match invoke.op {
            Op::Invoke(InvokeKind::Polymorphic) => {
                self.descriptors.insert(position, dex.method_descriptor(invoke.proto.into()).ok()?.into())
            }
            Op::Invoke(InvokeKind::Custom) => self
                .descriptors
                .insert(position, dex.file.call_site(invoke.index).ok()?.proto.0.as_bytes().into()),
            _ => call.method.descriptor(),
        };
        Some(CallSite {
            callee: callee_of(call),
            descriptor,
            appendix: call.appendix.map(|appendix| self.id_of_global(appendix)),
        })
    }

    fn resolve_object(&self, position: Position) -> Option<ObjectId> {
        let (method, constant) = self.instruction(position)?;
        let global = match constant.op {
            Op::ConstMethodType => method.linked_constant(Dynamic::MethodType(constant.index)),
            Op::ConstMethodHandle => method.linked_constant(Dynamic::MethodHandle(constant.index)),
            _ => self
                .enter(|cx| cx.try_literal(method.class(), method.dex().file.string(constant.index).ok()?)),
        };
        global.map(|global| self.id_of_global(global))
    }

    fn is_subtype(&self, class: ClassWord, of: ClassWord) -> bool {
        self.class_of_word(class).is_subtype_of(self.class_of_word(of))
    }

    fn select_method(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord> {
        let selected = self.class_of_word(receiver).select(self.method_of_word(callee.method));
        selected.ok().filter(|method| !method.is_abstract()).map(|method| method.word)
    }

    fn linked_target(&self, linker: MethodWord, object: ObjectId) -> Option<Callee> {
        let linker = self.method_of_word(linker).linker?;
        let target = self.with_object(object, |cx, object| {
            let target = match linker {
                Linker::InvokeBasic => cx.handle_method(object),
                Linker::Exact | Linker::Dispatching => cx.member_method(object),
            };
            target.inspect(|target| _ = self.depend_on(target.class())).map(|target| target.word)
        });
        let target = target
            .map(|word| self.method_of_word(word))
            .filter(|target| !target.is_static() || target.class().is_initialized())?;
        if linker == Linker::InvokeBasic {
            // Installing the code gives the handle a hash.
            self.enter(|cx| cx.end_solitude());
            let mut findings = self.findings.borrow_mut();
            let handle = findings.objects[object.0 as usize].global();
            findings.handles.push(Link::Entry { handle, entry: target.word });
        }
        Some(callee_of(if linker == Linker::Dispatching {
            Call::dispatching(target)
        } else {
            Call::direct(target)
        }))
    }

    fn assume_site_target(&self, site: ObjectId) -> Option<ObjectId> {
        self.enter(|cx| cx.end_solitude());
        let target = self.with_object(site, |cx, site| {
            self.assume(self.unexposed(site.class().known_field(dalvik_known::call_site::TARGET)))?;
            let hash = cx.identity_hash(site);
            let changes_often = self.compiler.assumptions.lock().handles.changes_often(hash);
            target_of(site).filter(|_| !changes_often).map(|target| self.id_of(cx, target))
        })?;
        let mut findings = self.findings.borrow_mut();
        let [site, held] = [site, target].map(|object| findings.objects[object.0 as usize].global());
        findings.handles.push(Link::Target { site, target: held });
        Some(target)
    }

    fn assume_sole_target(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord> {
        let (receiver, method) = (self.class_of_word(receiver), self.method_of_word(callee.method));
        self.enter(|_| {
            // SAFETY: the compilation holds both, and the target from here on.
            let found = unsafe { self.compiler.assumptions.lock().sole_target(receiver, method) };
            let Assumption::SoleTarget { target, .. } = self.assume(found)? else { return None };
            self.depend_on(target.class());
            Some(target.word)
        })
    }

    fn assume_sole_class(&self, class: ClassWord) -> Option<ClassWord> {
        self.enter(|_| {
            // SAFETY: the compilation holds it, and the other class from here on.
            let found = unsafe { self.compiler.assumptions.lock().sole_class(self.class_of_word(class)) };
            let Assumption::SoleClass { sole, .. } = self.assume(found)? else { return None };
            Some(self.depend_on(&sole))
        })
    }

    fn mirror(&self, class: ClassWord) -> ObjectId {
        self.enter(|cx| {
            let mirror = cx.mirror(self.class_of_word(class)).or_else(|thrown| {
                self.findings.borrow_mut().ran_out_of_memory = true;
                let _ = cx.catch(thrown);
                let object = cx.known(dalvik_core::class::Known::Object)?;
                cx.mirror(object)
            });
            self.id_of(cx, cx.get(mirror.expect("`Object` has had a mirror since the VM booted")))
        })
    }

    fn mirrored_class(&self, object: ObjectId) -> Option<ClassWord> {
        self.with_object(object, |_, object| object.mirrored_class().map(|class| self.depend_on(class)))
    }

    fn class_of(&self, object: ObjectId) -> ClassWord {
        self.with_object(object, |_, object| self.depend_on(object.class()))
    }

    fn array_length(&self, object: ObjectId) -> Option<u32> {
        self.with_object(object, |_, object| object.is_array().then(|| object.length() as u32))
    }

    fn read(&self, object: ObjectId, offset: u32, storage: Storage) -> Constant {
        self.with_object(object, |cx, object| {
            assert!((offset + storage.size()) as usize <= object.size());
            // SAFETY: the compiler asks only for fields and elements that the object has.
            let bits = unsafe { object.read_bits(offset, storage) };
            match storage {
                Storage::Long => Constant::Long(bits as i64),
                Storage::Float => Constant::Float(bits as u32),
                Storage::Double => Constant::Double(bits),
                // SAFETY: it was read from a live object just now.
                Storage::Reference => unsafe { Ref::from_raw(self.base, bits as u32) }
                    .map_or(Constant::Null, |value| Constant::Object(self.id_of(cx, value))),
                _ => Constant::Int(bits as i32),
            }
        })
    }

    fn profile(&self, method: MethodWord) -> Option<u32> {
        self.method_of_word(method).decoded().map(|code| code.profile)
    }

    fn profile_cell(&self, position: Position) -> Option<u32> {
        profile::cell(self.method_of_word(position.method), position.pc)
    }

    fn read_counter(&self, distance: u32) -> u32 {
        // SAFETY: the promise made to `new`.
        unsafe { self.base.word(distance) }.load(std::sync::atomic::Ordering::Relaxed)
    }

    fn read_receiver(&self, distance: u32) -> Option<ClassWord> {
        self.enter(|_| {
            let word = Some(self.read_counter(distance)).filter(|&word| word != 0)?;
            Some(self.depend_on(self.class_of_word(ClassWord(word))))
        })
    }

    fn failures(&self, position: Position) -> Failures {
        profile::failures(self.method_of_word(position.method), position.pc)
    }

    fn history(&self, method: MethodWord) -> History {
        self.compiler.history(self.method_of_word(method))
    }

    fn leaf_native(&self, method: MethodWord) -> Option<u64> {
        let method = Some(self.method_of_word(method)).filter(|method| method.is_native())?;
        dalvik_natives::find(method)?.leaf_address().map(|address| address as u64)
    }
}
