//! Shares the work of turning references into addresses.
//!
//! An address is used again until the next call, after which decoding is as cheap as reloading. An inner loop
//! that seldom calls decodes its arrays before it starts. Safepoints cost an address only on their slow paths.

use dalvik_abi::Storage;
use smallvec::SmallVec;

use super::Lowering;
use crate::ir::{Access, Block, LoopId, Op, Place, Value, Vector};
use crate::regalloc::{Constraint, Kind, Role, Var};
use crate::x64::asm::{Mem, Width};

/// More addresses than this would not stay in registers.
const MOST_DECODED: usize = 8;
/// What runs less than once in this many iterations is seldom.
const SELDOM: f32 = 16.0;

/// Objects, each with a variable that holds its address.
pub type Decoded = SmallVec<[(Value, Var); 4]>;

/// What is known at some point, whichever way it was reached.
#[derive(Clone, Debug, Default)]
pub struct Known {
    decoded: Decoded,
    /// The object that has been allocated since the last safepoint. Stores into it need no card marks.
    pub newest: Option<Value>,
    /// The object that was last checked for null.
    pub not_null: Option<Value>,
}

impl Known {
    pub fn forget_addresses(&mut self) {
        self.decoded.clear();
    }
}

impl Lowering<'_> {
    pub(super) fn may_be_null(&self, object: Value) -> bool {
        !self.graph.facts(object).is_non_null && self.known.not_null != Some(self.graph.origin(object))
    }

    pub(super) fn known_address(&self, object: Value) -> Option<Var> {
        let object = self.graph.origin(object);
        self.decoded_for_loop
            .iter()
            .chain(&self.known.decoded)
            .find(|known| known.0 == object)
            .map(|known| known.1)
    }

    /// A variable with the address of `object`.
    pub(super) fn decode(&mut self, object: Value) -> Var {
        if let Some(address) = self.known_address(object) {
            return address;
        }
        let address = self.new_var(Kind::Address);
        self.interject(self.draft.origin, |this| {
            let reference = this.register(object);
            let result = this.operand(address, Role::Def, Constraint::Register);
            this.emit(move |e| e.asm.lea(Width::Qword, e.gpr(result), Mem::field(e.gpr(reference), 0)));
        });
        if self.known.decoded.len() == MOST_DECODED {
            self.known.decoded.remove(0);
        }
        self.known.decoded.push((self.graph.origin(object), address));
        address
    }

    /// Works out what is known as `block` starts.
    pub(super) fn recall_on_entry(&mut self, block: Block) {
        let (cfg, rank) = (&self.cfg, self.cfg.rank(block));
        let sources = self.graph.predecessors(block).iter().filter(|&&from| cfg.is_reachable(from));
        let mut ends = sources.clone().filter_map(|&from| self.at_block_ends.get(cfg.rank(from)));
        let mut known = ends.next().cloned().unwrap_or_default();
        for end in ends {
            known.decoded.retain(|decoded| end.decoded.contains(decoded));
            known.newest = known.newest.filter(|_| known.newest == end.newest);
            known.not_null = known.not_null.filter(|_| known.not_null == end.not_null);
        }
        if rank > 0 && cfg.loop_of(block) != cfg.loop_of(cfg.order()[rank - 1]) {
            self.decoded_for_loop.clear();
        }
        if sources.clone().any(|&from| cfg.rank(from) >= rank) {
            if self.loop_that_keeps_addresses(block).is_some() {
                self.decoded_for_loop = known.decoded;
            }
            known = Known::default();
        }
        self.known = known;
    }

    /// The loop that `header` starts, if it is an inner loop that seldom calls and catches nothing.
    fn loop_that_keeps_addresses(&self, header: Block) -> Option<LoopId> {
        let (graph, cfg) = (self.graph, &self.cfg);
        let id = cfg.loop_headed_by(header).filter(|&id| cfg.get_loop(id).is_innermost)?;
        let mut calls = 0.0;
        for &block in cfg.loop_blocks(id) {
            let count = graph.body(block).filter(|&value| matches!(graph.op(value), Op::Call(_))).count();
            calls += if graph.op(graph.terminator(block)) == Op::Try {
                f32::INFINITY
            } else {
                count as f32 * cfg.frequency(block)
            };
        }
        let has_one_entry = graph.predecessors(header).len() == cfg.get_loop(id).latches.len() + 1;
        (has_one_entry && calls * SELDOM <= cfg.frequency(header)).then_some(id)
    }

    /// On the way into a loop, decodes the arrays that it indexes most.
    pub(super) fn decode_arrays_before(&mut self, block: Block, header: Block) {
        let (graph, cfg) = (self.graph, self.cfg.clone());
        let is_entry = cfg.rank(header) > cfg.rank(block);
        let Some(id) = is_entry.then(|| self.loop_that_keeps_addresses(header)).flatten() else { return };
        let mut arrays: SmallVec<[(Value, f32); MOST_DECODED]> = SmallVec::new();
        for &member in cfg.loop_blocks(id) {
            let indexed = graph.body(member).filter_map(|value| self.array_decoded_by(value));
            for array in
                indexed.filter(|&array| graph.block_of(array).is_none_or(|home| !cfg.loop_contains(id, home)))
            {
                match arrays.iter().position(|known| known.0 == array) {
                    Some(position) => arrays[position].1 += cfg.frequency(member),
                    None if arrays.len() < 4 * MOST_DECODED => arrays.push((array, cfg.frequency(member))),
                    None => {}
                }
            }
        }
        arrays.retain(|array| array.1 * 4.0 >= cfg.frequency(header) && array.1 > cfg.frequency(block));
        arrays.sort_by(|a, b| b.1.total_cmp(&a.1));
        let decoded =
            arrays.iter().take(MOST_DECODED).map(|&(array, _)| (array, self.decode(array))).collect();
        self.known.decoded = decoded;
    }

    fn array_decoded_by(&self, value: Value) -> Option<Value> {
        let is_indexed = |access: Access| {
            matches!(access.place, Place::Element | Place::Bytes)
                && self.immediate(self.graph.input(value, 1)).is_none()
        };
        let decodes = match self.graph.op(value) {
            Op::Load(access) => is_indexed(access),
            Op::Store(access) => is_indexed(access) && access.storage != Storage::Reference,
            Op::Vector(op, _) => matches!(op, Vector::Load | Vector::Store),
            _ => false,
        };
        decodes.then(|| self.graph.origin(self.graph.input(value, 0)))
    }
}
