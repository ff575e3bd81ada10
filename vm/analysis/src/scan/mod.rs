//! Finds each call of a method, works out its arguments, and makes it as that caller.
//!
//! `docs/internals/scan.md` says how the modules fit together.

#![expect(clippy::mutable_key_type, reason = "a member is hashed by the address of its file")]

mod aliases;
mod answer;
mod app;
mod bounds;
mod cache;
mod call_index;
mod callers;
mod chain;
mod code;
mod conduct;
mod contracts;
mod counters;
mod discover;
mod edits;
mod effects;
mod evaluate;
mod explain;
mod history;
mod indirect;
mod legibility;
mod library;
mod members;
mod memo;
mod native;
mod openers;
mod own;
mod program;
mod reach;
mod readiness;
mod references;
mod reflection;
mod roles;
mod runs;
mod single;
mod site;
mod slice;
mod snapshot;
mod sources;
mod state;
mod stateful;
mod tables;
mod target;
mod wrappers;

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use answer::Answer;
use app::Sources;
use call_index::{CallIndex, Found, Place};
use dalvik_api::Result;
use discover::Decoder;
use explain::{OPENS, WAY_OUT};
use indirect::IndirectCalls;
use members::Members;
pub use program::NoClasses;
use rustc_hash::FxHashSet;
use single::{Order, Scan};
pub use site::{ScanOptions, Site};
use target::Target;

use crate::fault::Fault;
use crate::session::Session;
use crate::{Rewritten, outcome, rewrite};

/// For each site, unless an option says otherwise. One that never returns must not hold up the rest.
const DEFAULT_LIMIT: Duration = Duration::from_secs(10);
/// The same for a method that nobody has asked for.
const TRIAL_LIMIT: Duration = Duration::from_secs(2);

type TakeSite<'t> = dyn FnMut(Site) -> ControlFlow<()> + 't;

/// What the scans for all methods share.
pub struct World<'d> {
    members: Members<'d>,
    calls: CallIndex<'d>,
    options: ScanOptions,
    /// They are looked for again once another decoder can be used for their names.
    indirect: RefCell<Option<Rc<IndirectCalls<'d>>>>,
    /// The calls that have been answered as calls of the very methods that they name.
    decoded: RefCell<FxHashSet<Place<'d>>>,
    /// Whether any site has been given with a result, and any without one because of an opener.
    has_results: Cell<bool>,
    has_doubts: Cell<bool>,
    has_loaded_libraries: Cell<bool>,
}

/// Scans for the methods that `spelling` means, or for whatever decodes if there is none.
pub fn run(
    session: &Session,
    spelling: Option<&str>,
    options: ScanOptions,
    take: &mut TakeSite<'_>,
) -> Result<()> {
    let sources = Sources::new(session)?;
    let world = World::new(session, &sources, options)?;
    let targets = spelling.map(|spelling| world.targets(spelling)).transpose()?;
    match (spelling, targets.as_deref()) {
        (Some(spelling), Some([target])) if !target::is_pattern(spelling) => world.stream(target, take)?,
        _ => world.report(&world.decode(spelling, targets)?, take),
    }
    world.remark_on_openers();
    Ok(())
}

/// The same, and then writes the file's code with the strings in place of their calls.
pub fn rewrite(
    session: &Session,
    spelling: Option<&str>,
    options: ScanOptions,
    take: &mut TakeSite<'_>,
) -> Result<Rewritten> {
    let sources = Sources::new(session)?;
    let world = World::new(session, &sources, options)?;
    let decoders = world.decode(spelling, spelling.map(|spelling| world.targets(spelling)).transpose()?)?;
    world.report(&decoders, take);
    world.remark_on_openers();
    let edits = world.edits(decoders)?;
    Ok(rewrite::run(session, &world.members.app().files, &edits)?)
}

impl<'d> World<'d> {
    fn new(session: &'d Session, sources: &'d Sources, options: ScanOptions) -> Result<Self> {
        outcome::forbid_exit(session)?;
        let members = Members::new(session, sources, options.is_closed_world)?;
        let calls = CallIndex::new(&members.app().files).map_err(Fault::from)?;
        let (indirect, decoded, has_results, has_doubts, has_loaded_libraries) = Default::default();
        Ok(Self { members, calls, options, indirect, decoded, has_results, has_doubts, has_loaded_libraries })
    }

    fn limit(&self) -> Duration {
        self.options.limit.unwrap_or(DEFAULT_LIMIT)
    }

    fn trial_limit(&self) -> Duration {
        self.options.limit.unwrap_or(TRIAL_LIMIT)
    }

