//! Chooses machine instructions.
//!
//! Lowering an operation takes two steps, which sit side by side: it names its operands and their
//! constraints, and then hands over a closure that writes the code once they have locations.
//!
//! ```text
//! let right = self.source(y);
//! let sum = self.overwrite(x, value);
//! self.emit(move |e| e.asm.alu(Alu::Add, width, e.gpr(sum), e.rmi(right)));
//! ```
//!
//! What could become part of its user, such as a load or a scaled index, is *deferred*: it is lowered only
//! when something asks for it in a register, or when it can wait no longer.

mod addresses;
mod allocation;
mod calls;
mod conditions;
mod control;
mod conversions;
mod decoding;
mod division;
mod fallbacks;
mod float;
mod integer;
mod locks;
mod memory;
mod null_checks;
mod operands;
mod profiling;
mod subtypes;
mod switch;
mod usage;
mod vector;

use std::sync::Arc;

use smallvec::SmallVec;

pub use self::addresses::Address;
use self::decoding::{Decoded, Known};
use self::null_checks::PutOff;
pub use self::operands::{Operand, Source, State};
pub use self::switch::fits_one_table;
use self::usage::Usage;
use super::Features;
use super::emit::Emitter;
use crate::ir::{Block, Cfg, Constant, EntityMap, Graph, Memory, Op, Value};
use crate::regalloc::{BlockId, Constraint, Function, OperandId, RegisterSet, Role, Var};

/// Writes one instruction, in each place where its block is copied to.
pub type Writer = Box<dyn Fn(&mut Emitter)>;

/// What the instructions need of the frame and the prologue.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub outgoing_size: u32,
    pub aligned_stack: bool,
    pub stack_check: bool,
    pub wide_vectors: bool,
}

pub struct Lowered {
    pub function: Function,
    pub needs: Needs,
    /// The graph's block for each of the function's.
    pub blocks: Vec<Block>,
    /// By instruction: what it was made for.
    pub origins: Vec<Value>,
    /// By instruction, unless it needs no code.
    pub writers: Vec<Option<Writer>>,
    /// By variable: the value that it holds, unless it is a temporary.
    values: Vec<Option<(Value, Option<Constant>)>>,
}

impl Lowered {
    pub fn constant(&self, var: Var) -> Constant {
        self.values[var.index()].and_then(|(_, constant)| constant).expect("the variable is a constant")
    }

    pub fn value_in(&self, operand: OperandId) -> Value {
        self.values[self.function.var_of(operand).index()].expect("the operand is not a temporary").0
    }
}

pub fn lower(graph: &Graph, features: Features) -> Lowered {
    let cfg = graph.cfg();
    let blocks = cfg.order().to_vec();
    let size = graph.value_count();
    let function = Function::new(blocks.len(), size);
    let mut lowering = Lowering {
        graph,
        features,
        usage: Usage::of(graph, &cfg),
        vars: EntityMap::with_capacity(graph.value_count()),
        last_states: EntityMap::with_capacity(graph.value_count()),
        state_count: 0,
        deferred: Vec::new(),
        put_off: Vec::new(),
        known: Known::default(),
        decoded_for_loop: Decoded::new(),
        at_block_ends: Vec::with_capacity(blocks.len()),
        draft: Draft::new(graph.terminator(graph.entry())),
        lowered: Lowered {
            function,
            // A short loop has no poll, and its callers may be short loops too.
            needs: Needs { stack_check: cfg.loops().next().is_some(), ..Needs::default() },
            blocks,
            origins: Vec::with_capacity(size),
            values: Vec::with_capacity(size),
            writers: Vec::with_capacity(size),
        },
        cfg: cfg.clone(),
    };
    cfg.order().iter().for_each(|&block| lowering.lower_block(block));
    lowering.lowered
}

/// The instruction being put together.
struct Draft {
    origin: Value,
    operands: SmallVec<[(Var, Role, Constraint); 16]>,
    clobbers: RegisterSet,
    is_safepoint: bool,
    /// It only prepares an input for another.
    is_interjected: bool,
}

