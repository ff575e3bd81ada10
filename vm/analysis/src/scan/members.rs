//! The methods and fields that a graph names: what they resolve to, and which can be treated as constant.

use std::cell::RefCell;

use dalvik_api::{Field, Method, Result, Value as Java};
use dalvik_core::class::Constancy;
use dalvik_dex::AccessFlags;
use dalvik_dex::model::{FieldRef, MethodRef, Proto, Text};
use dalvik_engine::inside::{InsideClass, InsideField, InsideMethod};
use rustc_hash::FxHashMap;

use super::aliases::Aliases;
use super::app::{App, Sources};
use super::cache::Cache;
use super::call_index::Place;
use super::conduct::{self, Conduct};
use super::effects::Effects;
use super::own::OwnMethod;
use super::references::References;
use super::state::State;
use crate::session::Session;

/// Answers are kept for the whole scan. Classes are loaded to find them, but none is initialized.
pub struct Members<'d> {
    pub session: &'d Session,
    /// Methods that may be called whatever their code does: the stubs, and the decoders that are steady.
    trusted: RefCell<Vec<Method>>,
    /// So may the one being scanned for.
    target: RefCell<Option<Method>>,
    pub intern: Method,
    pub state: State<'d>,
    pub effects: Effects<'d>,
    methods: Cache<MethodRef, Option<Method>>,
    fields: Cache<FieldRef, Option<Field>>,
    /// What each call for an argument has run; `None` if it has ever failed, or run another.
    made: RefCell<FxHashMap<Place<'d>, Option<Method>>>,
}

pub fn reference(method: &Method) -> MethodRef {
    reference_to(method.runtime_method())
}

pub fn reference_to(method: &dalvik_core::Method) -> MethodRef {
    let text = Text::from_mutf8;
    MethodRef::new(text(method.class().descriptor()), text(method.name()), Proto(text(method.descriptor())))
}

impl<'d> Members<'d> {
    pub fn new(session: &'d Session, sources: &'d Sources, is_closed_world: bool) -> Result<Self> {
        let intern = session.vm.class("java.lang.String")?.method("intern")?;
        let stubs = session.stubs.lock().clone();
        let app = App::new(session, sources, stubs.iter().map(reference).collect());
        let state = State::new(Aliases::new(References::new(app, is_closed_world)));
        let (target, effects, methods, fields, made) = Default::default();
        Ok(Self { session, trusted: stubs.into(), target, intern, state, effects, methods, fields, made })
    }

    /// Starts the scan for another method.
    pub fn aim_at(&self, method: Option<Method>, declared: Option<OwnMethod<'d>>) {
        self.target.replace(method);
        self.state.aim_at(declared);
    }

    /// Takes the method that has been scanned for to be steady from now on.
    pub fn settle(&self, method: &Method) {
        self.trusted.borrow_mut().push(method.clone());
        self.own(method).inspect(|&own| self.state.settle(own));
    }

    pub fn note_call(&self, place: Place<'d>, callee: Option<&Method>) {
        let mut made = self.made.borrow_mut();
        made.entry(place).or_insert(callee.cloned()).take_if(|earlier| Some(&*earlier) != callee);
    }

    pub fn callee_made_at(&self, place: Place<'d>) -> Option<Method> {
        self.made.borrow().get(&place).cloned()?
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

    /// One of the app's fields, or a final one of the library's that the app may read. Whether it keeps what it was
    /// given is for [`State`] to say.
    pub fn readable_field(&self, named: &FieldRef) -> Option<Field> {
        self.fields.get(named, || {
            let field = self.field(named)?;
            let found = field.runtime_field();
            let is_constant = !matches!(found.constancy(), Constancy::Variable | Constancy::SetByNatives)
                && is_offered(found.class(), found.flags);
            (is_constant || self.app().field_named(named).is_some()).then_some(field)
        })
    }

    /// The method that a call of `method` with these arguments runs.
    pub fn selected(&self, method: &Method, arguments: &[Java]) -> Option<Method> {
        let Some(Java::Object(receiver)) = arguments.first().filter(|_| method.runtime_method().is_virtual())
        else {
            return Some(method.clone());
        };
        let class = Text::from_mutf8(receiver.class().runtime_class().descriptor());
        self.method(&MethodRef { class, ..reference(method) })
    }

    /// Whether a call of a method's name on `receiver` runs that method.
    pub fn selects(&self, receiver: &Java, wanted: OwnMethod<'d>) -> bool {
        let (Java::Object(receiver), Some(named)) = (receiver, wanted.named()) else { return false };
        let class = Text::from_mutf8(receiver.class().runtime_class().descriptor());
        self.app().method(&MethodRef { class, ..named }) == Some(wanted)
    }

    pub fn is_trusted(&self, method: &Method) -> bool {
        self.target.borrow().as_ref() == Some(method) || self.trusted.borrow().contains(method)
    }

    /// Whether a call with the same arguments gives the same wherever it is made, if the state that it reads is known.
    pub fn is_repeatable(&self, method: &Method) -> bool {
        match self.own(method) {
            Some(own) => self.is_trusted(method) || self.nature(own).conduct < Conduct::Free,
            None => {
                let named = reference(method);
                self.app().is_stub(&named)
                    || method.runtime_method().class().loader().is_boot()
                        && conduct::of(&named) == Conduct::Contained
            }
        }
    }
}

/// The API reaches private members, so code must not get at the library's by being scanned.
fn is_offered(holder: &dalvik_core::Class, member: AccessFlags) -> bool {
    !holder.loader().is_boot() || member.contains(AccessFlags::PUBLIC) && !holder.is_guarded()
}