    fn indirect_calls(&self) -> Rc<IndirectCalls<'d>> {
        let known = self.indirect.borrow().clone();
        known.unwrap_or_else(|| {
            let found = Rc::new(self.find_indirect_calls());
            Rc::clone(self.indirect.borrow_mut().insert(found))
        })
    }

    fn calls_of(&self, target: &Target<'d>) -> Vec<Found<'d>> {
        let indirect = target.declared.and_then(|own| self.indirect_calls().get(&own).cloned());
        self.calls.find(&self.members, target, indirect.unwrap_or_default())
    }

    fn remark(&self, text: &str) {
        let session = self.members.session;
        session
            .remark(&session.input().map_or(text.to_owned(), |input| format!("{}: {text}", input.origin())));
    }

    fn remark_on_no_call(&self, target: &Target<'d>) {
        let member = self.original(&target.named);
        let (result, parameters) = (member.result_type(), member.parameter_list().replace(',', ", "));
        self.remark(&format!("nothing calls {result} {}{parameters}", member.qualified_name()));
    }

    /// Gives each site as soon as it is sure.
    fn stream(&self, target: &Target<'d>, take: &mut TakeSite<'_>) -> Result<()> {
        let (found, mut is_called) = (self.calls_of(target), false);
        let mut take = |answers: Vec<Answer<'d>>| {
            is_called |= !answers.is_empty();
            answers.into_iter().try_for_each(|answer| self.give(answer.site, take))
        };
        let scan = Scan::new(self, target, false);
        match scan.changes.is_empty() {
            true => scan.answer_all(&found, &Order::PLAIN, &mut take)?,
            false => _ = take(scan.collect(&found)?),
        }
        if !is_called {
            self.remark_on_no_call(target);
        }
        Ok(())
    }

    fn decode(&self, spelling: Option<&str>, targets: Option<Vec<Target<'d>>>) -> Result<Vec<Decoder<'d>>> {
        let Some((spelling, targets)) = spelling.zip(targets) else {
            let decoders = self.discover()?;
            self.remark_on_ranks(&decoders);
            return Ok(decoders);
        };
        let (is_labelled, mut decoders) = (target::is_pattern(spelling) || targets.len() > 1, Vec::new());
        for target in self.in_working_order(targets) {
            let found = self.calls_of(&target);
            if !found.is_empty() {
                let answers = Scan::new(self, &target, is_labelled).collect(&found)?;
                self.note_decoded(&answers);
                decoders.push(Decoder { target, answers });
            }
        }
        self.drop_covered(&mut decoders);
        if decoders.is_empty() {
            self.remark(&format!("nothing calls {spelling}"));
        }
        Ok(decoders)
    }

    /// A method with state must be known to be steady before its wrappers can be run. Otherwise the wrappers come
    /// first, which saves following them.
    fn in_working_order(&self, mut targets: Vec<Target<'d>>) -> Vec<Target<'d>> {
        targets.sort_by_cached_key(|target| match target.declared.map(|own| self.members.nature(own)) {
            Some(nature) if nature.has_tables || nature.conduct >= conduct::Conduct::Noisy => {
                (0, nature.methods)
            }
            nature => (1, usize::MAX - nature.map_or(0, |nature| nature.methods)),
        });
        targets
    }

    fn note_decoded(&self, answers: &[Answer<'d>]) {
        let is_telling = |it: &Answer<'d>| it.is_string || !it.site.changed.is_empty();
        let whole = answers.chunk_by(|a, b| a.path == b.path).filter(|all| all[0].path.len() == 1);
        let decoded =
            whole.filter(|all| all.iter().all(|it| it.is_decoded() && !it.is_partial && is_telling(it)));
        self.decoded.borrow_mut().extend(decoded.map(|all| all[0].place()));
    }

    /// Leaves out what has been found by way of a wrapper, where the wrapper's own sites say as much.
    fn drop_covered(&self, decoders: &mut Vec<Decoder<'d>>) {
        let decoded = self.decoded.borrow();
        for Decoder { answers, .. } in decoders.iter_mut() {
            answers.retain(|answer| !answer.path[1..].iter().any(|place| decoded.contains(place)));
        }
        decoders.retain(|decoder| !decoder.answers.is_empty());
    }

    fn report(&self, decoders: &[Decoder<'d>], take: &mut TakeSite<'_>) {
        let _ = decoders
            .iter()
            .flat_map(|decoder| &decoder.answers)
            .try_for_each(|it| self.give(it.site.clone(), take));
    }

    fn give(&self, site: Site, take: &mut TakeSite<'_>) -> ControlFlow<()> {
        self.has_results.update(|known| known || site.outcome.result().is_some());
        self.has_doubts.update(|known| known || site.doubt.iter().any(|why| why.to_string().contains(OPENS)));
        take(site)
    }

    fn remark_on_ranks(&self, decoders: &[Decoder<'d>]) {
        if decoders.is_empty() {
            self.remark("no method is found to turn constants into text");
        }
        for Decoder { target, answers } in decoders {
            let (name, decoded) = (self.original(&target.named), answers.iter().filter(|it| it.is_decoded()));
            let counts = format!("{} of {}", decoded.count(), answers.len());
            self.members.session.remark(&format!("decoded {counts} sites of {}", name.as_smali()));
        }
    }

    fn remark_on_openers(&self) {
        let references = &self.members.state.aliases.references;
        let remark = match (references.obstacle.get(), references.dismissed.get()) {
            (Some(opener), _) if self.has_doubts.get() => {
                format!("{} {OPENS} that may change a field; {WAY_OUT}", self.name_of(opener))
            }
            (_, Some(opener)) if self.has_results.get() => format!(
                "{} {OPENS}; nothing points that at the fields that were read, so it is taken to leave them alone",
                self.name_of(opener)
            ),
            _ => return,
        };
        self.members.session.remark(&remark);
    }
}
