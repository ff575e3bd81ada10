//! The graph of one compilation: its instructions, their order in blocks, and their uses.

use std::cell::OnceCell;
use std::iter::successors;
use std::sync::Arc;

use dalvik_abi::code::ObjectId;
use dalvik_abi::{ClassWord, MethodWord};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::operands::{Operands, Span};
use super::sources::Sources;
use super::{
    Block, Cfg, Check, Condition, Constant, Entity, Facts, Op, RemovedShape, Switch, Type, Value, frame_state,
};

/// A short list of values, copied out of the graph so that the graph can be changed.
pub type Values = SmallVec<[Value; 8]>;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub op: Op,
    pub ty: Type,
    pub is_caught: bool,
    is_settled: bool,
    pub is_removed: bool,
    pub inputs: Span,
    pub state: Option<Value>,
    pub block: Option<Block>,
    previous: Option<Value>,
    next: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List {
    first: Option<Value>,
    last: Option<Value>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BlockData {
    pub phis: List,
    pub body: List,
    pub predecessors: SmallVec<[Block; 2]>,
    pub successors: SmallVec<[Block; 2]>,
    pub weight: f32,
    pub is_removed: bool,
}

/// Where an instruction goes. A phi goes after the other phis of the block in question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Before(Value),
    After(Value),
    /// After the phis. Not for the entry block or a landing pad, whose first instructions are fixed.
    Start(Block),
    /// Before the terminator, if there is one yet. Not for a block that ends in `Try`.
    End(Block),
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// The method being compiled.
    pub method: MethodWord,
    /// The pc of the loop header, if the interpreter enters here in the middle of the method.
    pub loop_entry: Option<u32>,
    pub(super) nodes: Vec<Node>,
    pub(super) blocks: Vec<BlockData>,
    pub(super) operands: Operands,
    facts: Vec<Facts>,
    constants: FxHashMap<Constant, Value>,
    /// Each with its class as it was declared, if that is known.
    stable_arrays: Vec<(ObjectId, Option<ClassWord>)>,
    pub(super) frames: frame_state::Frames,
    pub(super) removed_shapes: Vec<RemovedShape>,
    pub(super) switches: Vec<Switch>,
    pub(super) sources: Option<Box<Sources>>,
    pub(super) order: OnceCell<Arc<[Block]>>,
    pub(super) cfg: OnceCell<Arc<Cfg>>,
}

/// Reading.
impl Graph {
    /// A graph with only an empty entry block.
    pub fn new(method: MethodWord) -> Self {
        let mut graph = Self {
            method,
            loop_entry: None,
            nodes: Vec::with_capacity(256),
            blocks: Vec::with_capacity(32),
            operands: Operands::default(),
            facts: Vec::with_capacity(256),
            constants: FxHashMap::default(),
            stable_arrays: Vec::new(),
            frames: Default::default(),
            removed_shapes: Vec::new(),
            switches: Vec::new(),
            sources: None,
            order: OnceCell::new(),
            cfg: OnceCell::new(),
        };
        graph.add_block();
        graph
    }

