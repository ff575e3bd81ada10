//! What the branches and checks on the way to a block have shown of its values.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::Point;
use super::scoped::Scoped;
use crate::ir::{Block, Cfg, Condition, Graph, Range, Type, Value};
use crate::opt::aliasing::Offset;

#[derive(Clone, Copy)]
pub struct Comparison {
    pub condition: Condition,
    pub x: Value,
    pub y: Value,
}

impl Comparison {
    fn swapped(self) -> Self {
        Self { condition: self.condition.swapped(), x: self.y, y: self.x }
    }

    /// The same whichever way round it was written, and however its operands were checked.
    fn canonical(self, graph: &Graph) -> Self {
        let of_origins = Self { x: graph.origin(self.x), y: graph.origin(self.y), ..self };
        if of_origins.x <= of_origins.y { of_origins } else { of_origins.swapped() }
    }
}

/// The ways in which two integers or references can compare, signed and unsigned.
const INTEGER_ORDERS: [(Ordering, Ordering); 5] =
    [(Equal, Equal), (Less, Less), (Greater, Greater), (Less, Greater), (Greater, Less)];
const FLOAT_ORDERS: [Option<Ordering>; 4] = [Some(Equal), Some(Less), Some(Greater), None];

/// A set of those ways, one bit each.
#[derive(Clone, Copy, PartialEq)]
struct Orders(u8);

impl Orders {
    fn from_flags(flags: impl DoubleEndedIterator<Item = bool>) -> Self {
        Self(flags.rfold(0, |bits, flag| bits << 1 | u8::from(flag)))
    }

    fn satisfying(condition: Condition, ty: Type) -> Self {
        if ty.is_floating() {
            return Self::from_flags(FLOAT_ORDERS.iter().map(|&order| condition.holds_for(order)));
        }
        let pick = |&(signed, unsigned)| if condition.is_unsigned() { unsigned } else { signed };
        Self::from_flags(INTEGER_ORDERS.iter().map(|orders| condition.holds_for(Some(pick(orders)))))
    }

    /// For integers in these ranges. The two orders differ only if just one side is negative.
    fn possible(x: Range, y: Range) -> Self {
        let flags = [
            x.intersection(y).is_some(),
            x.min < y.max && (x.min < 0 && y.min < 0 || x.max >= 0 && y.max >= 0),
            x.max > y.min && (x.min < 0 && y.min < 0 || x.max >= 0 && y.max >= 0),
            x.min < 0 && y.max >= 0,
            x.max >= 0 && y.min < 0,
        ];
        Self::from_flags(flags.into_iter())
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

pub struct Conditions<'a> {
    orders: Scoped<'a, (Value, Value), (Orders, Point)>,
    ranges: Scoped<'a, Value, (Range, Point)>,
    /// By base and length, the least and greatest constant that gave an index in bounds when added to the base.
    in_bounds: Scoped<'a, (Option<Value>, Value), (Range, Point)>,
}

impl<'a> Conditions<'a> {
    pub fn new(cfg: &'a Cfg) -> Self {
        let blocks = cfg.order().len();
        Self {
            orders: Scoped::with_capacity(cfg, blocks),
            ranges: Scoped::with_capacity(cfg, blocks),
            in_bounds: Scoped::with_capacity(cfg, 0),
        }
    }

    pub fn assume(&mut self, graph: &Graph, block: Block, comparison: Comparison, since: Point) {
        let Comparison { condition, x, y } = comparison.canonical(graph);
        let orders = Orders::satisfying(condition, graph.ty(x));
        let known = self.orders.get(block, &(x, y)).map_or(orders, |(known, _)| known.and(orders));
        self.orders.set(block, (x, y), (known, since));
        if graph.ty(x).is_integer() {
            self.narrow(graph, block, comparison, since);
            self.narrow(graph, block, comparison.swapped(), since);
        }
    }

