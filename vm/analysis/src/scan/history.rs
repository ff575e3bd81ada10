//! Everything in the app that may change a field, or an object that is reached from it.

use dalvik_jit::ir::{Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::{Aliases, Fields, Lead, Slot, Trace, value_at};
use super::code::ScannedCode;
use super::own::{OwnField, OwnMethod};

/// An object that takes more traces than this to follow is taken to be changed.
const MOST_TRACES: usize = 20_000;

#[derive(Default)]
pub struct History<'d> {
    /// The instructions that may store to the field or change its object, in the graphs that [`Aliases`] keeps.
    pub writes: FxHashMap<OwnMethod<'d>, Vec<Value>>,
    /// Whether all of those are in the class's initializer, and reach the object by the names that it has there.
    pub is_built_in_place: bool,
    /// The static fields from whose objects a part of this one's may have come.
    pub shares: FxHashSet<OwnField<'d>>,
    /// Whether a part of its object may be in another static field.
    pub has_other_names: bool,
}

/// Where an object is to be looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place<'d> {
    Loads(OwnField<'d>, Lead),
    Calls(OwnMethod<'d>, Slot, Lead),
    /// In the arguments of a method that the library may call.
    Callback(OwnMethod<'d>),
}

struct Search<'a, 'd> {
    aliases: &'a Aliases<'d>,
    history: History<'d>,
    work: Vec<Place<'d>>,
    seen: FxHashSet<Place<'d>>,
    is_shown: bool,
    classes: FxHashSet<&'d [u8]>,
    traces: usize,
}

impl<'d> History<'d> {
    /// `None` if code that is not in view may change it.
    pub fn of(aliases: &Aliases<'d>, field: OwnField<'d>) -> Option<Self> {
        let (references, app) = (&aliases.references, &aliases.references.app);
        let is_immutable = app.is_always_immutable(field.descriptor())
            && !references.are_instances_exposed(field.descriptor())
            || holds_immutable(aliases, field) == Some(true);
        // `valueOf` gives the constants of an enum to any code.
        (is_immutable || !app.is_enum(field.descriptor())).then_some(())?;
        let users = match field.is_static() && field.is_final() && is_immutable {
            true => app.own_writers(field),
            false => references.users(field)?.to_vec(),
        };
        let (history, work, seen, classes) = Default::default();
        let mut search = Search { aliases, history, work, seen, classes, is_shown: false, traces: 0 };
        search.seen.insert(Place::Loads(field, Lead::COPY));
        for method in users.into_iter().filter(|&method| !is_immutable || app.stores_to(method, field)) {
            let code = aliases.code(method)?;
            let (stores, loads): (Vec<_>, Vec<_>) =
                accesses(aliases, &code, field).partition(|&it| code.is_store(it));
            search.note_writes(method, &stores);
            let stored = stores.iter().map(|&store| (code.stored_value(store), Lead::ORIGIN));
            let seeds = stored.chain(loads.into_iter().map(|load| (load, Lead::COPY)));
            search.trace(&code, seeds.filter(|_| !is_immutable))?;
        }
        let count = |history: &History<'d>| history.writes.values().map(Vec::len).sum::<usize>();
        let direct_writes = count(&search.history);
        search.finish()?;

        let mut history = search.history;
        history.shares.remove(&field);
        let is_other = |place: &Place<'d>| matches!(*place, Place::Loads(other, _) if other != field && other.is_static());
        history.has_other_names = !history.shares.is_empty() || search.seen.iter().any(is_other);
        history.is_built_in_place = count(&history) == direct_writes
            && history.writes.keys().all(|&method| Some(method) == app.initializer(field.class()));
        Some(history)
    }
}

/// Whether a static final is given only objects that cannot change, whatever its type is. A lambda is one.
fn holds_immutable<'d>(aliases: &Aliases<'d>, field: OwnField<'d>) -> Option<bool> {
    let (references, app) = (&aliases.references, &aliases.references.app);
    let &[writer] = &(field.is_static() && field.is_final()).then(|| app.own_writers(field))?[..] else {
        return None;
    };
    let code = aliases.code(writer)?;
    let is_immutable = |store: Value| {
        let object = code.graph.origin(code.stored_value(store));
        let (class, is_exact) = (code.type_of(object), matches!(code.graph.op(object), Op::NewInstance(_)));
        (is_exact && app.is_immutable(class) || app.is_always_immutable(class))
            && !references.are_instances_exposed(class)
    };
    Some(accesses(aliases, &code, field).filter(|&access| code.is_store(access)).all(is_immutable))
}

fn accesses<'d>(
    aliases: &Aliases<'d>,
    code: &ScannedCode<'d>,
    field: OwnField<'d>,
) -> impl Iterator<Item = Value> {
    code.instructions.iter().copied().filter(move |&value| aliases.field(code, value) == Some(field))
}

