//! Follows an object through a method and the methods that it calls: to its other names, to what it holds and what
//! holds it, and to each instruction that may change it.
//!
//! The order of instructions plays no part here, and fields and elements of one object are not told apart.

use std::cell::Cell;
use std::rc::Rc;

use dalvik_dex::code::{self, InvokeKind};
use dalvik_jit::ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::app::Targets;
use super::cache::Cache;
use super::code::ScannedCode;
use super::contracts::{self, Contract, Sharing};
use super::library;
use super::own::{OwnField, OwnMethod};
use super::references::References;

/// How far a chain of the app's own methods is followed.
const DEEPEST_CALL: usize = 24;

/// How a value is related to the object that is followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Relation {
    /// It may be the object, or a part of it.
    Part,
    /// The object may have been put into it. A store to it is no change.
    Holder,
    /// The object may have been taken out of it, and so may be anything that is put into it.
    Supplier,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lead {
    relation: Relation,
    /// Whether where the value came from matters too, and not only where it goes.
    is_origin: bool,
}

impl Lead {
    pub const COPY: Self = Self { relation: Relation::Part, is_origin: false };
    pub const ORIGIN: Self = Self { relation: Relation::Part, is_origin: true };
    const HOLDER: Self = Self { relation: Relation::Holder, is_origin: true };
    const SUPPLIER: Self = Self { relation: Relation::Supplier, is_origin: true };

    fn forwards(self) -> Self {
        Self { is_origin: false, ..self }
    }
}

/// An end of a call. The receiver counts as an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Argument(usize),
    Result,
}

/// How an object that is stored in an instance field of the app is followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fields {
    /// By way of the object that has the field.
    ByHolder,
    /// As in a static field: it is left to whoever asks to look at all loads of the field.
    ByName,
}