    fn narrow(
        &mut self,
        graph: &Graph,
        block: Block,
        Comparison { condition, x, y }: Comparison,
        since: Point,
    ) {
        let (old, other) = (self.range(graph, block, x).0, self.range(graph, block, y).0);
        if let Some(new) = old.given(condition, other).filter(|&new| new != old) {
            self.ranges.set(block, graph.origin(x), (new, since));
        }
    }

    /// An integer's range in this block and, if it took a condition to know, since where it holds.
    pub fn range(&mut self, graph: &Graph, block: Block, value: Value) -> (Range, Option<Point>) {
        let everywhere = graph.range(value);
        match self.ranges.get(block, &graph.origin(value)) {
            Some((here, since)) => (here.intersection(everywhere).unwrap_or(here), Some(since)),
            None => (everywhere, None),
        }
    }

    /// The outcome of a comparison, if conditions settle it, and since where they do.
    pub fn decide(&mut self, graph: &Graph, block: Block, comparison: Comparison) -> Option<(bool, Point)> {
        let canonical = comparison.canonical(graph);
        let ty = graph.ty(canonical.x);
        let recorded = self.orders.get(block, &(canonical.x, canonical.y));
        let is_swapped = graph.origin(comparison.x) != canonical.x;
        let Comparison { x, y, .. } = if is_swapped { comparison.swapped() } else { comparison };
        let ranges = ty.is_integer().then(|| [x, y].map(|side| self.range(graph, block, side)));
        let [x_since, y_since] = ranges.map_or([None; 2], |ranges| ranges.map(|(_, since)| since));
        let reasons = [recorded.map(|(_, since)| since), x_since, y_since].into_iter().flatten();

        let decide_by = |latest: u32| {
            let is_known = |since: &Point| since.order <= latest;
            let recorded = recorded.filter(|(_, since)| is_known(since));
            let mut possible = recorded.map_or(Orders(u8::MAX), |(orders, _)| orders);
            if let Some([x_here, y_here]) = ranges {
                let [x, y] = [(x, x_here), (y, y_here)]
                    .map(|(side, (here, since))| since.filter(is_known).map_or(graph.range(side), |_| here));
                possible = possible.and(Orders::possible(x, y));
            }
            let since = reasons.clone().filter(is_known).reduce(Point::or_later)?;
            let satisfying = possible.and(Orders::satisfying(canonical.condition, ty));
            (satisfying == possible || satisfying.0 == 0).then_some((satisfying == possible, since))
        };
        // A reason that is not needed would keep what relies on the outcome in an inner loop.
        let (holds, since) = decide_by(u32::MAX)?;
        let earlier = reasons.clone().filter(|reason| reason.order < since.order);
        let sooner =
            earlier.filter_map(|reason| decide_by(reason.order)).filter(|outcome| outcome.0 == holds);
        sooner.min_by_key(|(_, since)| since.order).or(Some((holds, since)))
    }

    pub fn assume_in_bounds(&mut self, graph: &Graph, block: Block, check: Comparison, since: Point) {
        let Offset { base, constant } = Offset::of(graph, check.x);
        let key = (base, graph.origin(check.y));
        // A constant index vouches for all below it.
        let own = Range::only(constant.into());
        let own = if base.is_none() { own.union(Range::only(0)) } else { own };
        let all = self.in_bounds.get(block, &key).map_or(own, |(known, _)| known.union(own));
        // Further apart, the indices between the two could have wrapped round.
        if all.max - all.min <= i32::MAX.into() {
            self.in_bounds.set(block, key, (all, since));
        }
    }

    pub fn in_bounds_since(
        &mut self,
        graph: &Graph,
        block: Block,
        index: Value,
        length: Value,
    ) -> Option<Point> {
        let Offset { base, constant } = Offset::of(graph, index);
        let (range, since) = self.in_bounds.get(block, &(base, graph.origin(length)))?;
        (range.contains(constant.into()) && graph.range(length).min >= 0).then_some(since)
    }
}
