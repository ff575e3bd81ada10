//! Answers a site whose arguments differ between paths, or come from the callers of its method.

use std::rc::Rc;

use dalvik_api::Result;
use dalvik_jit::ir::Value;

use super::answer::{Answer, Attempt};
use super::call_index::{Call, Place, Route};
use super::chain::{self, Link, Way};
use super::code::ScannedCode;
use super::evaluate::{Cause, Evaluator, Held, Walker};
use super::own::OwnMethod;
use super::single::{Order, Scan, in_order};
use super::target::Target;
use crate::{Datum, Outcome};

/// The most wrappers between a caller and the scanned method.
const MOST_WRAPPERS: usize = 5;
/// How many more calls of wrappers each decoded one makes it worth trying.
const CREDIT: usize = 20;

struct Search<'s, 'a, 'd> {
    scan: &'s Scan<'a, 'd>,
    order: &'s Order<'s, 'd>,
    chain: Vec<Link<'a, 'd>>,
    /// The arguments that the shorter chains have been decoded with.
    known: Vec<Option<Vec<Datum>>>,
    /// How many more calls of wrappers may be tried.
    budget: usize,
}

impl<'a, 'd> Scan<'a, 'd> {
    pub(super) fn answer_by_walking(
        &self,
        code: &Rc<ScannedCode<'d>>,
        (call, Call { pc, route }): (Value, Call),
        order: &Order<'_, 'd>,
    ) -> Result<Vec<Answer<'d>>> {
        let (positions, inputs): (Vec<_>, Vec<_>) = self.inputs(code, call, route).into_iter().unzip();
        let walker =
            Walker::new(Evaluator::new(&self.world.members, Rc::clone(code)), call, &inputs, self.effort);
        let must_select = self.target.declared.filter(|_| route.must_select());
        let chain = vec![Link {
            walker,
            place: (code.method, pc),
            route,
            positions,
            must_select,
            goes_elsewhere: false,
        }];
        let mut search = Search { scan: self, order, chain, known: Vec::new(), budget: self.patience };
        Ok(search.answers()?.0)
    }
}

