//! Whether the static state that a value or a call depends on is what the program would have at a site.
//!
//! A scan sees each class as its initializer leaves it. That is right if nothing else writes the state, or what it
//! was worked out from, and if the site does not run while the initializer is still at it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use dalvik_jit::ir::{Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::Aliases;
use super::cache::Cache;
use super::code::ScannedCode;
use super::counters;
use super::history::History;
use super::library;
use super::memo::is_memo;
use super::own::{OwnField, OwnMethod};
use super::readiness::Readiness;
use super::roles::Role;
use super::runs::Runs;
use super::sources::{self, Part, Source};

/// A source, and how it is come by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Dependence<'d> {
    source: Source<'d>,
    /// Whether the scanned method's own changes to it are part of its work, as filling a cache is.
    is_decoding: bool,
    /// If not, an initializer has read it.
    is_read_now: bool,
}

/// The state that a source depends on, all of which is known.
#[derive(Default)]
pub struct Basis<'d> {
    /// The fields that are read when the source is.
    pub fields: Vec<OwnField<'d>>,
    pub changes: Changes<'d>,
}

/// What the scanned method does to such state.
#[derive(Default)]
pub struct Changes<'d> {
    pub fields: FxHashSet<OwnField<'d>>,
    /// Whether what it leaves there for other calls depends on its arguments.
    pub is_steered: bool,
    /// Its helpers that change the state, take nothing, and that other code calls too.
    pub shared_helpers: FxHashSet<OwnMethod<'d>>,
    /// The state of that is not in view.
    pub runs_native_code: bool,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && !self.runs_native_code
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.fields.is_subset(&other.fields) && self.runs_native_code <= other.runs_native_code
    }

    pub fn add(&mut self, other: &Self) {
        self.fields.extend(&other.fields);
        self.shared_helpers.extend(&other.shared_helpers);
        self.is_steered |= other.is_steered;
        self.runs_native_code |= other.runs_native_code;
    }
}

/// Why the scan cannot know a value.
#[derive(Clone, Copy)]
pub enum Doubt<'d> {
    /// A method may change the field; `None` if that is code that is not in view.
    Written(OwnField<'d>, Option<OwnMethod<'d>>),
    /// It reads a field by reflection, and this method may have found any.
    Reflected(OwnMethod<'d>),
    /// It calls a native method, and another method may change what that goes by.
    Steered(OwnMethod<'d>, OwnMethod<'d>),
    /// A method calls the library's, by its index, whose result varies or is another method's to change.
    Asked(OwnMethod<'d>, u32, Option<OwnMethod<'d>>),
}

pub struct State<'d> {
    pub aliases: Aliases<'d>,
    /// The scanned method, if it is the app's.
    decoder: Cell<Option<OwnMethod<'d>>>,
    /// The methods that earlier scans have found to be steady, with the fields that they read.
    settled: RefCell<FxHashMap<OwnMethod<'d>, Vec<OwnField<'d>>>>,
    inert: Cache<OwnField<'d>, bool>,
    histories: Cache<OwnField<'d>, Option<Rc<History<'d>>>>,
    sources: Cache<(OwnMethod<'d>, Part<'d>), Rc<[Source<'d>]>>,
    bases: Cache<Dependence<'d>, Result<Rc<Basis<'d>>, Doubt<'d>>>,
    pub runs: Runs<'d>,
    /// The wider of `Callbacks` and `AnyMethod`, if either is in some basis.
    unnamed: Cell<Option<Source<'d>>>,
    pub readiness: Readiness<'d>,
}

/// The making of one basis.
struct Search<'a, 'd> {
    state: &'a State<'d>,
    start: Source<'d>,
    basis: Basis<'d>,
    work: Vec<Dependence<'d>>,
}

