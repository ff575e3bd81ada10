//! Whether the static state that a value or a call depends on is what the program would have at a site.
//!
//! A scan sees each class as its initializer leaves it. That is right if nothing else writes the state, or what it
//! was worked out from, and if the site does not run while the initializer is still at it.

use std::rc::Rc;

use dalvik_dex::code;
use dalvik_jit::ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::aliases::Aliases;
use super::cache::Cache;
use super::code::ScannedCode;
use super::history::History;
use super::own::{OwnField, OwnMethod};
use super::references::Tree;
use super::slice;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source<'d> {
    Field(OwnField<'d>),
    /// What it returns, and what it does to its arguments.
    Method(OwnMethod<'d>),
}

/// A source, and the method whose own changes to it are part of its work, as filling a cache is.
type Dependence<'d> = (Source<'d>, Option<OwnMethod<'d>>);

/// The state that a source depends on, all of which is known.
#[derive(Default)]
pub struct Basis<'d> {
    /// The fields that are read when the source is.
    fields: Vec<OwnField<'d>>,
    /// Whether the scanned method changes any of it.
    pub is_changed_by_decoder: bool,
}

/// A field whose value the scan cannot know.
#[derive(Clone, Copy)]
pub struct Doubt<'d> {
    pub field: OwnField<'d>,
    /// A method that may change it; `None` if that is code that is not in view.
    pub writer: Option<OwnMethod<'d>>,
}

pub struct State<'d> {
    pub aliases: Aliases<'d>,
    /// The scanned method, if it is the app's.
    decoder: Option<OwnMethod<'d>>,
    histories: Cache<OwnField<'d>, Option<Rc<History<'d>>>>,
    /// What the writes to a field in one method depend on or, with no field, what the method's outcome does.
    sources: Cache<(OwnMethod<'d>, Option<OwnField<'d>>), Rc<[Source<'d>]>>,
    bases: Cache<Dependence<'d>, Result<Rc<Basis<'d>>, Doubt<'d>>>,
    /// The instructions of its class's initializer that may write a field.
    steps: Cache<OwnField<'d>, Rc<[Value]>>,
    /// All that may run once an initializer has started some methods.
    reaches: Cache<(OwnMethod<'d>, Vec<OwnMethod<'d>>), Tree<'d>>,
}

impl<'d> State<'d> {
    pub fn new(aliases: Aliases<'d>, decoder: Option<OwnMethod<'d>>) -> Self {
        let (histories, sources, bases, steps, reaches) = Default::default();
        Self { aliases, decoder, histories, sources, bases, steps, reaches }
    }

    fn history(&self, field: OwnField<'d>) -> Option<Rc<History<'d>>> {
        self.histories.get(&field, || History::of(&self.aliases, field).map(Rc::new))
    }

    /// Whether what is in a field can be told from `code` alone, which is then its class's initializer.
    pub fn is_built_in(&self, field: OwnField<'d>, code: &ScannedCode<'d>) -> bool {
        self.aliases.references.app.initializer(field.class()) == Some(code.method)
            && self.history(field).is_some_and(|history| history.is_built_in_place)
    }

    /// Whether a field's value at an instruction is what the scan finds in it, and nothing changes it after.
    pub fn is_constant_at(&self, field: OwnField<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        self.basis((Source::Field(field), None)).is_ok_and(|basis| self.is_ready_at(&basis, code, at))
    }

    /// The basis of what a site's call uses, in which the scanned method may keep state of its own.
    pub fn basis_in_call(&self, source: Source<'d>) -> Result<Rc<Basis<'d>>, Doubt<'d>> {
        self.basis((source, self.decoder))
    }

    fn basis(&self, start: Dependence<'d>) -> Result<Rc<Basis<'d>>, Doubt<'d>> {
        self.bases.get(&start, || {
            let (mut basis, mut work, mut seen) =
                (Basis::default(), vec![(start, true)], FxHashSet::default());
            while let Some(item @ ((source, owner), is_read_now)) = work.pop() {
                let is_new = seen.insert(item);
                match source {
                    Source::Method(method) if is_new => work
                        .extend(self.sources(method, None).iter().map(|&next| ((next, owner), is_read_now))),
                    Source::Field(field) if is_new => {
                        let history = self.history(field).ok_or(Doubt { field, writer: None })?;
                        basis.fields.extend((is_read_now && field.is_static()).then_some(field));
                        work.extend(
                            history.shares.iter().map(|&other| ((Source::Field(other), owner), is_read_now)),
                        );
                        for &writer in history.writes.keys() {
                            let sources = self.sources(writer, Some(field));
                            if self.initializes(writer, field) {
                                work.extend(sources.iter().map(|&next| ((next, next.method()), false)));
                            } else if owner.is_some_and(|owner| self.is_part_of(writer, owner)) {
                                basis.is_changed_by_decoder |= owner == self.decoder;
                                work.extend(sources.iter().map(|&next| ((next, owner), is_read_now)));
                            } else {
                                return Err(Doubt { field, writer: Some(writer) });
                            }
                        }
                    }
                    _ => {}
                }
            }
            Ok(Rc::new(basis))
        })
    }

    /// Whether a method runs only while a field's class is initialized, or its object constructed.
    fn initializes(&self, method: OwnMethod<'d>, field: OwnField<'d>) -> bool {
        let name: &[u8] = if field.is_static() { b"<clinit>" } else { b"<init>" };
        let (references, is_initializer) = (&self.aliases.references, |method: OwnMethod<'d>| {
            method.class() == field.class() && method.name() == name
        });
        let is_decoding = || self.decoder.is_some_and(|decoder| references.tree(decoder).contains(&method));
        is_initializer(method) || !is_decoding() && references.runs_only_under(method, is_initializer)
    }