    #[inline]
    pub(super) fn node(&self, value: Value) -> &Node {
        &self.nodes[value.index()]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value.index()]
    }

    /// One more than the highest index of a value, for sizing side tables.
    pub fn value_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self.node(value).op
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.node(value).ty
    }

    #[inline]
    pub fn inputs(&self, value: Value) -> &[Value] {
        self.operands.get(self.node(value).inputs)
    }

    #[inline]
    pub fn input(&self, value: Value, position: usize) -> Value {
        self.inputs(value)[position]
    }

    /// The inputs of an instruction that has exactly `N`: `let [x, y] = graph.operands(sum)`.
    #[inline]
    pub fn operands<const N: usize>(&self, value: Value) -> [Value; N] {
        self.inputs(value).try_into().expect("the operation has this many inputs")
    }

    /// An instruction's frame state, or the caller of a frame state.
    #[inline]
    pub fn state(&self, value: Value) -> Option<Value> {
        self.node(value).state
    }

    #[inline]
    pub fn facts(&self, value: Value) -> Facts {
        self.facts[value.index()]
    }

    /// `None` for what floats and what has been removed.
    #[inline]
    pub fn block_of(&self, value: Value) -> Option<Block> {
        self.node(value).block
    }

    #[inline]
    pub fn is_removed(&self, value: Value) -> bool {
        self.node(value).is_removed
    }

    /// Whether this call has a landing pad, through the `Try` that follows it.
    pub fn is_caught(&self, call: Value) -> bool {
        self.node(call).is_caught
    }

    /// Whether this call is what is left over from a speculation or an intrinsic, and so is to stay a call.
    pub fn is_settled(&self, call: Value) -> bool {
        self.node(call).is_settled
    }

    /// Whatever has the value as an input, once for each time it has, in no order. Frame states are users
    /// too; those that no instruction holds any more stay users until dead code is next removed.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        self.operands.users(value)
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.users(value).next().is_some()
    }

    pub fn has_one_use(&self, value: Value) -> bool {
        self.is_used(value) && self.users(value).nth(1).is_none()
    }

    /// The value that this one refines, through any number of checks.
    #[inline]
    pub fn origin(&self, mut value: Value) -> Value {
        while self.op(value).is_refinement() {
            value = self.input(value, 0);
        }
        value
    }

    /// The best-known value that both of these are or refine, if they have one origin.
    pub fn common_refinement(&self, first: Value, second: Value) -> Option<Value> {
        if first == second || self.origin(first) != self.origin(second) {
            return (first == second).then_some(first);
        }
        let chain = |value| {
            successors(Some(value), |&value| self.op(value).is_refinement().then(|| self.input(value, 0)))
        };
        let (first_length, second_length) = (chain(first).count(), chain(second).count());
        let shorter = first_length.min(second_length);
        let mut pairs =
            chain(first).skip(first_length - shorter).zip(chain(second).skip(second_length - shorter));
        pairs.find(|(first, second)| first == second).map(|pair| pair.0)
    }

    /// Whether the elements of this constant array never change once they are not zero.
    pub fn is_stable_array(&self, array: ObjectId) -> bool {
        self.stable_arrays.iter().any(|known| known.0 == array)
    }

    pub fn declared_class_of_stable(&self, array: ObjectId) -> Option<ClassWord> {
        self.stable_arrays.iter().find(|known| known.0 == array)?.1
    }

    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<Constant> {
        match self.op(value) {
            Op::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// An `int` or `long` constant, sign-extended.
    #[inline]
    pub fn as_integer(&self, value: Value) -> Option<i64> {
        self.as_constant(value)?.integer()
    }

    pub fn as_object(&self, value: Value) -> Option<ObjectId> {
        match self.op(self.origin(value)) {
            Op::Constant(Constant::Object(object)) => Some(object),
            _ => None,
        }
    }

    pub fn is_null(&self, value: Value) -> bool {
        self.op(self.origin(value)) == Op::Constant(Constant::Null)
    }

    pub fn is_null_check(&self, value: Value) -> bool {
        match self.op(value) {
            Op::Check(Check::Holds(Condition::NotEqual), _) => self.is_null(self.input(value, 1)),
            op => matches!(op, Op::Check(Check::NotNull, _)),
        }
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        successors(self.blocks[block.index()].phis.first, |&phi| self.next(phi))
    }

    /// The block's instructions after its phis, the terminator included.
    pub fn body(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        successors(self.first(block), |&value| self.next(value))
    }

    pub fn body_reversed(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        successors(self.blocks[block.index()].body.last, |&value| self.previous(value))
    }

    /// The block's phis, then its body.
    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.phis(block).chain(self.body(block))
    }

    /// Every reachable instruction, each after its inputs, phis apart.
    pub fn all_instructions(&self) -> Vec<Value> {
        let mut all = Vec::with_capacity(self.nodes.len());
        for &block in self.reverse_postorder().iter() {
            self.phis(block).for_each(|phi| all.push(phi));
            self.body(block).for_each(|value| all.push(value));
        }
        all
    }

    /// The first instruction of the body.
    pub fn first(&self, block: Block) -> Option<Value> {
        self.blocks[block.index()].body.first
    }

    /// The next phi after a phi, or the next instruction of the body.
    #[inline]
    pub fn next(&self, value: Value) -> Option<Value> {
        self.node(value).next
    }

    #[inline]
    pub fn previous(&self, value: Value) -> Option<Value> {
        self.node(value).previous
    }

    /// Which of two instructions in one block's body comes first, in no more steps than they are apart.
    pub fn precedes(&self, first: Value, second: Value) -> bool {
        let (mut from_first, mut from_second) = (first, second);
        loop {
            match (self.next(from_first), self.next(from_second)) {
                (Some(next), _) if next == second => return true,
                (_, Some(next)) if next == first => return false,
                (Some(one), Some(other)) => (from_first, from_second) = (one, other),
                (_, after_second) => return after_second.is_none(),
            }
        }
    }

    pub fn terminator(&self, block: Block) -> Value {
        self.try_terminator(block).expect("the block is complete")
    }

    /// `None` while the block is being built.
    pub fn try_terminator(&self, block: Block) -> Option<Value> {
        self.blocks[block.index()].body.last.filter(|&last| self.op(last).is_terminator())
    }
}

