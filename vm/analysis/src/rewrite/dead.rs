//! Takes out the calls of the sites, and all that only their arguments needed.

use dalvik_dex::code::{Op, Pc, Register};
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Node};
use super::webs::Webs;

struct Sweep<'a> {
    body: &'a Body,
    webs: Webs,
    /// For each node, those that must stay if it does, because they change the object that it makes.
    changers: FxHashMap<usize, Vec<usize>>,
    /// Those that change an object which others may have too.
    pinned: FxHashSet<usize>,
}

/// Returns the addresses of the instructions that have gone.
pub fn remove(body: &mut Body, is_certain: bool) -> FxHashSet<Pc> {
    let mut sweep =
        Sweep { body, webs: Webs::of(body), changers: FxHashMap::default(), pinned: FxHashSet::default() };
    sweep.find_changers();
    let is_needed = sweep.needed(&sweep.candidates(is_certain));
    let gone = body
        .nodes
        .iter()
        .zip(&is_needed)
        .filter(|(_, is_needed)| !**is_needed)
        .filter_map(|it| it.0.pc)
        .collect();
    let mut is_needed = is_needed.into_iter();
    body.nodes.retain(|_| is_needed.next() == Some(true));
    gone
}

/// The registers whose objects a node may change.
fn changed_by(node: &Node) -> Vec<Register> {
    match node.op() {
        Op::ArrayPut(_) => vec![node.register(1)],
        Op::FillArrayData => vec![node.register(0)],
        _ => node.spare.iter().flat_map(|spare| &spare.changes).filter_map(|&at| node.argument(at)).collect(),
    }
}

impl Sweep<'_> {
    fn find_changers(&mut self) {
        for (at, node) in self.body.nodes.iter().enumerate() {
            // A cast tells the verifier what a register holds, for as long as that is used.
            if node.op() == Op::CheckCast {
                let web = self.webs.get(at, node.register(0));
                self.pinned.extend(web.is_given.then_some(at));
                web.setters.iter().for_each(|&setter| self.changers.entry(setter).or_default().push(at));
            }
            for register in changed_by(node) {
                match self.makers(at, register) {
                    Some(makers) => {
                        makers.into_iter().for_each(|it| self.changers.entry(it).or_default().push(at))
                    }
                    None => _ = self.pinned.insert(at),
                }
            }
        }
    }

    /// The nodes that have made the object in a register, if it is new in this method.
    fn makers(&self, reader: usize, register: Register) -> Option<Vec<usize>> {
        let (mut work, mut seen, mut makers) =
            (vec![self.webs.number(reader, register)], FxHashSet::default(), Vec::new());
        while let Some(number) = work.pop() {
            let web = Some(&self.webs.all[number]).filter(|web| !web.is_given)?;
            for &setter in web.setters.iter().filter(|&&setter| seen.insert(setter)) {
                let node = &self.body.nodes[setter];
                let call = self.call_of(setter).map(|at| (at, &self.body.nodes[at]));
                match (node.op(), call.map(|(at, call)| (at, call.op(), call.spare.as_ref()))) {
                    (Op::NewArray | Op::NewInstance | Op::Const, _)
                    | (_, Some((_, Op::FilledNewArray, _))) => makers.push(setter),
                    (Op::Move(_), _) => work.push(self.webs.number(setter, node.register(1))),
                    (_, Some((_, _, Some(spare)))) if spare.returns_new => makers.push(setter),
                    (_, Some((at, _, Some(spare)))) if spare.returns_first => {
                        work.push(self.webs.number(at, self.body.nodes[at].argument(0)?));
                    }
                    _ => return None,
                }
            }
        }
        Some(makers)
    }

    /// What a `move-result` takes the result of.
    fn call_of(&self, at: usize) -> Option<usize> {
        matches!(self.body.nodes[at].op(), Op::MoveResult(_)).then(|| self.body.before(at))?
    }

    /// Adds the nodes that one cannot do without, but for those of the webs in `seen`.
    fn add_inputs(&self, at: usize, seen: &mut FxHashSet<usize>, work: &mut Vec<usize>) {
        let webs = self.webs.read_by(self.body, at).into_iter().filter(|&web| seen.insert(web));
        work.extend(webs.flat_map(|web| &self.webs.all[web].setters));
        work.extend(
            self.call_of(at).into_iter().chain(self.changers.get(&at).into_iter().flatten().copied()),
        );
    }

    /// The nodes that serve a site, and have no effect but for what they set or change.
    fn candidates(&self, may_remove_checks: bool) -> FxHashSet<usize> {
        let (nodes, is_constant) = (&self.body.nodes, self.constants());
        let is_idle = |at: usize| match nodes[at].op() {
            _ if self.pinned.contains(&at) => false,
            _ if nodes[at].is_site => true,
            Op::ConstString => true,
            Op::MoveException => false,
            op if op.can_throw() => may_remove_checks && is_constant[at],
            _ => true,
        };
        let mut work: Vec<_> = (0..nodes.len()).filter(|&at| nodes[at].is_site).collect();
        let (mut candidates, mut seen) = (FxHashSet::default(), FxHashSet::default());
        while let Some(at) = work.pop() {
            if is_idle(at) && candidates.insert(at) {
                self.add_inputs(at, &mut seen, &mut work);
            }
        }
        candidates
    }

    /// For each node, whether it works only on what the scan has worked on too. Then it has been seen not to throw.
    fn constants(&self) -> Vec<bool> {
        let nodes = &self.body.nodes;
        let is_plain = |node: &Node| match node.op() {
            Op::Invoke(_) | Op::StaticGet(_) | Op::NewInstance | Op::ConstClass => node.spare.is_some(),
            Op::InstanceGet(_) | Op::InstancePut(_) | Op::MoveException => false,
            op => !matches!(op, Op::ConstMethodHandle | Op::ConstMethodType),
        };
        let mut readers = FxHashMap::<usize, Vec<usize>>::default();
        for (number, web) in self.webs.all.iter().enumerate() {
            web.setters.iter().for_each(|&setter| readers.entry(setter).or_default().push(number));
        }
        let given =
            self.webs.all.iter().filter(|web| web.is_given).flat_map(|web| web.readers.iter().copied());
        let mut work: Vec<_> = (0..nodes.len()).filter(|&at| !is_plain(&nodes[at])).chain(given).collect();
        let (mut is_constant, mut seen) = (vec![true; nodes.len()], FxHashSet::default());
        while let Some(at) = work.pop() {
            if std::mem::take(&mut is_constant[at]) {
                let webs = readers.get(&at).into_iter().flatten().filter(|&&web| seen.insert(web));
                work.extend(webs.flat_map(|&web| &self.webs.all[web].readers));
                work.extend(self.body.after(at).filter(|&next| self.call_of(next).is_some()));
            }
        }
        is_constant
    }

    fn needed(&self, candidates: &FxHashSet<usize>) -> Vec<bool> {
        let count = self.body.nodes.len();
        let mut work: Vec<_> = (0..count).filter(|at| !candidates.contains(at)).collect();
        let (mut is_needed, mut seen) = (vec![false; count], FxHashSet::default());
        while let Some(at) = work.pop() {
            if !std::mem::replace(&mut is_needed[at], true) {
                self.add_inputs(at, &mut seen, &mut work);
            }
        }
        is_needed
    }
}