impl<'d> Search<'_, 'd> {
    fn add(&mut self, from: Dependence<'d>, sources: impl IntoIterator<Item = Source<'d>>) {
        self.work.extend(sources.into_iter().map(|source| Dependence { source, ..from }));
    }

    fn visit(&mut self, at: Dependence<'d>) -> Result<(), Doubt<'d>> {
        let (state, references) = (self.state, &self.state.aliases.references);
        let start = self.start;
        match at.source {
            Source::Method(method)
                if Some(method) != state.decoder.get()
                    && let Some(fields) = state.settled.borrow().get(&method) =>
            {
                self.basis.fields.extend(fields.iter().filter(|_| at.is_read_now));
            }
            Source::Method(method) if method.is_native() => {
                references.steerer_of(method).map_or(Ok(()), |other| Err(Doubt::Steered(method, other)))?;
                self.basis.changes.runs_native_code |= at.is_read_now;
            }
            Source::Method(method) => {
                let is_decoding = at.is_decoding || Some(method) == state.decoder.get();
                self.add(
                    Dependence { is_decoding, ..at },
                    state.sources(method, Part::Outcome).iter().copied(),
                );
            }
            Source::Field(field) => self.visit_field(at, field)?,
            Source::Calls(method, field) => self.visit_callers(at, method, field),
            // They are a part of whatever has made the call.
            Source::Arguments => {}
            Source::Callbacks | Source::AnyMethod => {
                state.unnamed.update(|known| known.filter(|&it| it == Source::AnyMethod).or(Some(at.source)));
                let methods = state.runs.all().into_iter().filter(|&it| state.is_among(at.source, it));
                let can_run =
                    |&it: &OwnMethod<'d>| at.source == Source::AnyMethod || state.can_meet(start, it);
                self.add(at, methods.filter(can_run).map(Source::Method));
            }
            Source::AnyField => match references.opener() {
                Some(opener) => return Err(Doubt::Reflected(opener)),
                None => self.add(at, references.exposed_statics().map(Source::Field)),
            },
            Source::Surroundings(caller, index, Role::Gets(setting)) => {
                if let changer @ Some(_) = references.changer_of(setting) {
                    return Err(Doubt::Asked(caller, index, changer));
                }
            }
            Source::Surroundings(caller, index, _) => return Err(Doubt::Asked(caller, index, None)),
        }
        Ok(())
    }

    fn visit_field(&mut self, at: Dependence<'d>, field: OwnField<'d>) -> Result<(), Doubt<'d>> {
        let (state, history) = (self.state, self.state.history(field).ok_or(Doubt::Written(field, None))?);
        if history.writes.keys().any(|&writer| !is_initializer(writer, field)) && state.is_inert(field) {
            return Ok(());
        }
        self.basis.fields.extend((at.is_read_now && field.is_static()).then_some(field));
        self.add(at, history.shares.iter().copied().map(Source::Field));
        for &writer in history.writes.keys() {
            if state.initializes(writer, field) {
                let earlier = Dependence { is_decoding: false, is_read_now: false, ..at };
                self.add_part(earlier, writer, Part::Writes(field), field);
            } else if at.is_decoding && state.is_part_of_decoder(writer) {
                self.basis.changes.fields.insert(field);
                self.add_part(at, writer, Part::Writes(field), field);
            } else {
                return Err(Doubt::Written(field, Some(writer)));
            }
        }
        Ok(())
    }

    /// A part of a method on the way to a write of `field`.
    fn add_part(&mut self, at: Dependence<'d>, method: OwnMethod<'d>, part: Part<'d>, field: OwnField<'d>) {
        let (state, sources) = (self.state, self.state.sources(method, part));
        self.add(at, sources.iter().copied());
        if Some(method) == state.decoder.get() {
            self.basis.changes.is_steered |=
                sources.contains(&Source::Arguments) && !is_memo(&state.aliases, field, method);
        } else if !is_initializer(method, field) {
            self.add(at, [Source::Calls(method, field)]);
        }
    }

    fn visit_callers(&mut self, at: Dependence<'d>, method: OwnMethod<'d>, field: OwnField<'d>) {
        let (state, callers) = (self.state, self.state.aliases.references.callers(method));
        let is_inside = |caller| !at.is_decoding || state.is_decoding(caller);
        let is_shared = callers.is_none_or(|all| !all.iter().copied().all(is_inside));
        if is_shared && takes_nothing(method) {
            self.basis.changes.shared_helpers.insert(method);
        }
        for &caller in state.aliases.references.callers_in_view(method).iter().filter(|&&it| is_inside(it)) {
            self.add_part(at, caller, Part::CallsOf(method), field);
        }
    }
}