/// Adding and changing instructions.
impl Graph {
    /// Makes an instruction that is in no block yet, with the facts that follow from its inputs.
    pub fn create(&mut self, op: Op, ty: Type, inputs: &[Value], state: Option<Value>) -> Value {
        let value = Value::new(self.nodes.len());
        self.operands.add_value();
        let inputs = self.operands.allocate(value, inputs);
        let (block, previous, next) = (None, None, None);
        self.nodes.push(Node {
            op,
            ty,
            is_caught: false,
            is_settled: false,
            is_removed: false,
            inputs,
            state,
            block,
            previous,
            next,
        });
        self.facts.push(Facts::any(ty));
        if ty != Type::Void {
            self.facts[value.index()] = self.inferred_facts(value);
        }
        value
    }

    pub fn insert(&mut self, at: At, op: Op, ty: Type, inputs: &[Value]) -> Value {
        let value = self.create(op, ty, inputs, None);
        self.place(value, at);
        value
    }

    pub fn insert_with_state(&mut self, at: At, op: Op, ty: Type, inputs: &[Value], state: Value) -> Value {
        let value = self.create(op, ty, inputs, Some(state));
        self.place(value, at);
        value
    }

    /// Inserts a `Refine` of `value` that adds `facts` to its own.
    pub fn refine(&mut self, at: At, value: Value, facts: Facts) -> Value {
        let refined = self.insert(at, Op::Refine, self.ty(value), &[value]);
        self.narrow_facts(refined, facts);
        refined
    }

    pub fn add_phi(&mut self, block: Block, ty: Type, inputs: &[Value]) -> Value {
        self.insert(At::Start(block), Op::Phi, ty, inputs)
    }

    pub fn constant(&mut self, constant: Constant) -> Value {
        if let Some(&value) = self.constants.get(&constant) {
            return value;
        }
        let value = self.create(Op::Constant(constant), constant.ty(), &[], None);
        self.constants.insert(constant, value);
        value
    }

    pub fn int(&mut self, number: i32) -> Value {
        self.constant(Constant::Int(number))
    }

    /// The `int` or `long` constant with the low bits of `number`.
    pub fn integer(&mut self, ty: Type, number: i64) -> Value {
        self.constant(Constant::from_bits(ty, number as u64))
    }

    /// The zero or null of a type.
    pub fn zero(&mut self, ty: Type) -> Value {
        self.constant(Constant::from_bits(ty, 0))
    }

    /// A constant object, whose class is `class`.
    pub fn object(&mut self, object: ObjectId, class: ClassWord) -> Value {
        let value = self.constant(Constant::Object(object));
        self.set_facts(value, Facts::exactly(class));
        value
    }

    pub fn mark_stable_array(&mut self, array: ObjectId, declared: Option<ClassWord>) {
        if !self.is_stable_array(array) {
            self.stable_arrays.push((array, declared));
        }
    }

    /// Changes the operation in place. A phi must stay a phi.
    pub fn set_op(&mut self, value: Value, op: Op) {
        debug_assert_eq!(op.is_phi(), self.op(value).is_phi());
        let node = self.node_mut(value);
        node.op = op;
        node.is_caught &= matches!(op, Op::Call(_));
        if !op.needs_state() && !matches!(op, Op::State(_)) {
            node.state = None;
        }
    }