/// What has been found in one method. For a caller, the lists of instructions say only whether there are any.
#[derive(Default)]
pub struct Trace<'d> {
    pub changes: Vec<Value>,
    /// The instructions that let code reach it which is not in view.
    pub escapes: Vec<Value>,
    /// The calls in which the library may call its methods.
    pub shown_in: Vec<Value>,
    /// The app's classes, among those of the related objects, that have methods for the library to call.
    pub classes: FxHashSet<&'d [u8]>,
    /// The method's own arguments and result, where they are related to it.
    pub exits: FxHashSet<(Slot, Lead)>,
    pub stored_in: Vec<(Value, OwnField<'d>, Lead)>,
    pub taken_from: Vec<(Value, OwnField<'d>)>,
}

pub struct Aliases<'d> {
    pub references: References<'d>,
    code: Cache<OwnMethod<'d>, Option<Rc<ScannedCode<'d>>>>,
    /// `None` where the object escapes.
    summaries: Cache<(OwnMethod<'d>, Slot, Lead, Fields), Option<Rc<Trace<'d>>>>,
    exact_classes: Cache<OwnField<'d>, Option<&'d [u8]>>,
    depth: Cell<usize>,
}

impl<'d> Aliases<'d> {
    pub fn new(references: References<'d>) -> Self {
        let (code, summaries, exact_classes, depth) = Default::default();
        Self { references, code, summaries, exact_classes, depth }
    }

    pub fn code(&self, method: OwnMethod<'d>) -> Option<Rc<ScannedCode<'d>>> {
        self.code.get(&method, || ScannedCode::of(method).map(Rc::new))
    }

    pub fn targets(&self, code: &ScannedCode<'d>, call: Value) -> Rc<Targets<'d>> {
        let (app, Some(invoke)) = (&self.references.app, code.invoke(call)) else {
            return Targets::open().into();
        };
        let dispatches = matches!(invoke.op, code::Op::Invoke(InvokeKind::Virtual | InvokeKind::Interface));
        let receiver = dispatches.then(|| code.graph.origin(code.graph.input(call, 0)));
        match receiver.and_then(|receiver| self.exact_class(code, receiver)) {
            Some(class) if let Some(named) = code.callee(call) => app.targets_in(class, named).into(),
            _ => app.targets(code.method.dex, &invoke),
        }
    }

    /// The class of an object that is made here, or that a static final is given.
    fn exact_class(&self, code: &ScannedCode<'d>, object: Value) -> Option<&'d [u8]> {
        let made = |code: &ScannedCode<'d>, object| {
            matches!(code.graph.op(object), Op::NewInstance(_)).then(|| code.type_of(object))
        };
        let Some(field) = self.field(code, object).filter(|it| it.is_static() && it.is_final()) else {
            return made(code, object);
        };
        self.exact_classes.get(&field, || {
            let &[writer] = &self.references.app.own_writers(field)[..] else { return None };
            let code = self.code(writer)?;
            let is_store = |&&it: &&Value| code.is_store(it) && self.field(&code, it) == Some(field);
            let &[&store] = &code.instructions.iter().filter(is_store).collect::<Vec<_>>()[..] else {
                return None;
            };
            made(&code, code.graph.origin(code.stored_value(store)))
        })
    }

    pub fn field(&self, code: &ScannedCode<'d>, access: Value) -> Option<OwnField<'d>> {
        self.references.app.field(code.method.dex, code.field_index(access)?)
    }

    /// `None` if the object escapes.
    pub fn trace(
        &self,
        code: &ScannedCode<'d>,
        seeds: impl IntoIterator<Item = (Value, Lead)>,
        fields: Fields,
    ) -> Option<Trace<'d>> {
        let mut tracer = Tracer::new(self, code, fields);
        seeds.into_iter().for_each(|(value, lead)| tracer.follow(value, lead));
        while let Some((value, lead)) = tracer.work.pop() {
            tracer.visit(value, lead);
            tracer.trace.escapes.is_empty().then_some(())?;
        }
        Some(tracer.trace)
    }

    /// `None` if the object escapes.
    pub fn summary(
        &self,
        method: OwnMethod<'d>,
        slot: Slot,
        lead: Lead,
        fields: Fields,
    ) -> Option<Rc<Trace<'d>>> {
        let find = || {
            let code = self.code(method)?;
            self.depth.update(|depth| depth + 1);
            let trace =
                self.trace(&code, values_in(&code, slot).into_iter().map(|value| (value, lead)), fields);
            self.depth.update(|depth| depth - 1);
            trace.map(Rc::new)
        };
        (self.depth.get() < DEEPEST_CALL).then_some(())?;
        self.summaries.get_or_meanwhile(&(method, slot, lead, fields), || None, find)
    }
}

/// The values that a method has at one of its own ends.
fn values_in(code: &ScannedCode, slot: Slot) -> Vec<Value> {
    match slot {
        Slot::Argument(position) => code.parameter(position).into_iter().collect(),
        Slot::Result => {
            let returns = code.instructions.iter().filter(|&&value| code.graph.op(value) == Op::Return);
            returns.flat_map(|&value| code.graph.inputs(value)).copied().collect()
        }
    }
}

/// The value that a caller has at one end of a call, unless its declared type says that it cannot change.
pub fn value_at(code: &ScannedCode, call: Value, slot: Slot) -> Option<Value> {
    let Slot::Argument(position) = slot else { return Some(call) };
    let inputs = code.graph.inputs(call);
    let declared = code.callee(call).and_then(|callee| {
        let receiver = (inputs.len() > callee.proto.parameters().count()).then_some(&*callee.class);
        receiver.into_iter().chain(callee.proto.parameters()).nth(position).map(library::can_change)
    });
    inputs.get(position).copied().filter(|_| declared != Some(false))
}

pub struct Tracer<'a, 'd> {
    aliases: &'a Aliases<'d>,
    code: &'a ScannedCode<'d>,
    fields: Fields,
    reached: FxHashSet<(Value, Lead)>,
    /// Those of them that are still to be visited.
    pub work: Vec<(Value, Lead)>,
    pub trace: Trace<'d>,
}

impl<'a, 'd> Tracer<'a, 'd> {
    pub fn new(aliases: &'a Aliases<'d>, code: &'a ScannedCode<'d>, fields: Fields) -> Self {
        Self {
            aliases,
            code,
            fields,
            reached: FxHashSet::default(),
            work: Vec::new(),
            trace: Trace::default(),
        }
    }

    pub fn follow(&mut self, value: Value, lead: Lead) {
        if self.code.can_change(value) && self.reached.insert((value, lead)) {
            self.work.push((value, lead));
        }
    }

    pub fn visit(&mut self, value: Value, lead: Lead) {
        if lead.is_origin {
            self.visit_definition(value, lead);
        }
        let graph = &self.code.graph;
        for user in graph.users(value).filter(|&user| graph.block_of(user).is_some()) {
            for position in
                (0..graph.inputs(user).len()).filter(|&position| graph.input(user, position) == value)
            {
                self.visit_use(user, position, lead);
            }
        }
    }

    fn visit_definition(&mut self, value: Value, lead: Lead) {
        let (code, inputs) = (self.code, self.code.graph.inputs(value));
        match code.graph.op(value) {
            Op::Phi => inputs.iter().for_each(|&input| self.follow(input, lead)),
            Op::Select(_) => inputs[2..].iter().for_each(|&input| self.follow(input, lead)),
            op if op.is_refinement() => self.follow(inputs[0], lead),
            Op::Parameter(position) => _ = self.trace.exits.insert((Slot::Argument(position.into()), lead)),
            Op::Load(_) if code.is_static(value) => match self.aliases.field(code, value) {
                Some(field) => {
                    self.trace.taken_from.push((value, field));
                    self.note_class_of(value);
                }
                None => self.trace.escapes.push(value),
            },
            Op::Load(_) => self.follow(inputs[0], Lead::SUPPLIER),
            Op::Call(_) => self.visit_call(value, Slot::Result, lead),
            Op::NewInstance(_) => self.note_class_of(value),
            Op::NewArray { .. } | Op::NewException(_) => {}
            _ => self.trace.escapes.push(value),
        }
    }

    fn note_class_of(&mut self, value: Value) {
        let class = self.code.type_of(value);
        self.trace
            .classes
            .extend((!self.aliases.references.app.callbacks(class).is_empty()).then_some(class));
    }

    fn visit_use(&mut self, user: Value, position: usize, lead: Lead) {
        let code = self.code;
        match code.graph.op(user) {
            Op::Phi => self.follow(user, lead.forwards()),
            Op::Select(_) if position >= 2 => self.follow(user, lead.forwards()),
            op if op.is_refinement() && position == 0 => self.follow(user, lead.forwards()),
            Op::Load(_) if position == 0 => self.follow(user, Lead::COPY),
            Op::Store(_) if position == 0 => {
                self.trace.changes.extend((lead.relation == Relation::Part).then_some(user));
                if lead.relation != Relation::Holder {
                    self.follow(code.stored_value(user), Lead::ORIGIN);
                }
            }
            Op::Store(_) => self.visit_store(user, lead),
            Op::LeafCall(_) => self.trace.changes.push(user),
            Op::Call(_) if value_at(code, user, Slot::Argument(position)).is_some() => {
                self.visit_call(user, Slot::Argument(position), lead)
            }
            Op::Return => _ = self.trace.exits.insert((Slot::Result, lead.forwards())),
            Op::Throw => self.trace.escapes.push(user),
            _ => {}
        }
    }

    /// The value that `store` stores is related to the object.
    fn visit_store(&mut self, store: Value, lead: Lead) {
        let (code, field) = (self.code, self.aliases.field(self.code, store));
        match field {
            Some(field) if !library::can_change(field.descriptor()) => {}
            Some(field) if field.is_static() || self.fields == Fields::ByName => {
                self.trace.stored_in.push((store, field, lead.forwards()))
            }
            _ if code.is_static(store) => self.trace.escapes.push(store),
            _ => self.follow(code.graph.input(store, 0), Lead::HOLDER),
        }
    }

    fn visit_call(&mut self, call: Value, slot: Slot, lead: Lead) {
        let targets = self.aliases.targets(self.code, call);
        let contract = targets.library.as_ref().map(contracts::of);
        if targets.is_open || matches!(contract, Some(None)) {
            return self.trace.escapes.push(call);
        }
        if let Some(contract) = contract.flatten() {
            self.apply_contract(call, slot, lead, contract);
        }
        for &callee in &targets.own {
            if callee == self.code.method {
                self.visit_recursion(call, slot, lead);
            } else if let Some(summary) = self.aliases.summary(callee, slot, lead, self.fields) {
                self.apply_summary(call, &summary);
            } else {
                self.trace.escapes.push(call);
            }
        }
    }

    /// The ends of a call of the method itself are joined with the method's own.
    fn visit_recursion(&mut self, call: Value, slot: Slot, lead: Lead) {
        values_in(self.code, slot).into_iter().for_each(|value| self.follow(value, lead));
        let count = self.code.graph.inputs(call).len();
        for other in (0..count).map(Slot::Argument).chain([Slot::Result]) {
            let Some(value) = value_at(self.code, call, other) else { continue };
            let is_passed_on =
                other != Slot::Result && values_in(self.code, other).contains(&self.code.graph.origin(value));
            if other != slot && !is_passed_on {
                self.follow(value, Lead::ORIGIN);
            }
        }
    }

    fn follow_slot(&mut self, call: Value, slot: Slot, lead: Lead) {
        if let Some(value) = value_at(self.code, call, slot) {
            self.follow(value, lead);
        }
    }

    fn apply_summary(&mut self, call: Value, summary: &Trace<'d>) {
        let trace = &mut self.trace;
        trace.changes.extend((!summary.changes.is_empty()).then_some(call));
        trace.shown_in.extend((!summary.shown_in.is_empty()).then_some(call));
        trace.classes.extend(&summary.classes);
        let stored_in: FxHashSet<_> =
            summary.stored_in.iter().map(|&(_, field, lead)| (call, field, lead)).collect();
        let taken_from: FxHashSet<_> = summary.taken_from.iter().map(|&(_, field)| (call, field)).collect();
        trace.stored_in.extend(stored_in);
        trace.taken_from.extend(taken_from);
        summary.exits.iter().for_each(|&(slot, lead)| self.follow_slot(call, slot, lead));
    }

    fn apply_contract(&mut self, call: Value, slot: Slot, lead: Lead, contract: Contract) {
        use Slot::{Argument, Result};
        let code = self.code;
        if let Argument(position) = slot {
            let advances = contract.advances && position == 0 && lead.relation == Relation::Part;
            self.trace.changes.extend((advances || contract.changes(position)).then_some(call));
            self.trace.shown_in.extend(contract.calls_back.then_some(call));
        }
        let has_parts =
            |slot| value_at(code, call, slot).is_some_and(|value| library::has_parts(code.type_of(value)));
        let arguments = (0..code.graph.inputs(call).len()).map(Argument);
        let mut copy = |from, to| {
            let is_concerned = slot == from || slot == to && lead.relation != Relation::Holder;
            if is_concerned && has_parts(from) && has_parts(to) {
                let (other, lead) = if slot == from { (to, Lead::HOLDER) } else { (from, Lead::SUPPLIER) };
                self.follow_slot(call, other, lead);
            }
        };
        match (contract.sharing, slot) {
            (Sharing::Copies, _) => copy(Argument(0), Result),
            (Sharing::CopiesToThird, _) => copy(Argument(0), Argument(2)),
            (Sharing::Returns, Argument(0)) => self.follow_slot(call, Result, lead.forwards()),
            (Sharing::Returns, Result) => self.follow_slot(call, Argument(0), lead),
            (Sharing::Wraps, Argument(0)) => self.follow_slot(call, Result, Lead::HOLDER.forwards()),
            (Sharing::Wraps, Result) => self.follow_slot(call, Argument(0), Lead::ORIGIN),
            (Sharing::WrapsInReceiver, Argument(1)) => self.follow_slot(call, Argument(0), Lead::HOLDER),
            (Sharing::WrapsInReceiver, Argument(0)) => self.follow_slot(call, Argument(1), Lead::ORIGIN),
            (Sharing::Extracts, Argument(_)) => self.follow_slot(call, Result, Lead::COPY),
            (Sharing::Extracts, Result) => {
                self.follow_slot(call, Argument(0), Lead::SUPPLIER);
                self.follow_slot(call, Argument(2), Lead::ORIGIN);
            }
            (Sharing::Everything, _) => {
                arguments.chain([Result]).for_each(|other| self.follow_slot(call, other, Lead::ORIGIN))
            }
            _ => {}
        }
    }
}