fn is_initializer(method: OwnMethod<'_>, field: OwnField<'_>) -> bool {
    let name: &[u8] = if field.is_static() { b"<clinit>" } else { b"<init>" };
    method.class() == field.class() && method.name() == name
}

fn takes_nothing(method: OwnMethod<'_>) -> bool {
    method.encoded.access.is_static() && method.named().is_some_and(|named| named.proto.0.starts_with(b"()"))
}

impl<'d> State<'d> {
    pub fn new(aliases: Aliases<'d>) -> Self {
        let (decoder, settled, inert, histories, sources) = Default::default();
        let (bases, runs, unnamed, readiness) = Default::default();
        Self { aliases, decoder, settled, inert, histories, sources, bases, runs, unnamed, readiness }
    }

    /// Starts the scan for another method.
    pub fn aim_at(&self, decoder: Option<OwnMethod<'d>>) {
        self.decoder.set(decoder);
        self.unnamed.set(None);
        self.bases.clear();
        self.readiness.forget();
        self.note_runs();
    }

    /// Takes the scanned method to be steady from now on.
    pub fn settle(&self, decoder: OwnMethod<'d>) {
        if let Ok(basis) = self.basis_in_call(Source::Method(decoder)) {
            self.settled.borrow_mut().insert(decoder, basis.fields.clone());
        }
    }

    pub fn is_settled(&self, method: OwnMethod<'d>) -> bool {
        self.settled.borrow().contains_key(&method)
    }

    /// Whether it makes no difference what a field holds.
    pub fn is_inert(&self, field: OwnField<'d>) -> bool {
        self.inert.get(&field, || counters::is_inert(&self.aliases, field))
    }

    /// Whether nothing changes a field, or what it leads to, once its class is initialized.
    pub fn is_constant(&self, field: OwnField<'d>) -> bool {
        self.basis_of(Source::Field(field)).is_ok()
    }

    /// Whether methods have first run that an earlier answer should have taken into account.
    pub fn note_runs(&self) -> bool {
        let new = self.runs.update(&self.aliases.references.app);
        let is_stale =
            self.unnamed.get().is_some_and(|source| new.iter().any(|&it| self.is_among(source, it)));
        if is_stale {
            self.bases.clear();
        }
        is_stale
    }

    /// Whether a method that has run may have done so by a call that does not name it.
    fn is_among(&self, unnamed: Source<'d>, method: OwnMethod<'d>) -> bool {
        let references = &self.aliases.references;
        // That spares most scans a pass over all the app's code.
        let is_helper =
            unnamed == Source::Callbacks && method.encoded.access.is_direct() && self.is_decoding(method);
        !is_helper && references.callers(method).is_none_or(<[_]>::is_empty)
    }

