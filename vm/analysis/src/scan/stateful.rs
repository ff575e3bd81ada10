//! A scanned method that changes state which its own results depend on, or whose state is out of view.
//!
//! Only running it tells a cache, or a key that is made at first use, from a key that moves on. The program may reach
//! the sites in any order, and each any number of times.

use std::cell::RefCell;
use std::ops::ControlFlow;

use dalvik_api::{Error, Result};
use rustc_hash::FxHashSet;

use super::answer::Answer;
use super::call_index::Found;
use super::evaluate::{Known, Unknown};
use super::own::OwnMethod;
use super::single::{Order, Scan, Take};
use super::snapshot::Snapshot;
use crate::{Outcome, outcome};

/// Each site is made before all the others, or as many as give this many pairs.
const MOST_PAIRS: usize = 40_000;

const UNSTEADY: &str = "it changes state that it depends on, and its results may vary with the calls before";
const STEERED: &str = "it keeps what it is given, and the arguments of some call are not known; \
                       --closed-world says that such calls do not matter";

impl<'d> Scan<'_, 'd> {
    /// Makes sites for as long as `take` wants more, and then puts the state back.
    pub(super) fn sample(&self, found: &[Found<'d>], take: &mut Take<'_, 'd>) -> Result<()> {
        let start = (!self.changes.is_empty()).then(|| self.snapshot());
        self.answer_all(found, &Order::PLAIN, take)?;
        // What cannot be put back is never found to be steady.
        match start.map(|start| start?.restore()) {
            Some(Err(Unknown::Failed(error @ Error::Exit(_)))) => Err(error),
            _ => Ok(()),
        }
    }

    /// Every answer, each with its result only if that is the same whatever comes before it.
    pub(super) fn collect(&self, found: &[Found<'d>]) -> Result<Vec<Answer<'d>>> {
        let start = (!self.changes.is_empty()).then(|| self.snapshot());
        let mut answers = self.pass(found, &Order::PLAIN)?;
        let verdict = match start {
            None => Ok(true),
            // A class failed to initialize, and so the sites met only what that leaves behind.
            Some(Err(Unknown::Failed(error @ (Error::Exception(_) | Error::Timeout)))) => {
                let failure = Outcome::of_failure(self.world.members.session, error, self.limit)?;
                let made = answers.iter_mut().filter(|it| it.site.outcome != Outcome::NotConstant);
                made.for_each(|answer| answer.site.outcome = failure.clone());
                return Ok(answers);
            }
            Some(_) if !answers.iter().any(Answer::is_decoded) => return Ok(answers),
            Some(start) => start.and_then(|start| self.is_steady(found, &start, &answers)),
        };
        let doubt = match verdict {
            Ok(true) if self.changes.is_steered && !self.knows_every_call(found, &answers) => STEERED,
            Ok(true) => {
                self.settle();
                return Ok(answers);
            }
            Err(Unknown::Failed(error @ Error::Exit(_))) => return Err(error),
            Ok(false) | Err(_) => UNSTEADY,
        };
        answers.iter_mut().filter(|answer| answer.is_decoded()).for_each(|answer| answer.retract(doubt));
        Ok(answers)
    }

    /// Lets later scans call the method for their arguments, whatever state it has.
    fn settle(&self) {
        if let Some(method) = self.method.as_ref().filter(|_| !self.changes.is_empty()) {
            self.world.members.settle(method);
            self.world.indirect.take();
        }
    }

    /// Whether `answers`, which one pass from `start` has just given, are the same whatever comes before them.
    fn is_steady(&self, found: &[Found<'d>], start: &Snapshot, answers: &[Answer<'d>]) -> Known<bool> {
        let expected = results(answers);
        let agrees = |order: &Order<'_, 'd>| {
            self.pass(found, order).map(|others| results(&others) == expected).map_err(Unknown::Failed)
        };
        let helpers = || self.changes.shared_helpers.iter().try_for_each(|&helper| self.call_helper(helper));

        // All of it once more must change nothing, or some later round may differ.
        let settled = self.snapshot()?;
        helpers()?;
        if !(agrees(&Order::PLAIN)? && settled.is_like(&self.snapshot()?)) {
            return Ok(false);
        }
        start.restore()?;
        helpers()?;
        if !agrees(&Order { is_backwards: true, ..Order::PLAIN })? {
            return Ok(false);
        }
        // Any site may be the first that the program reaches.
        start.restore()?;
        let failure = RefCell::new(None);
        let restore = || start.restore().unwrap_or_else(|it| *failure.borrow_mut() = Some(it));
        if !agrees(&Order { after_each: &restore, ..Order::PLAIN })? {
            return Ok(false);
        }
        failure.take().map_or(Ok(()), Err)?;
        // What it leaves may not show in its own result.
        let step = answers.len().pow(2).div_ceil(MOST_PAIRS).max(1);
        for first in answers.iter().step_by(step).take_while(|_| self.changes.is_steered) {
            start.restore()?;
            self.pass(found, &Order { only: Some(&first.path), ..Order::PLAIN })?;
            if !agrees(&Order::PLAIN)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn pass(&self, found: &[Found<'d>], order: &Order<'_, 'd>) -> Result<Vec<Answer<'d>>> {
        let mut answers = Vec::new();
        let mut take = |mut more| {
            answers.append(&mut more);
            ControlFlow::Continue(())
        };
        self.answer_all(found, order, &mut take)?;
        Ok(answers)
    }

    fn snapshot(&self) -> Known<Snapshot> {
        let (members, fields) = (&self.world.members, &self.changes.fields);
        let take = || -> Known<Snapshot> {
            let statics = fields.iter().filter(|field| field.is_static());
            let statics: Option<Vec<_>> = statics.map(|field| members.field(&field.named()?)).collect();
            let in_receiver = fields.iter().any(|field| !field.is_static());
            let receiver = in_receiver.then(|| self.common_receiver()).transpose()?;
            Snapshot::take(&members.session.vm, &statics.ok_or(Unknown::Varies)?, receiver)
        };
        outcome::within(members.session, self.limit, || Ok(take()))?
    }

    fn call_helper(&self, helper: OwnMethod<'d>) -> Known<()> {
        let members = &self.world.members;
        let helper = helper.named().and_then(|named| members.method(&named)).ok_or(Unknown::Varies)?;
        Ok(outcome::within(members.session, self.limit, || helper.call(&[])).map(drop)?)
    }

    fn knows_every_call(&self, found: &[Found<'d>], answers: &[Answer<'d>]) -> bool {
        let references = &self.world.members.state.aliases.references;
        let scanned: FxHashSet<_> = found.iter().map(|found| found.caller).collect();
        let callers = self.target.declared.and_then(|decoder| references.callers(decoder));
        references.is_closed_world
            || callers.is_some_and(|all| all.iter().all(|caller| scanned.contains(caller)))
                && answers.iter().all(|answer| answer.site.arguments.is_some())
    }
}

/// What the decoded sites say, in no order that a pass decides.
fn results(answers: &[Answer<'_>]) -> FxHashSet<String> {
    let decoded = answers.iter().filter(|answer| answer.is_decoded()).map(|answer| &answer.site);
    decoded
        .map(|it| format!("{:?}", (&it.caller, it.offset, &it.arguments, &it.outcome, &it.changed)))
        .collect()
}