    pub fn set_input(&mut self, value: Value, position: usize, input: Value) {
        self.operands.set(self.node(value).inputs, position, input);
    }

    pub fn set_inputs(&mut self, value: Value, inputs: &[Value]) {
        self.operands.clear(&mut self.nodes[value.index()].inputs);
        inputs.iter().for_each(|&input| self.push_input(value, input));
    }

    pub fn push_input(&mut self, value: Value, input: Value) {
        self.operands.push(&mut self.nodes[value.index()].inputs, value, input);
    }

    pub fn set_state(&mut self, value: Value, state: Option<Value>) {
        self.node_mut(value).state = state;
    }

    pub fn set_caught(&mut self, call: Value, is_caught: bool) {
        self.node_mut(call).is_caught = is_caught;
    }

    pub fn settle(&mut self, call: Value) {
        self.node_mut(call).is_settled = true;
    }

    pub fn set_facts(&mut self, value: Value, facts: Facts) {
        self.facts[value.index()] = facts;
    }

    /// Adds to what is known of a value wherever it is defined. Returns whether that was news.
    pub fn narrow_facts(&mut self, value: Value, facts: Facts) -> bool {
        let old = self.facts(value);
        self.set_facts(value, old.and(facts));
        self.facts(value) != old
    }

    /// Makes every user of `old`, frame states included, use `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.replace_uses_where(old, new, |_| true);
    }

    pub fn replace_uses_where(&mut self, old: Value, new: Value, wanted: impl FnMut(Value) -> bool) {
        if old != new {
            self.operands.replace_uses(old, new, wanted);
        }
    }

    /// Replaces the uses of `old`, and removes it.
    pub fn replace(&mut self, old: Value, new: Value) {
        self.replace_uses(old, new);
        self.remove(old);
    }

    /// Removes an instruction. Its users, if it has any, must be on their way out too.
    pub fn remove(&mut self, value: Value) {
        debug_assert!(self.as_constant(value).is_none(), "constants are shared, and stay");
        self.unplace(value);
        let node = &mut self.nodes[value.index()];
        (node.is_removed, node.state) = (true, None);
        self.operands.clear(&mut node.inputs);
    }

    /// Puts an instruction at `at`, taking it from where it was.
    pub fn place(&mut self, value: Value, at: At) {
        self.unplace(value);
        self.note_source(value, at);
        let block = match at {
            At::Before(other) | At::After(other) => self.block_of(other).expect("the anchor is in a block"),
            At::Start(block) | At::End(block) => block,
        };
        let is_phi = self.op(value).is_phi();
        let next = match at {
            _ if is_phi => None,
            At::Before(other) | At::After(other) if self.op(other).is_phi() => self.first(block),
            At::Before(other) => Some(other),
            At::After(other) => self.next(other),
            At::Start(_) => self.first(block),
            At::End(_) => self.try_terminator(block),
        };
        let previous = match next {
            Some(next) => self.node_mut(next).previous.replace(value),
            None => self.list(block, is_phi).last.replace(value),
        };
        match previous {
            Some(previous) => self.node_mut(previous).next = Some(value),
            None => self.list(block, is_phi).first = Some(value),
        }
        let node = self.node_mut(value);
        (node.block, node.previous, node.next) = (Some(block), previous, next);
    }

    fn unplace(&mut self, value: Value) {
        let node = self.node_mut(value);
        let Some(block) = node.block.take() else { return };
        let (previous, next, is_phi) = (node.previous.take(), node.next.take(), node.op.is_phi());
        match previous {
            Some(previous) => self.node_mut(previous).next = next,
            None => self.list(block, is_phi).first = next,
        }
        match next {
            Some(next) => self.node_mut(next).previous = previous,
            None => self.list(block, is_phi).last = previous,
        }
    }

    fn list(&mut self, block: Block, of_phis: bool) -> &mut List {
        let block = &mut self.blocks[block.index()];
        if of_phis { &mut block.phis } else { &mut block.body }
    }
}