impl Draft {
    fn new(origin: Value) -> Self {
        Self {
            origin,
            operands: SmallVec::new(),
            clobbers: RegisterSet::EMPTY,
            is_safepoint: false,
            is_interjected: false,
        }
    }
}

struct Lowering<'a> {
    graph: &'a Graph,
    cfg: Arc<Cfg>,
    features: Features,
    usage: Usage,
    vars: EntityMap<Value, Option<Var>>,
    /// By value: the number of the last state that listed it.
    last_states: EntityMap<Value, u32>,
    state_count: u32,
    /// The values of this block that have not been lowered yet, oldest first.
    deferred: Vec<Value>,
    /// The null checks that later ones are still to stand in for.
    put_off: Vec<PutOff>,
    known: Known,
    /// By rank.
    at_block_ends: Vec<Known>,
    /// The arrays that were decoded before the present loop.
    decoded_for_loop: Decoded,
    draft: Draft,
    lowered: Lowered,
}

impl Lowering<'_> {
    fn lower_block(&mut self, block: Block) {
        /// More than this would make the searches among them slow.
        const MOST_DEFERRED: usize = 32;
        let graph = self.graph;
        let parameters = graph.phis(block).map(|phi| self.var(phi)).collect();
        self.lowered.function.start_block(parameters, self.cfg.frequency(block));
        self.recall_on_entry(block);
        for value in graph.body(block) {
            let is_after_caught_call = graph.previous(value).is_some_and(|call| graph.is_caught(call));
            self.draft.origin = value;
            if graph.op(value).is_terminator() && !is_after_caught_call || graph.is_caught(value) {
                self.prepare_to_leave(block);
            }
            if self.deferred.len() < MOST_DEFERRED && self.usage.is_worth_deferring(graph, value) {
                self.deferred.push(value);
            } else if !is_after_caught_call {
                self.lower(value);
            }
        }
        self.deferred.clear();
        self.add_edges(block);
        self.at_block_ends.push(std::mem::take(&mut self.known));
    }

    /// Computes what later blocks need and has been put off.
    fn prepare_to_leave(&mut self, block: Block) {
        self.catch_up(|this, value| this.usage.outlives_block(value));
        if let [successor] = *self.graph.successors(block) {
            self.decode_arrays_before(block, successor);
        }
    }

    fn add_edges(&mut self, block: Block) {
        let graph = self.graph;
        let is_try = graph.op(graph.terminator(block)) == Op::Try;
        let has_choice = graph.successors(block).len() > 1;
        for (position, &successor) in graph.successors(block).iter().enumerate() {
            let input = graph.phis(successor).next().map_or(0, |_| graph.predecessor_index(block, successor));
            let arguments = graph.phis(successor).map(|phi| self.var(graph.input(phi, input))).collect();
            let frequency = self.cfg.frequency(if has_choice { successor } else { block });
            let target = BlockId(self.cfg.rank(successor) as u32);
            self.lowered.function.add_edge(target, arguments, frequency, is_try && position == 1);
        }
    }

    fn lower(&mut self, value: Value) {
        match self.graph.op(value) {
            Op::Constant(_) | Op::State(_) | Op::Removed(_) | Op::Phi | Op::OpenPhi => {
                unreachable!("{value} is not in the body of a block")
            }
            Op::Refine | Op::Checkpoint => {}
            Op::Parameter(0) => self.parameters(value),
            Op::Parameter(_) => {}
            Op::InterpreterRegister(number) => self.interpreter_register(value, number),
            Op::CaughtException => self.caught_exception(value),

            Op::Unary(op) if self.graph.ty(value).is_floating() => self.float_unary(value, op),
            Op::Unary(op) => self.integer_unary(value, op),
            Op::Binary(op) if self.graph.ty(value).is_floating() => self.float_binary(value, op),
            Op::Binary(op) => self.integer_binary(value, op),
            Op::FusedMultiplyAdd => self.fused_multiply_add(value),
            Op::Convert => self.convert(value),
            Op::Bitcast => self.bitcast(value),
            Op::Narrow(storage) => self.narrow(value, storage),
            Op::Compare(condition) => self.compare(value, condition),
            Op::ThreeWay { unordered } => self.three_way(value, unordered),
            Op::Select(condition) => self.select(value, condition),
            Op::Vector(op, lanes) => self.vector(value, op, lanes),

            Op::Check(check, reason) => self.check(value, check, reason),
            Op::InstanceOf(test) => self.instance_of(value, test),
            Op::IsSubtype => self.is_subtype(value),

            Op::ClassOf | Op::ArrayLength | Op::Load(_) => self.load(value),
            Op::CurrentThread => self.current_thread(value),
            Op::Store(access) => self.store(value, access),
            Op::Atomic(atomic, access) => self.atomic(value, atomic, access),
            Op::Fence { full } => self.fence(full),

            Op::NewInstance(instance) => self.new_instance(value, instance),
            Op::NewArray { class, element } => self.new_array(value, Some(class), element),
            Op::NewArrayOfClass => self.new_array(value, None, dalvik_abi::Storage::Reference),
            Op::NewException(exception) => self.new_exception(value, exception),
            Op::InitializeClass(class) => self.initialize_class(value, class),
            Op::MonitorEnter => self.monitor_enter(value),
            Op::MonitorExit => self.monitor_exit(value),

            Op::Call(callee) => self.call(value, callee),
            Op::LeafCall(leaf) => self.leaf_call(value, leaf.address),
            Op::Kernel(kernel, elements) => self.leaf_call(value, crate::kernels::address(kernel, elements)),

            Op::Poll => self.poll(value),
            Op::KeepAlive => self.keep_alive(value),
            Op::Count { counter } => self.count(counter),
            Op::CountToLimit { counter, limit } => self.count_to_limit(value, counter, limit),
            Op::ProfileReceiver { cell } => self.profile_receiver(value, cell),

            Op::Jump | Op::Try => self.emit_nothing(),
            Op::Branch(condition) => self.branch(value, condition),
            Op::Switch(id) => self.switch(value, id),
            Op::Return => self.return_from(value),
            Op::Throw => self.throw(value),
            Op::Deoptimize(reason) => self.deoptimize(value, reason),
        }
    }

    /// Runs `lower` to put instructions for `origin` before the one that is being put together.
    fn interject<T>(&mut self, origin: Value, lower: impl FnOnce(&mut Self) -> T) -> T {
        let interrupted =
            std::mem::replace(&mut self.draft, Draft { is_interjected: true, ..Draft::new(origin) });
        let result = lower(self);
        self.draft = interrupted;
        result
    }

    fn is_deferred(&self, value: Value) -> bool {
        self.deferred.contains(&value)
    }

    /// Claims a deferred value: the caller computes it, or has no more need of it.
    fn absorb(&mut self, value: Value) -> bool {
        let position = self.deferred.iter().position(|&deferred| deferred == value);
        position.map(|position| self.deferred.remove(position)).is_some()
    }

    /// Lowers the deferred values that are `due`.
    fn catch_up(&mut self, due: impl Fn(&Self, Value) -> bool) {
        while let Some(&value) = self.deferred.iter().find(|&&value| due(self, value)) {
            self.var(value);
        }
    }

    /// Ends the instruction whose operands have been named.
    fn emit(&mut self, write: impl Fn(&mut Emitter) + 'static) {
        self.end_instruction(Some(Box::new(write)));
    }

    fn emit_nothing(&mut self) {
        self.end_instruction(None);
    }

    fn end_instruction(&mut self, writer: Option<Writer>) {
        let Draft { origin, clobbers, is_safepoint, is_interjected, .. } = self.draft;
        if !is_interjected
            && !self.deferred.is_empty()
            && self.graph.op(origin).effects().writes != Memory::Nothing
        {
            self.catch_up(|this, value| matches!(this.graph.op(value), Op::Load(_)));
        }
        for (var, role, constraint) in self.draft.operands.drain(..) {
            self.lowered.function.add_operand(var, role, constraint);
        }
        self.lowered.function.end_instruction(clobbers, is_safepoint);
        self.lowered.origins.push(origin);
        self.lowered.writers.push(writer);
        (self.draft.clobbers, self.draft.is_safepoint) = (RegisterSet::EMPTY, false);
        if is_safepoint {
            self.known.newest = None;
        }
    }
}