    /// Whether `owner` calls a method, and no other caller can make it do anything else.
    fn is_part_of(&self, method: OwnMethod<'d>, owner: OwnMethod<'d>) -> bool {
        let references = &self.aliases.references;
        let takes_nothing = method.encoded.access.is_static()
            && method.named().is_some_and(|it| it.proto.0.starts_with(b"()"));
        references.tree(owner).contains(&method)
            && (takes_nothing
                || references.runs_only_under(method, |it| it == owner || Some(it) == self.decoder))
    }

    fn sources(&self, method: OwnMethod<'d>, written: Option<OwnField<'d>>) -> Rc<[Source<'d>]> {
        let (aliases, app) = (&self.aliases, &self.aliases.references.app);
        self.sources.get(&(method, written), || {
            let Some(code) = aliases.code(method) else {
                // With no graph, all that it names counts.
                let named = method.instructions().flat_map(|instruction| match instruction.op {
                    code::Op::StaticGet(_) => {
                        Vec::from_iter(app.field(method.dex, instruction.index).map(Source::Field))
                    }
                    code::Op::Invoke(_) => app
                        .targets(method.dex, &instruction)
                        .callees()
                        .iter()
                        .copied()
                        .map(Source::Method)
                        .collect(),
                    _ => Vec::new(),
                });
                return named.collect();
            };
            let is_end = |value: &Value| matches!(code.graph.op(*value), Op::Return | Op::Parameter(_));
            let roots = match written.and_then(|field| self.history(field)) {
                Some(history) => history.writes[&method].clone(),
                None => code.instructions.iter().copied().filter(is_end).collect(),
            };
            let mut sources = FxHashSet::default();
            for value in slice::of(aliases, &code, roots) {
                match code.graph.op(value) {
                    Op::Load(_) if code.is_static(value) => {
                        sources.extend(aliases.field(&code, value).map(Source::Field))
                    }
                    Op::Call(_) => sources
                        .extend(aliases.targets(&code, value).callees().iter().copied().map(Source::Method)),
                    _ => {}
                }
            }
            sources.into_iter().collect()
        })
    }

    /// Whether each initializer is done with its fields of a basis whenever an instruction runs.
    pub fn is_ready_at(&self, basis: &Basis<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        basis.fields.iter().all(|&field| self.is_field_ready_at(field, code, at))
    }

    fn is_field_ready_at(&self, field: OwnField<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        let references = &self.aliases.references;
        let initializer = references.app.initializer(field.class());
        let Some(initializer) =
            initializer.filter(|&it| references.tree_with_initializers(it).contains(&code.method))
        else {
            return true;
        };
        let Some(own) = self.aliases.code(initializer) else { return false };
        let steps = self.steps(field, &own);
        let is_early = |at: Value| steps.iter().any(|&step| step == at || own.may_precede(at, step, None));
        if code.method == initializer {
            return std::ptr::eq(code, &*own) && !is_early(at);
        }
        let may_run_code = |&value: &Value| {
            own.is_static(value) || matches!(own.graph.op(value), Op::Call(_) | Op::NewInstance(_))
        };
        let mut entries = own.instructions.iter().copied().filter(may_run_code);
        !entries.any(|entry| self.reach(&own, entry).contains(&code.method) && is_early(entry))
    }

    fn steps(&self, field: OwnField<'d>, initializer: &ScannedCode<'d>) -> Rc<[Value]> {
        self.steps.get(&field, || {
            let history = self.history(field).unwrap_or_default();
            let is_helper =
                |&&method: &&OwnMethod<'d>| method != initializer.method && self.initializes(method, field);
            let helpers: Vec<_> = history.writes.keys().filter(is_helper).collect();
            let helps =
                |&call: &Value| helpers.iter().any(|helper| self.reach(initializer, call).contains(helper));
            let own = history.writes.get(&initializer.method).into_iter().flatten().copied();
            own.chain(initializer.calls().filter(helps)).collect()
        })
    }

    fn reach(&self, initializer: &ScannedCode<'d>, instruction: Value) -> Tree<'d> {
        let references = &self.aliases.references;
        let (class, mut roots) = match initializer.graph.op(instruction) {
            Op::Call(_) => {
                let own = self.aliases.targets(initializer, instruction).callees().to_vec();
                (own.first().map(|callee| callee.class()), own)
            }
            Op::NewInstance(_) => (Some(initializer.type_of(instruction)), Vec::new()),
            _ => (self.aliases.field(initializer, instruction).map(OwnField::class), Vec::new()),
        };
        roots.extend(class.and_then(|class| references.app.initializer(class)));
        self.reaches.get(&(initializer.method, roots.clone()), || {
            Rc::new(references.reach(roots, Some(initializer.method), true))
        })
    }
}

impl<'d> Source<'d> {
    fn method(self) -> Option<OwnMethod<'d>> {
        if let Self::Method(method) = self { Some(method) } else { None }
    }
}
