//! The methods and fields that a graph names: what they resolve to, and which can be treated as constant.

use std::cell::RefCell;
use std::rc::Rc;

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_dex::{AccessFlags, mutf8};
use dalvik_jit::ir;
use dalvik_run::{Field, Method, Result};
use rustc_hash::FxHashMap;

use super::changes::Code;
use super::library;
use super::program::Unlinked;
use crate::cli::session::Session;

/// How far a chain of the program's own methods is followed.
const DEEPEST_CALL: usize = 16;

/// Answers are kept for the whole scan. Classes are loaded to find them, but none is initialized.
pub struct Members {
    pub session: Session,
    /// Methods that may be called whatever their code does: the one being scanned for, and the stubs.
    trusted: Vec<Method>,
    pub intern: Method,
    pub clone: Method,
    methods: Cache<MethodRef, Option<Method>>,
    fields: Cache<FieldRef, Option<Field>>,
    /// These two are by the method's word.
    repeatable: Cache<u32, bool>,
    changing: Cache<(u32, usize), bool>,
}

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

/// While `find` runs, a question that comes back to this key is answered with `meanwhile`.
fn cached<K: Clone + Eq + std::hash::Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: &K,
    meanwhile: V,
    find: impl FnOnce() -> V,
) -> V {
    if let Some(known) = cache.borrow().get(key) {
        return known.clone();
    }
    cache.borrow_mut().insert(key.clone(), meanwhile);
    let found = find();
    cache.borrow_mut().insert(key.clone(), found.clone());
    found
}

pub fn is_same(first: &Method, second: &Method) -> bool {
    first.runtime_method() == second.runtime_method()
}

impl Members {
    pub fn new(session: Session, trusted: Vec<Method>) -> Result<Rc<Self>> {
        let intern = session.vm.class("java.lang.String")?.method("intern")?;
        let clone = session.vm.class("java.lang.Object")?.method("clone")?;
        let (methods, fields, repeatable, changing) = Default::default();
        Ok(Rc::new(Self { session, trusted, intern, clone, methods, fields, repeatable, changing }))
    }

    pub fn method(&self, named: &MethodRef) -> Option<Method> {
        cached(&self.methods, named, None, || {
            // Looking first spares the search for near names.
            let found = self.session.runtime_class(&named.class)?.find_method(&named.name, &named.proto.0)?;
            let clones_array = named.class.starts_with(b"[") && named.name == "clone";
            (is_offered(found.class, found.flags) || clones_array).then_some(())?;
            self.session.loadable(&named.class)?.method(&format!("{}{}", named.name, named.proto.0)).ok()
        })
    }

    /// A final field that only its class's initializer or constructors write, unless it is a string builder.
    pub fn constant_field(&self, named: &FieldRef) -> Option<Field> {
        cached(&self.fields, named, None, || {
            let class =
                self.session.loadable(&named.class).filter(|_| !library::is_builder(&named.descriptor))?;
            let field =
                self.session.runtime_class(&named.class)?.find_field(&named.name, &named.descriptor)?;
            let is_constant = field.flags.contains(AccessFlags::FINAL)
                && is_offered(field.class, field.flags)
                && !is_rewritten(field);
            class
                .field(&format!("{}:{}", mutf8::decode_lossy(field.name), named.descriptor))
                .ok()
                .filter(|_| is_constant)
        })
    }

    /// Whether a call with the same arguments does the same wherever it is made, and changes only those.
    pub fn is_repeatable(&self, method: &Method) -> bool {
        self.is_repeatable_at(method, 0)
    }

    fn is_repeatable_at(&self, method: &Method, depth: usize) -> bool {
        let own = method.runtime_method();
        if self.trusted.iter().any(|trusted| is_same(trusted, method)) {
            return true;
        }
        if own.class.loader.is_boot() {
            return library::is_repeatable(own.class.descriptor, own.name);
        }
        let dex = &own.dex().file;
        let is_constant =
            |index| dex.field_ref(index).is_ok_and(|field| self.constant_field(&field).is_some());
        let is_harmless = |instruction: dalvik_dex::code::Instruction| match instruction.op {
            Op::StaticGet(_) | Op::InstanceGet(_) => is_constant(instruction.index),
            Op::InstancePut(_) => own.name == b"<init>",
            Op::StaticPut(_) | Op::Invoke(InvokeKind::Custom | InvokeKind::Polymorphic) => false,
            Op::Invoke(_) => {
                dex.method_ref(instruction.index).ok().and_then(|named| self.method(&named)).is_some_and(
                    |callee| {
                        is_same(&callee, method)
                            || has_one_body(&callee) && self.is_repeatable_at(&callee, depth + 1)
                    },
                )
            }
            _ => true,
        };
        depth < DEEPEST_CALL
            && cached(&self.repeatable, &own.word.0, false, || {
                own.code()
                    .is_some_and(|code| code.bytecode.instructions().all(|each| each.is_ok_and(is_harmless)))
            })
    }

    /// Whether a call may change the object at this position among its arguments, or let other code reach it.
    pub fn may_change(self: &Rc<Self>, named: &MethodRef, position: usize, depth: usize) -> bool {
        let Some(method) = self.method(named) else { return true };
        let own = method.runtime_method();
        let is_trusted = self.trusted.iter().position(|trusted| is_same(trusted, &method));
        match is_trusted {
            Some(1..) => return false,
            _ if own.class.loader.is_boot() => return library::may_change(named, position),
            None if !has_one_body(&method) => return true,
            _ => {}
        }
        let look = || {
            let unlinked = Unlinked::new(&own.dex().file, own.encoded()).ok()?;
            let code = Code::new(self, &unlinked, unlinked.graph(None)?);
            let mut start = code.graph.instructions(code.graph.entry());
            let parameter =
                start.find(|&value| code.graph.op(value) == ir::Op::Parameter(position as u16))?;
            Some(!code.changes(parameter, depth + 1).is_empty())
        };
        depth >= DEEPEST_CALL
            || cached(&self.changing, &(own.word.0, position), true, || look().unwrap_or(true))
    }
}

/// Whether no override can stand in its place. The library's methods are judged by their contracts.
pub fn has_one_body(method: &Method) -> bool {
    let method = method.runtime_method();
    method.class.loader.is_boot()
        || !method.is_virtual()
        || (method.flags | method.class.flags).contains(AccessFlags::FINAL)
}

/// The API reaches private members, so code must not get at the library's by being scanned.
fn is_offered(holder: &dalvik_core::Class, member: AccessFlags) -> bool {
    !holder.loader.is_boot() || member.contains(AccessFlags::PUBLIC) && !holder.is_guarded()
}

/// DEX lets any method of a class write its final fields.
fn is_rewritten(field: &dalvik_core::Field) -> bool {
    let others = field.class.methods().iter().filter(|method| !method.name.starts_with(b"<"));
    let code = others.filter_map(dalvik_core::Method::code).take_while(|_| !field.class.loader.is_boot());
    code.flat_map(|code| code.bytecode.instructions().map_while(Result::ok))
        .any(|each| matches!(each.op, Op::StaticPut(_) | Op::InstancePut(_)) && each.index == field.index)
}
