//! Linear scan, in the form that splits a lifetime wherever it likes (second-chance binpacking).
//!
//! One pass over the blocks keeps track of what each register holds. When it runs out, the variable whose
//! next use is farthest goes to its home, and gets a register again when it is next needed. A block starts
//! as its hottest predecessor ended, and a loop with what the loop uses; other edges pay for the difference.
//!
//! The pass notes two ways to fill a home: once at the definition, or wherever the variable loses its
//! register. At the end, each variable keeps the way that runs less often.

mod boundaries;
mod hints;
mod instruction;
mod loop_headers;
mod state;

use self::hints::Hints;
use self::loop_headers::LoopDemand;
use self::state::RegisterState;
use super::function::Lists;
use super::liveness::{LiveSet, Liveness, Position};
use super::plan::{Place, Plan, Transfer};
use super::{BlockId, Function, Loops, Register, RegisterSet, Var};

pub fn plan(function: &Function, loops: &Loops, liveness: &Liveness) -> Plan {
    let mut scan = Scan {
        function,
        loops,
        liveness,
        demands: LoopDemand::of_all(function, loops, liveness),
        worth: vec![0.0; function.var_count()],
        hints: Hints::new(function),
        entries: Vec::with_capacity(function.block_ids().len()),
        exits: Vec::with_capacity(function.block_ids().len()),
        state: RegisterState::default(),
        registers: vec![None; function.var_count()],
        live: LiveSet::new(function),
        next_uses: vec![None; function.operands.len()],
        last_early_uses: vec![u32::MAX; function.var_count()],
        spoken_for: RegisterSet::EMPTY,
        frequency: 0.0,
        spills: vec![Spills::default(); function.var_count()],
        steps: Lists::with_capacity(function.instructions.len()),
        roots: Lists::with_capacity(function.instructions.len()),
        plan: Plan::new(function),
    };
    for block in function.block_ids() {
        scan.scan_block(block);
    }
    scan.finish()
}

/// A transfer, and whether it is certain to be made.
#[derive(Clone, Copy, Debug)]
enum Step {
    Always(Transfer),
    StoreAtDefinition(Var, Register),
    StoreAtEviction(Var, Register),
}

/// What the two ways to fill a variable's home would cost, as frequencies.
#[derive(Clone, Copy, Debug)]
struct Spills {
    at_definition: f32,
    at_evictions: f32,
    is_read: bool,
}

impl Default for Spills {
    fn default() -> Self {
        Self { at_definition: f32::INFINITY, at_evictions: 0.0, is_read: false }
    }
}

impl Spills {
    fn stores_at_definition(self) -> bool {
        self.is_read && self.at_definition < self.at_evictions
    }
}

struct Scan<'a> {
    function: &'a Function,
    loops: &'a Loops,
    liveness: &'a Liveness,
    demands: Vec<LoopDemand>,
    /// By variable: how often the loop being entered uses it.
    worth: Vec<f32>,
    hints: Hints,
    /// By block, for those that have been scanned.
    entries: Vec<RegisterState>,
    exits: Vec<RegisterState>,

    state: RegisterState,
    /// By variable: the inverse of `state`.
    registers: Vec<Option<Register>>,
    live: LiveSet,
    /// By operand: when its variable is next used, if it outlives the instruction.
    next_uses: Vec<Option<Position>>,
    /// By variable: the instruction that ends its life before that instruction writes anything.
    last_early_uses: Vec<u32>,
    /// Registers that the loop's header will want back.
    spoken_for: RegisterSet,
    frequency: f32,

    spills: Vec<Spills>,
    /// By instruction.
    steps: Lists<Step>,
    /// By instruction, where each root that lives through it may be, and whether it is certain to be.
    roots: Lists<(Var, Place, bool)>,
    plan: Plan,
}

impl Scan<'_> {
    fn scan_block(&mut self, id: BlockId) {
        let (function, block) = (self.function, self.function.block(id));
        self.liveness.start_at_end(function, id, &mut self.live);
        for instruction in block.instructions().rev() {
            for (operand_id, operand) in function.operands_of(instruction) {
                self.next_uses[operand_id.index()] = self.live.next_use(operand.var);
            }
            self.liveness.step_back(function, instruction, &mut self.live, |_, _| {});
        }

        self.frequency = block.frequency;
        self.enter(id);
        for instruction in block.instructions() {
            self.assign(instruction, id);
        }
        self.exits.push(self.state);
        for (_, var) in self.state.holders() {
            self.registers[var.index()] = None;
        }
    }

    fn hold(&mut self, register: Register, var: Var, is_dirty: bool) {
        self.state.hold(register, var, is_dirty);
        self.registers[var.index()] = Some(register);
    }

    fn release(&mut self, var: Var) {
        if let Some(register) = self.registers[var.index()].take() {
            self.state.release(register);
        }
    }

    /// Notes that `var` has just been defined in `register`, and could be stored straight away.
    fn offer_store(&mut self, var: Var, register: Register) {
        self.spills[var.index()].at_definition = self.frequency;
        self.steps.push(Step::StoreAtDefinition(var, register));
    }

    fn eviction_store(&mut self, var: Var, register: Register) -> Step {
        self.spills[var.index()].at_evictions += self.frequency;
        Step::StoreAtEviction(var, register)
    }

    /// Where to read `var`, given the register that it is in, if any.
    fn source(&mut self, var: Var, register: Option<Register>) -> Place {
        self.spills[var.index()].is_read |= register.is_none();
        register.map_or(Place::Home(var), Place::Register)
    }

    fn finish(mut self) -> Plan {
        let edge_steps = self.resolve_edges();
        let spills = &self.spills;
        let decide = |step: &Step| {
            let (var, register, at_definition) = match *step {
                Step::Always(transfer) => return Some(transfer),
                Step::StoreAtDefinition(var, register) => (var, register, true),
                Step::StoreAtEviction(var, register) => (var, register, false),
            };
            let spills = spills[var.index()];
            let store = Transfer { var, from: Place::Register(register), to: Place::Home(var) };
            (spills.is_read && spills.stores_at_definition() == at_definition).then_some(store)
        };
        let transfers =
            |steps: &[Step], kept: &mut Lists<Transfer>| kept.extend(steps.iter().filter_map(decide));
        let root = |&(var, place, is_certain): &(Var, Place, bool)| {
            let spills = spills[var.index()];
            let is_at_home = spills.is_read && (is_certain || spills.stores_at_definition());
            (place != Place::Home(var) || is_at_home).then_some((var, place))
        };
        Plan {
            before: self.steps.map_lists(transfers),
            along: edge_steps.map_lists(transfers),
            roots: self.roots.map_lists(|live, kept| kept.extend(live.iter().filter_map(root))),
            ..self.plan
        }
    }
}
