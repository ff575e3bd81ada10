//! Joins values into webs, each of which gets one register, and drops the copies that nothing reads.

use dalvik_dex::code::Op;
use smallvec::SmallVec;

use super::graph::{Graph, Value};

/// The instruction at position `p` reads at point `2p`, and writes at point `2p + 1`.
pub type Point = usize;

/// The first and last point of a stretch in which a register is in use.
pub type Span = (Point, Point);

pub struct Webs {
    /// For each value, the one that stands for its web.
    pub leaders: Vec<Value>,
    /// For each leader, disjoint and in order. Other values, and dropped ones, have none.
    pub spans: Vec<SmallVec<[Span; 1]>>,
}

pub fn join(graph: &mut Graph) -> Webs {
    let lifetimes = lifetimes(graph);
    let mut webs = Webs { leaders: (0..lifetimes.len()).collect(), spans: Vec::new() };
    for &(from, to) in &graph.flows {
        let (from, to) = (webs.leader(from), webs.leader(to));
        webs.leaders[from.max(to)] = from.min(to);
    }
    webs.spans.resize_with(lifetimes.len(), SmallVec::new);
    for (value, span) in lifetimes.into_iter().enumerate() {
        let (leader, Some(span)) = (webs.leader(value), span) else { continue };
        match webs.spans[leader].last_mut() {
            // Most values only carry a variable from one block into the next.
            Some(last) if (last.0..=last.1 + 1).contains(&span.0) => last.1 = last.1.max(span.1),
            _ => webs.spans[leader].push(span),
        }
    }
    webs.spans.iter_mut().filter(|spans| spans.len() > 1).for_each(tidy);
    for instr in graph.instrs() {
        if let (Op::Move(_), Some(result)) = (instr.op, instr.result) {
            webs.coalesce(result, instr.inputs[0]);
        }
    }
    for value in 0..webs.leaders.len() {
        webs.leaders[value] = webs.leader(value);
    }
    webs
}

/// The span of each value. On the way, an unread copy or constant becomes a `Nop`, and a call loses an
/// unread result.
fn lifetimes(graph: &mut Graph) -> Vec<Option<Span>> {
    let mut last_read: Vec<Option<Point>> = vec![None; graph.kinds.len()];
    let mut spans = vec![None; graph.kinds.len()];
    let mut start = 0;
    for block in &mut graph.blocks {
        for &(value, index) in &block.passed {
            last_read[value] = last_read[value].max(Some(start + 2 * index));
        }
        for (index, instr) in block.instrs.iter_mut().enumerate().rev() {
            let point = start + 2 * index;
            if let Some(result) = instr.result {
                match (last_read[result], instr.op) {
                    (None, Op::Move(_) | Op::Const | Op::ConstWide) => {
                        (instr.op, instr.result) = (Op::Nop, None);
                        instr.inputs.clear();
                    }
                    (None, Op::Invoke(_)) => instr.result = None,
                    (end, _) => spans[result] = Some((point + 1, end.unwrap_or(point + 1))),
                }
            }
            instr.inputs.iter().for_each(|&input| last_read[input] = last_read[input].max(Some(point)));
        }
        for &value in &block.received {
            spans[value] = Some((start, last_read[value].unwrap_or(start)));
        }
        start += 2 * block.instrs.len();
    }
    spans
}

/// Sorts the spans, and joins those with no room between them.
fn tidy(spans: &mut SmallVec<[Span; 1]>) {
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
}

impl Webs {
    fn leader(&mut self, mut value: Value) -> Value {
        while self.leaders[value] != value {
            self.leaders[value] = self.leaders[self.leaders[value]];
            value = self.leaders[value];
        }
        value
    }

    /// Joins two webs unless they are ever in use at once.
    fn coalesce(&mut self, first: Value, second: Value) {
        let mut pair = [self.leader(first), self.leader(second)];
        pair.sort_by_key(|&leader| self.spans[leader].len());
        let [small, large] = pair;
        let place = |spans: &[Span], span: Span| spans.partition_point(|other| other.1 < span.0);
        let clashes =
            |spans: &[Span], span: Span| spans.get(place(spans, span)).is_some_and(|it| it.0 <= span.1);
        if small == large || self.spans[small].iter().any(|&span| clashes(&self.spans[large], span)) {
            return;
        }
        for span in std::mem::take(&mut self.spans[small]) {
            let index = place(&self.spans[large], span);
            self.spans[large].insert(index, span);
        }
        self.leaders[small] = large;
    }
}