    /// Whether the library, as it works for `start`, can have an object of which to call a method back. The scan may
    /// have run that for something else.
    fn can_meet(&self, start: Source<'d>, callback: OwnMethod<'d>) -> bool {
        let references = &self.aliases.references;
        let takes_objects = |method: OwnMethod<'d>| {
            !method.encoded.access.is_static()
                || method.named().is_none_or(|named| named.proto.parameters().any(library::has_parts))
        };
        let (class, method) = match start {
            Source::Method(method) if !takes_objects(method) => (method.class(), Some(method)),
            Source::Field(field) if field.is_static() => (field.class(), None),
            _ => return true,
        };
        let initializers =
            references.app.ancestry(class).into_iter().filter_map(|it| references.app.initializer(it));
        initializers.chain(method).any(|root| references.tree_with_initializers(root).contains(&callback))
    }

    fn is_decoding(&self, method: OwnMethod<'d>) -> bool {
        self.decoder.get().is_some_and(|decoder| self.aliases.references.tree(decoder).contains(&method))
    }

    pub fn history(&self, field: OwnField<'d>) -> Option<Rc<History<'d>>> {
        self.histories.get(&field, || History::of(&self.aliases, field).map(Rc::new))
    }

    /// Whether what is in a field can be told from `code` alone, which is then its class's initializer.
    pub fn is_built_in(&self, field: OwnField<'d>, code: &ScannedCode<'d>) -> bool {
        self.aliases.references.app.initializer(field.class()) == Some(code.method)
            && self.history(field).is_some_and(|history| history.is_built_in_place)
    }

    /// Whether a field's value at an instruction is what the scan finds in it, and nothing changes it after.
    pub fn is_constant_at(&self, field: OwnField<'d>, code: &ScannedCode<'d>, at: Value) -> bool {
        self.basis_of(Source::Field(field)).is_ok_and(|basis| self.is_ready_at(&basis, code, at))
    }

    /// The basis of what an argument is worked out from.
    pub fn basis_of(&self, source: Source<'d>) -> Result<Rc<Basis<'d>>, Doubt<'d>> {
        self.basis(Dependence { source, is_decoding: false, is_read_now: true })
    }

    /// The basis of what a site's call uses, in which the scanned method may keep state of its own.
    pub fn basis_in_call(&self, source: Source<'d>) -> Result<Rc<Basis<'d>>, Doubt<'d>> {
        self.basis(Dependence { source, is_decoding: true, is_read_now: true })
    }

    fn basis(&self, start: Dependence<'d>) -> Result<Rc<Basis<'d>>, Doubt<'d>> {
        self.bases.get(&start, || {
            let mut search =
                Search { state: self, start: start.source, basis: Basis::default(), work: vec![start] };
            let mut seen = FxHashSet::default();
            while let Some(next) = search.work.pop() {
                if seen.insert(next) {
                    search.visit(next)?;
                }
            }
            Ok(Rc::new(search.basis))
        })
    }

    /// Whether a method runs only while a field's class is initialized, or its object constructed.
    pub fn initializes(&self, method: OwnMethod<'d>, field: OwnField<'d>) -> bool {
        is_initializer(method, field)
            || !self.is_decoding(method)
                && self.aliases.references.runs_only_under(method, |root| is_initializer(root, field))
    }

    /// Whether the scanned method calls a method, and no other caller can make that do anything else.
    fn is_part_of_decoder(&self, method: OwnMethod<'d>) -> bool {
        let is_root =
            |root| Some(root) == self.decoder.get() || takes_nothing(root) && self.is_decoding(root);
        self.is_decoding(method) && self.aliases.references.runs_only_under(method, is_root)
    }

    fn sources(&self, method: OwnMethod<'d>, part: Part<'d>) -> Rc<[Source<'d>]> {
        let roots = |code: &ScannedCode<'d>| match part {
            Part::Outcome => {
                let is_end = |value: &Value| matches!(code.graph.op(*value), Op::Return | Op::Parameter(_));
                code.instructions.iter().copied().filter(is_end).collect()
            }
            Part::Writes(field) => self.history(field).unwrap_or_default().writes[&method].clone(),
            Part::CallsOf(callee) => {
                code.calls().filter(|&call| self.aliases.targets(code, call).own.contains(&callee)).collect()
            }
        };
        self.sources.get(&(method, part), || sources::of(&self.aliases, method, roots))
    }
}