impl<'a, 'd> Search<'_, 'a, 'd> {
    fn new_answer(&self) -> Answer<'d> {
        self.scan.new_answer(self.chain.iter().map(|link| link.place).collect(), self.chain[0].route)
    }

    /// Those for the last link and for the calls that lead to it, and whether they are all that can happen there.
    fn answers(&mut self) -> Result<(Vec<Answer<'d>>, bool)> {
        let (scan, mut failure, mut ways) = (self.scan, self.new_answer(), None);
        scan.complete(&mut failure, |_| {
            chain::ways(&scan.world.members, &mut self.chain).map(|all| ways = Some(all))
        })?;
        let Some(ways) = ways else { return Ok((vec![failure], false)) };
        if ways.is_empty() && self.chain.len() == 1 && self.chain[0].must_select.is_none() {
            failure.site.doubt = Some(scan.world.explain_cause("it", &Cause::Unreached).into());
            return Ok((vec![failure], false));
        }
        let (mut open, settled): (Vec<_>, Vec<_>) =
            ways.iter().partition(|way| chain::obstacle(&self.chain, way).is_some());
        let is_wanted = self.order.only.is_none_or(|only| only.len() == self.chain.len());
        let mut own = if is_wanted { self.decode_all(&settled)? } else { Vec::new() };
        self.budget += CREDIT * own.iter().filter(|answer| answer.is_decoded()).count();

        let is_given = |way: &Way| matches!(chain::obstacle(&self.chain, way), Some((_, Cause::Parameter)));
        open.sort_by_key(|way| is_given(way));
        let (all_given, mut outer, mut is_complete) =
            (open.first().is_none_or(|way| is_given(way)), Vec::new(), true);
        if open.last().is_some_and(|way| is_given(way)) {
            let count = self.known.len();
            self.known.extend(own.iter().map(|answer| answer.site.arguments.clone()));
            (outer, is_complete) = self.answer_callers()?;
            self.known.truncate(count);
        }
        is_complete &= all_given;
        if let Some(way) =
            open.iter().find(|way| !is_complete && is_wanted && !chain::is_stray(&self.chain, way))
        {
            own.push(self.give_up(way)?);
        }
        let variants = Some(own.len()).filter(|&count| count > 1);
        let is_partial = !open.is_empty() || self.chain[0].goes_elsewhere;
        own.iter_mut().for_each(|answer| (answer.site.variants, answer.is_partial) = (variants, is_partial));
        own.append(&mut outer);
        Ok((own, is_complete))
    }

    fn decode_all(&mut self, ways: &[&Way]) -> Result<Vec<Answer<'d>>> {
        let (scan, mut answers) = (self.scan, Vec::<Answer<'d>>::new());
        for way in in_order(ways, self.order.is_backwards) {
            let mut answer = self.new_answer();
            scan.complete(&mut answer, |answer| {
                let held = chain::values(&mut self.chain, way)?;
                let first = usize::from(scan.target.has_receiver());
                let made =
                    self.chain[0].positions.iter().zip(&held).filter_map(|(position, held)| match held {
                        &Held::Known { made_at, .. } => position.checked_sub(first).zip(made_at),
                        Held::Unknown(_) => None,
                    });
                (answer.made_at, answer.is_certain) = (made.collect(), !self.chain[0].walker.has_thrown);
                let outer = self.chain[1..].iter().map(|link| link.walker.evaluator.callers.at(link.place.1));
                let (outer, site) = (outer.collect::<Result<_>>()?, &self.chain[0].walker);
                let values = held.iter().map(|held| held.value().cloned()).collect();
                scan.decode(answer, Attempt { evaluator: &site.evaluator, call: site.call, outer, values })
            })?;
            (self.order.after_each)();
            let is_timed_out = matches!(answer.site.outcome, Outcome::Timeout { .. });
            match answers.iter_mut().find(|other| other.site == answer.site) {
                Some(same) => same.made_at.append(&mut answer.made_at),
                None if self.known.contains(&answer.site.arguments) => {}
                None => answers.push(answer),
            }
            if is_timed_out {
                break;
            }
        }
        Ok(answers)
    }

    fn give_up(&mut self, way: &Way) -> Result<Answer<'d>> {
        let (scan, mut answer) = (self.scan, self.new_answer());
        let obstacle = chain::obstacle(&self.chain, way).expect("the way is open");
        scan.complete(&mut answer, |answer| {
            let values = chain::values(&mut self.chain, way)?.iter().map(|it| it.value().cloned()).collect();
            scan.give_up(answer, values, obstacle)
        })?;
        Ok(answer)
    }

    /// The same as [`Self::answers`] for every call of the last link's method. It gives none unless some are decoded.
    fn answer_callers(&mut self) -> Result<(Vec<Answer<'d>>, bool)> {
        let (world, depth) = (self.scan.world, self.chain.len());
        let wrapper = self.chain[depth - 1].place.0;
        let Some(target) = Target::own(wrapper).filter(|_| depth <= MOST_WRAPPERS && self.budget > 0) else {
            return Ok((Vec::new(), false));
        };
        let (found, mut answers) = (world.calls_of(&target), Vec::new());
        let (mut is_complete, mut is_fruitful) = (!found.is_empty(), false);
        let calls = in_order(&found, self.order.is_backwards).into_iter().flat_map(|found| {
            in_order(&found.calls, self.order.is_backwards).into_iter().map(|&call| (found.caller, call))
        });
        for (caller, Call { pc, route }) in calls {
            if self.order.only.is_some_and(|only| only.get(depth) != Some(&(caller, pc))) {
                continue;
            }
            // The wrapper has been scanned for itself.
            if self.scan.changes.is_empty() && world.decoded.borrow().contains(&(caller, pc)) {
                is_fruitful = true;
                continue;
            }
            let link = (self.budget > 0).then(|| self.link(wrapper, (caller, pc), route)).flatten();
            self.budget = self.budget.saturating_sub(1);
            let Some(link) = link else {
                is_complete = false;
                continue;
            };
            self.chain.push(link);
            let (mut more, is_all) = self.answers()?;
            self.chain.pop();
            is_complete &= is_all;
            is_fruitful |= more.iter().any(|answer| answer.site.arguments.is_some());
            answers.append(&mut more);
        }
        let references = &world.members.state.aliases.references;
        let is_scanned =
            |caller: &OwnMethod<'d>| world.members.app().files.iter().any(|&it| std::ptr::eq(it, caller.dex));
        is_complete =
            is_complete && references.callers(wrapper).is_some_and(|all| all.iter().all(is_scanned));
        Ok((if is_fruitful { answers } else { Vec::new() }, is_complete))
    }

    fn link(&self, wrapper: OwnMethod<'d>, place: Place<'d>, route: Route) -> Option<Link<'a, 'd>> {
        let (members, (caller, pc)) = (&self.scan.world.members, place);
        let is_new = self.chain.iter().all(|link| link.place.0 != caller);
        (is_new && !matches!(route, Route::Reflection | Route::Handle)).then_some(())?;
        let code = members.state.aliases.code(caller)?;
        let call = code.call_at(pc)?;
        let must_select = (route.must_select() || route == Route::Virtual).then_some(wrapper);
        let mut positions = Vec::from_iter(must_select.map(|_| 0));
        positions.extend(self.chain.last()?.walker.parameters());
        positions.dedup();
        let inputs: Option<Vec<_>> =
            positions.iter().map(|&at| code.graph.inputs(call).get(at).copied()).collect();
        let walker = Walker::new(Evaluator::new(members, code), call, &inputs?, self.scan.effort);
        Some(Link { walker, place, route, positions, must_select, goes_elsewhere: false })
    }
}
