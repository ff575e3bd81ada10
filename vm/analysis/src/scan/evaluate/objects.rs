//! Objects that can change are made afresh for each use, by repeating what has been done to them before it.
//!
//! Those that may be one another, or hold one another, are a *region*. They are made together, in the order of the
//! code, so a change by one name shows by every other.

use std::rc::Rc;

use dalvik_api::{Error, Object, Value as Java};
use dalvik_engine::inside::InsideClass;
use dalvik_jit::ir::{BitSet, Op, Value};
use rustc_hash::FxHashMap;

use super::{Evaluator, Known, Unknown, known};
use crate::scan::aliases::{Fields, Lead, Tracer};

/// The object that each instruction has given, as it is at one moment.
pub type Objects = FxHashMap<Value, Java>;

pub struct Region {
    pub members: BitSet<Value>,
    pub changes: Vec<Value>,
    /// After any of these, other code may change a member at any time.
    pub escapes: Vec<Value>,
}

impl<'d> Evaluator<'_, 'd> {
    /// The values of `inputs` just before `user`. Those in `made` have been brought up to that moment already.
    pub(super) fn operands(&mut self, user: Value, inputs: &[Value], made: &Objects) -> Known<Vec<Java>> {
        let sources: Vec<_> = inputs.iter().map(|&input| self.code.graph.origin(input)).collect();
        let mut fresh = Objects::default();
        let mut operand = |&source: &Value| {
            if let Some(object) = made.get(&source).or_else(|| fresh.get(&source)) {
                return Ok(object.clone());
            }
            if !self.is_local(source) {
                return self.value(source);
            }
            match self.nested(|this| this.replay(source, &sources, user)) {
                Ok(objects) => fresh.extend(objects),
                Err(Unknown::Varies) if self.code.is_static(source) => {
                    return self.static_value(source, user);
                }
                Err(unknown) => return Err(unknown),
            }
            known(fresh.get(&source).cloned())
        };
        sources.iter().map(&mut operand).collect()
    }

    /// Whether a value can change, and has come neither from the method's caller nor from a static field that
    /// other code has filled.
    pub(super) fn is_local(&self, value: Value) -> bool {
        let (code, mut root) = (&self.code, self.code.graph.origin(value));
        let mut is_given_by_call = false;
        if !code.can_change(value) {
            return false;
        }
        loop {
            let inputs = code.graph.inputs(root);
            match code.graph.op(root) {
                Op::Parameter(_) => return self.follows_parameters,
                Op::Load(_) if code.is_static(root) => {
                    return is_given_by_call || self.stored_here(root).is_some();
                }
                Op::Load(_) => {}
                // What is asked of the caller's object is the caller's too.
                Op::Call(_)
                    if code.has_receiver(root) && !inputs[1..].iter().any(|&it| code.can_change(it)) =>
                {
                    is_given_by_call = true
                }
                _ => return true,
            }
            root = code.graph.origin(inputs[0]);
        }
    }

    /// In a class's initializer, what has been put in a static field is known without running all of it.
    pub(super) fn stored_here(&self, access: Value) -> Option<Value> {
        let (code, state) = (&self.code, &self.members.state);
        let store = code.sole_store(access)?;
        state.is_built_in(state.aliases.field(code, access)?, code).then(|| code.stored_value(store))
    }

    pub(super) fn region(&mut self, source: Value) -> Rc<Region> {
        if let Some(region) = self.regions.get(&source) {
            return Rc::clone(region);
        }
        let (members, region) = self.find_region(source);
        let region = Rc::new(region);
        self.regions.extend(members.into_iter().map(|member| (member, Rc::clone(&region))));
        region
    }

    fn find_region(&self, source: Value) -> (Vec<Value>, Region) {
        let (code, state) = (&*self.code, &self.members.state);
        let mut tracer = Tracer::new(&state.aliases, code, Fields::ByHolder);
        let (mut list, mut members, mut others) = (Vec::new(), BitSet::<Value>::default(), Vec::new());
        tracer.follow(source, Lead::ORIGIN);
        while let Some((value, _)) = tracer.work.pop() {
            if !self.is_local(value) {
                others.push(value);
            } else if members.insert(value) {
                list.push(value);
                tracer.visit(value, Lead::ORIGIN);
                // The caller may have given one object twice.
                if let Op::Parameter(_) = code.graph.op(value) {
                    (0..).map_while(|at| code.parameter(at)).for_each(|it| tracer.follow(it, Lead::ORIGIN));
                }
                // A field that is built here is just another name for what was stored in it.
                let accesses =
                    code.graph.users(value).chain([value]).filter(|&it| self.stored_here(it).is_some());
                for &access in accesses.flat_map(|access| code.accesses_like(access)) {
                    tracer.follow(
                        if code.is_store(access) { code.stored_value(access) } else { access },
                        Lead::ORIGIN,
                    );
                }
            }
        }

        let trace = tracer.trace;
        let (mut changes, mut escapes) = (trace.changes, trace.escapes);
        // Putting a member into another's object is a change that cannot be repeated, as that object is not known.
        let joins = |user: &Value| {
            matches!(code.graph.op(*user), Op::Store(_) | Op::Call(_))
                && code.graph.inputs(*user).iter().any(|&input| members.contains(input))
        };
        changes.extend(others.into_iter().flat_map(|other| code.graph.users(other)).filter(joins));
        changes.sort_unstable_by_key(|&change| code.rank[change]);
        changes.dedup();
        let shared =
            trace.taken_from.into_iter().filter(|&(at, field)| !state.is_constant_at(field, code, at));
        let leaks = trace.stored_in.into_iter().map(|(at, ..)| at).chain(shared.map(|(at, _)| at));
        escapes.extend(leaks.filter(|&at| self.stored_here(at).is_none()));
        escapes.extend(trace.shown_in.into_iter().filter(|_| !trace.classes.is_empty()));
        (list, Region { members, changes, escapes })
    }

    /// Makes those of `wanted` that are in the region of `source`, as they are just before `user`.
    fn replay(&mut self, source: Value, wanted: &[Value], user: Value) -> Known<Objects> {
        let (code, region) = (Rc::clone(&self.code), self.region(source));
        self.steps += region.changes.len();
        let mut work: Vec<_> =
            region.changes.iter().copied().filter(|&it| code.always_precedes(it, user)).collect();
        work.extend(wanted.iter().filter(|&&value| region.members.contains(value)));
        let (mut steps, mut is_step) = (Vec::new(), BitSet::<Value>::default());
        while let Some(step) = work.pop() {
            if is_step.insert(step) {
                steps.push(step);
                let needed = self.needs(step)?.into_iter().map(|input| code.graph.origin(input));
                work.extend(needed.filter(|&input| region.members.contains(input)));
                if let Op::NewInstance(_) = code.graph.op(step) {
                    work.push(self.constructor_of(step)?);
                }
            }
        }
        steps.sort_unstable_by_key(|&step| code.rank[step]);

        // Passing the first step again starts over with new objects.
        let may_precede = |first, second| code.may_precede(first, second, steps.first().copied());
        let is_unsure =
            |&change: &Value| may_precede(change, if is_step.contains(change) { change } else { user });
        if region.changes.iter().any(is_unsure)
            || region.escapes.iter().any(|&escape| may_precede(escape, user))
        {
            return Err(Unknown::Varies);
        }
        let mut made = Objects::default();
        for step in steps.into_iter().filter(|&step| !matches!(code.graph.op(step), Op::NewInstance(_))) {
            let result = self.execute(step, &made)?;
            made.insert(code.constructed_by(step).unwrap_or(step), result);
        }
        Ok(made)
    }

    /// The values that executing an instruction takes.
    fn needs(&mut self, instruction: Value) -> Known<Vec<Value>> {
        Ok(match self.code.graph.op(instruction) {
            Op::Phi | Op::Select(_) => vec![self.chosen_input(instruction)?],
            Op::Load(_) if let Some(stored) = self.stored_here(instruction) => vec![stored],
            _ => self.code.graph.inputs(instruction).to_vec(),
        })
    }

    pub(super) fn constructor_of(&self, instance: Value) -> Known<Value> {
        let code = &self.code;
        let constructs = |&user: &Value| {
            code.graph.block_of(user).is_some() && code.constructed_by(user) == Some(instance)
        };
        let calls: Vec<_> = code.graph.users(instance).filter(constructs).collect();
        if let &[constructor] = &calls[..] { Ok(constructor) } else { Err(Unknown::Varies) }
    }

    /// The builder gives the address of a long `fill-array-data`'s payload.
    pub(super) fn fill(&self, array: &Object, address: usize, size: usize) -> Known<()> {
        let file = self.code.method.dex.bytes();
        let payload =
            address.checked_sub(file.as_ptr().addr()).and_then(|start| file.get(start..start + size));
        Ok(fill(array, known(payload)?)?)
    }
}

/// What `fill-array-data` does.
fn fill(array: &Object, payload: &[u8]) -> Result<(), Error> {
    fn write<T: dalvik_api::Element, const N: usize>(
        array: &Object,
        payload: &[u8],
        read: fn([u8; N]) -> T,
    ) -> Result<(), Error> {
        array.write(0, &payload.as_chunks().0.iter().copied().map(read).collect::<Vec<_>>())
    }
    match array.class().runtime_class().descriptor() {
        b"[Z" => write(array, payload, |[byte]| byte != 0),
        b"[B" => array.write(0, payload),
        b"[C" => write(array, payload, u16::from_le_bytes),
        b"[S" => write(array, payload, i16::from_le_bytes),
        b"[I" => write(array, payload, i32::from_le_bytes),
        b"[J" => write(array, payload, i64::from_le_bytes),
        b"[F" => write(array, payload, f32::from_le_bytes),
        _ => write(array, payload, f64::from_le_bytes),
    }
}
