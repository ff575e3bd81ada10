//! The methods and fields that a graph names: what they resolve to, and which can be treated as constant.

use dalvik_api::{Field, Method, Result};
use dalvik_core::class::Constancy;
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{FieldRef, MethodRef, Proto, Text};
use dalvik_engine::inside::{InsideClass, InsideField, InsideMethod};

use super::aliases::Aliases;
use super::app::{App, Sources};
use super::cache::Cache;
use super::library;
use super::own::OwnMethod;
use super::references::References;
use super::state::State;
use crate::session::Session;

/// How far a chain of the program's own methods is followed.
const DEEPEST_CALL: usize = 16;

/// Answers are kept for the whole scan. Classes are loaded to find them, but none is initialized.
pub struct Members<'d> {
    pub session: &'d Session,
    /// Methods that may be called whatever their code does: the one being scanned for, and the stubs.
    trusted: Vec<Method>,
    pub intern: Method,
    pub state: State<'d>,
    methods: Cache<MethodRef, Option<Method>>,
    fields: Cache<FieldRef, Option<Field>>,
    /// By the method's word.
    repeatable: Cache<u32, bool>,
}

fn reference(method: &Method) -> MethodRef {
    reference_to(method.runtime_method())
}

pub fn reference_to(method: &dalvik_core::Method) -> MethodRef {
    let text = Text::from_mutf8;
    MethodRef::new(text(method.class().descriptor()), text(method.name()), Proto(text(method.descriptor())))
}

impl<'d> Members<'d> {
    pub fn new(
        session: &'d Session,
        sources: &'d Sources,
        target: &Method,
        is_closed_world: bool,
    ) -> Result<Self> {
        let intern = session.vm.class("java.lang.String")?.method("intern")?;
        let stubs = session.stubs.lock().clone();
        let app = App::new(session, sources, stubs.iter().map(reference).collect());
        let decoder = app.method(&reference(target));
        let state = State::new(Aliases::new(References::new(app, is_closed_world)), decoder);
        let trusted = [target].into_iter().chain(&stubs).cloned().collect();
        let (methods, fields, repeatable) = Default::default();
        Ok(Self { session, trusted, intern, state, methods, fields, repeatable })
    }

    pub fn app(&self) -> &App<'d> {
        &self.state.aliases.references.app
    }

    /// The same method as the app's files declare it, unless it is the library's or has a stub.
    pub fn own(&self, method: &Method) -> Option<OwnMethod<'d>> {
        let own = (!method.runtime_method().class().loader().is_boot())
            .then(|| self.app().method(&reference(method)))?;
        own.filter(|&own| !self.app().is_stubbed(own))
    }

    pub fn method(&self, named: &MethodRef) -> Option<Method> {
        self.methods.get(named, || {
            let method = self.session.loadable(&named.class)?.find_method(&named.name, &named.proto.0)?;
            let found = method.runtime_method();
            let clones_array = named.class.starts_with(b"[") && named.name == "clone";
            let inherits_constructor = named.name == "<init>" && *found.class().descriptor() != *named.class;
            ((is_offered(found.class(), found.flags) || clones_array) && !inherits_constructor)
                .then_some(method)
        })
    }

    pub fn field(&self, named: &FieldRef) -> Option<Field> {
        self.session.loadable(&named.class)?.find_field(&named.name, &named.descriptor)
    }

    /// A final field that the app may read. Whether it keeps what it was given is for [`State`] to say.
    pub fn final_field(&self, named: &FieldRef) -> Option<Field> {
        self.fields.get(named, || {
            let field = self.field(named)?;
            let found = field.runtime_field();
            let is_constant = !matches!(found.constancy(), Constancy::Variable | Constancy::SetByNatives)
                && is_offered(found.class(), found.flags);
            is_constant.then_some(field)
        })
    }

    /// Whether a call with the same arguments does the same wherever it is made, and changes only those.
    pub fn is_repeatable(&self, method: &Method) -> bool {
        self.is_repeatable_at(method, 0)
    }

    fn is_repeatable_at(&self, method: &Method, depth: usize) -> bool {
        let own = method.runtime_method();
        if self.trusted.contains(method) {
            return true;
        }
        if own.class().loader().is_boot() {
            return library::is_repeatable(own.class().descriptor(), own.name());
        }
        let dex = &own.dex().file;
        let is_constant = |index| dex.field_ref(index).is_ok_and(|field| self.final_field(&field).is_some());
        let is_harmless = |instruction: dalvik_dex::code::Instruction| match instruction.op {
            Op::StaticGet(_) | Op::InstanceGet(_) => is_constant(instruction.index),
            Op::InstancePut(_) => own.name() == b"<init>",
            Op::StaticPut(_) | Op::Invoke(InvokeKind::Custom | InvokeKind::Polymorphic) => false,
            Op::Invoke(_) => dex
                .method_ref(instruction.index)
                .ok()
                .and_then(|named| self.method(&named))
                .is_some_and(|callee| {
                    callee == *method || has_one_body(&callee) && self.is_repeatable_at(&callee, depth + 1)
                }),
            _ => true,
        };
        depth < DEEPEST_CALL
            && self.repeatable.get_or_meanwhile(
                &own.word.0,
                || false,
                || {
                    own.code().is_some_and(|code| {
                        code.bytecode.instructions().all(|each| each.is_ok_and(is_harmless))
                    })
                },
            )
    }
}

/// Whether no override can stand in its place. The library's methods are judged by their contracts.
pub fn has_one_body(method: &Method) -> bool {
    let method = method.runtime_method();
    method.class().loader().is_boot()
        || !method.is_virtual()
        || (method.flags | method.class().flags).contains(AccessFlags::FINAL)
}

/// The API reaches private members, so code must not get at the library's by being scanned.
fn is_offered(holder: &dalvik_core::Class, member: AccessFlags) -> bool {
    !holder.loader().is_boot() || member.contains(AccessFlags::PUBLIC) && !holder.is_guarded()
}
