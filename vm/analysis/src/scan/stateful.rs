//! A scanned method that changes state which its own results depend on.
//!
//! Only running it tells a cache, or a key that is made at first use, from a key that moves on. The program may reach
//! the sites in any order, and each any number of times.

use std::ops::ControlFlow;

use dalvik_api::{Error, Result};
use rustc_hash::FxHashSet;

use super::evaluate::{Known, Unknown};
use super::own::OwnMethod;
use super::snapshot::Snapshot;
use super::state::Changes;
use super::{Found, Scan, Site};
use crate::{Outcome, outcome};

/// Each site is made before all the others, or as many as give this many pairs.
const MOST_PAIRS: usize = 40_000;

const UNSTEADY: &str = "it changes state that it depends on, and its results may vary with the calls before";
const STEERED: &str = "it keeps what it is given, and the arguments of some call are not known; \
                       --closed-world says that such calls do not matter";

impl<'d> Scan<'d> {
    pub(super) fn answer_with_state(&self, found: &[Found<'d>], changes: &Changes<'d>) -> Result<Vec<Site>> {
        let start = self.snapshot(changes);
        let mut sites = Vec::new();
        self.answer_all(found, false, |site| {
            sites.push(site);
            ControlFlow::Continue(())
        })?;
        let start = match start {
            // A class failed to initialize, and so the sites met only what that leaves behind.
            Err(Unknown::Failed(error @ (Error::Exception(_) | Error::Timeout))) => {
                let failure = Outcome::of_failure(self.session, error, self.limit)?;
                let made = sites.iter_mut().filter(|site| site.outcome != Outcome::NotConstant);
                made.for_each(|site| site.outcome = failure.clone());
                return Ok(sites);
            }
            other => other,
        };
        let doubt = match start.and_then(|start| self.is_steady(found, changes, &start, &sites)) {
            Ok(true) if changes.is_steered && !self.knows_every_call(found, &sites) => STEERED,
            Ok(true) => return Ok(sites),
            Err(Unknown::Failed(error @ Error::Exit(_))) => return Err(error),
            Ok(false) | Err(_) => UNSTEADY,
        };
        for site in sites.iter_mut().filter(|site| site.outcome.result().is_some()) {
            (site.outcome, site.doubt) = (Outcome::NotConstant, Some(doubt.into()));
        }
        Ok(sites)
    }

    /// Whether `sites`, which one pass from `start` has just given, get the same results whatever comes before them.
    fn is_steady(
        &self,
        found: &[Found<'d>],
        changes: &Changes<'d>,
        start: &Snapshot,
        sites: &[Site],
    ) -> Known<bool> {
        let agrees = |others: Vec<Site>| {
            sites.iter().zip(&others).all(|(site, other)| site.outcome.result() == other.outcome.result())
        };
        let helpers = || changes.shared_helpers.iter().try_for_each(|&helper| self.call_helper(helper));

        // All of it once more must change nothing, or some later round may differ.
        let settled = self.snapshot(changes)?;
        helpers()?;
        if !(agrees(self.pass(found, false, || Ok(()))?) && settled.is_like(&self.snapshot(changes)?)) {
            return Ok(false);
        }
        start.restore()?;
        helpers()?;
        if !agrees(self.pass(found, true, || Ok(()))?) {
            return Ok(false);
        }
        // Any site may be the first that the program reaches.
        start.restore()?;
        if !agrees(self.pass(found, false, || start.restore())?) {
            return Ok(false);
        }
        // What it leaves may not show in its own result.
        let all = found.iter().flat_map(|(dex, calling)| calling.one_by_one().map(|alone| (*dex, alone)));
        let step = sites.len().pow(2).div_ceil(MOST_PAIRS).max(1);
        for first in all.step_by(step).take_while(|_| changes.is_steered) {
            start.restore()?;
            self.pass(&[first], false, || Ok(()))?;
            if !agrees(self.pass(found, false, || Ok(()))?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Every site, in the order of the file whichever way they were made.
    fn pass(
        &self,
        found: &[Found<'d>],
        backwards: bool,
        after_each: impl Fn() -> Known<()>,
    ) -> Known<Vec<Site>> {
        let (mut sites, mut status) = (Vec::new(), Ok(()));
        self.answer_all(found, backwards, |site| {
            sites.push(site);
            status = after_each();
            if status.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
        .map_err(Unknown::Failed)?;
        if backwards {
            sites.reverse();
        }
        status.map(|()| sites)
    }

    fn snapshot(&self, changes: &Changes<'d>) -> Known<Snapshot> {
        let take = || -> Known<Snapshot> {
            let statics = changes.fields.iter().filter(|field| field.is_static());
            let statics: Option<Vec<_>> = statics.map(|field| self.members.field(&field.named()?)).collect();
            let in_receiver = changes.fields.iter().any(|field| !field.is_static());
            let receiver = in_receiver.then(|| self.common_receiver()).transpose()?;
            Snapshot::take(&self.session.vm, &statics.ok_or(Unknown::Varies)?, receiver)
        };
        outcome::within(self.session, self.limit, || Ok(take()))?
    }

    fn call_helper(&self, helper: OwnMethod<'d>) -> Known<()> {
        let helper = helper.named().and_then(|named| self.members.method(&named)).ok_or(Unknown::Varies)?;
        Ok(outcome::within(self.session, self.limit, || helper.call(&[])).map(drop)?)
    }

    fn knows_every_call(&self, found: &[Found<'d>], sites: &[Site]) -> bool {
        let references = &self.members.state.aliases.references;
        let scanned: FxHashSet<_> =
            found.iter().map(|&(dex, ref calling)| OwnMethod { dex, encoded: calling.method }).collect();
        let callers = self.members.own(&self.target).and_then(|decoder| references.callers(decoder));
        references.is_closed_world
            || callers.is_some_and(|all| all.iter().all(|caller| scanned.contains(caller)))
                && sites.iter().all(|site| site.arguments.is_some())
    }
}