impl<'d> Search<'_, 'd> {
    fn note_writes(&mut self, method: OwnMethod<'d>, instructions: &[Value]) {
        if !instructions.is_empty() {
            self.history.writes.entry(method).or_default().extend(instructions);
        }
    }

    fn look_in(&mut self, place: Place<'d>) {
        self.work.extend(self.seen.insert(place).then_some(place));
    }

    fn finish(&mut self) -> Option<()> {
        while let Some(place) = self.work.pop() {
            self.visit(place)?;
        }
        Some(())
    }

    fn visit(&mut self, place: Place<'d>) -> Option<()> {
        let (aliases, references) = (self.aliases, &self.aliases.references);
        let methods = match &place {
            Place::Loads(field, _) => references.users(*field)?,
            Place::Calls(callee, Slot::Result, _) => references.callers(*callee)?,
            // If the app does not call it, then what does, such as the framework, has the arguments.
            Place::Calls(callee, ..) => references.callers(*callee).filter(|all| !all.is_empty())?,
            Place::Callback(method) => std::slice::from_ref(method),
        };
        for &method in methods {
            let code = aliases.code(method)?;
            let seeds: Vec<_> = match place {
                Place::Loads(field, lead) => accesses(aliases, &code, field)
                    .filter(|&it| !code.is_store(it))
                    .map(|load| (load, lead))
                    .collect(),
                Place::Calls(callee, slot, lead) => {
                    let calls =
                        code.calls().filter(|&call| aliases.targets(&code, call).own.contains(&callee));
                    calls.filter_map(|call| Some((value_at(&code, call, slot)?, lead))).collect()
                }
                Place::Callback(_) => {
                    (0..).map_while(|position| Some((code.parameter(position)?, Lead::COPY))).collect()
                }
            };
            self.trace(&code, seeds)?;
        }
        Some(())
    }

    fn trace(
        &mut self,
        code: &ScannedCode<'d>,
        seeds: impl IntoIterator<Item = (Value, Lead)>,
    ) -> Option<()> {
        self.traces += 1;
        let trace = self.aliases.trace(code, seeds, Fields::ByName).filter(|_| self.traces < MOST_TRACES)?;
        self.note_writes(code.method, &trace.changes);
        self.history.shares.extend(trace.taken_from.iter().map(|&(_, field)| field));
        trace.stored_in.iter().for_each(|&(_, field, lead)| self.look_in(Place::Loads(field, lead)));
        trace.exits.iter().for_each(|&(slot, lead)| self.look_in(Place::Calls(code.method, slot, lead)));
        self.follow_callbacks(&trace);
        Some(())
    }

    fn follow_callbacks(&mut self, trace: &Trace<'d>) {
        self.is_shown |= !trace.shown_in.is_empty();
        self.classes.extend(&trace.classes);
        if self.is_shown {
            for class in std::mem::take(&mut self.classes) {
                let callbacks = self.aliases.references.app.callbacks(class);
                callbacks.into_iter().for_each(|method| self.look_in(Place::Callback(method)));
            }
        }
    }
}
