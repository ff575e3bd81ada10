//! Which variables are live where, and how soon each is next wanted in a register.
//!
//! Distance is counted in instructions, and an edge is the longer the less it is taken. So the variable
//! that is farthest from its next use is the one that the likely path misses least.

use super::function::Edge;
use super::{BlockId, Class, Constraint, Function, InstructionId, Loops, RegisterSet, Role, Var};

/// The length of an edge that leaves a loop or is hardly ever taken.
const RARE: u32 = 1 << 12;
/// The greatest distance: a call comes first, or only frame states want the variable.
pub const FAR: u32 = 1 << 20;

/// A point in a block. Differences between positions are distances.
pub type Position = u64;
const NEVER: Position = Position::MAX;

pub fn distance(from: Position, to: Position) -> u32 {
    to.saturating_sub(from).min(FAR.into()) as u32
}

/// The variables that are live at some point of a block, each with the position of its next use.
#[derive(Debug)]
pub struct LiveSet {
    members: Vec<(Var, Position)>,
    /// For each variable, where it is in `members`, if it is.
    places: Vec<u32>,
}

impl LiveSet {
    pub fn new(function: &Function) -> Self {
        Self { members: Vec::with_capacity(32), places: vec![u32::MAX; function.var_count()] }
    }

    pub fn next_use(&self, var: Var) -> Option<Position> {
        self.members.get(self.places[var.index()] as usize).map(|member| member.1)
    }

    pub fn contains(&self, var: Var) -> bool {
        self.places[var.index()] != u32::MAX
    }

    /// Adds `var`, or brings its next use forward. Returns whether it is new.
    fn want(&mut self, var: Var, position: Position) -> bool {
        let known = self.next_use(var);
        self.set(var, known.map_or(position, |known| known.min(position)));
        known.is_none()
    }

    pub fn set(&mut self, var: Var, position: Position) {
        match self.members.get_mut(self.places[var.index()] as usize) {
            Some(member) => member.1 = position,
            None => {
                self.places[var.index()] = self.members.len() as u32;
                self.members.push((var, position));
            }
        }
    }

    pub fn remove(&mut self, var: Var) -> Option<Position> {
        let place = self.places[var.index()] as usize;
        let position = self.members.get(place)?.1;
        self.members.swap_remove(place);
        if let Some(&(moved, _)) = self.members.get(place) {
            self.places[moved.index()] = place as u32;
        }
        self.places[var.index()] = u32::MAX;
        Some(position)
    }

    pub fn clear(&mut self) {
        for (var, _) in self.members.drain(..) {
            self.places[var.index()] = u32::MAX;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Var, Position)> + '_ {
        self.members.iter().copied()
    }
}

#[derive(Debug)]
pub struct Liveness {
    /// By block, with distances. Parameters are left out. A constant is live only within a loop that uses
    /// it, since it can be made again anywhere.
    live_in: Vec<Vec<(Var, u32)>>,
    /// By variable: for a live parameter, the distance from its block's start to its first use.
    parameters: Vec<Option<u32>>,
    /// By block and class, the most registers that would be in use at once if nothing were spilled.
    pressure: Vec<[u32; 2]>,
    positions: Vec<Position>,
    edge_lengths: Vec<u32>,
    keeps_constants: Vec<bool>,
}

impl Liveness {
    pub fn of(function: &Function, loops: &Loops) -> Self {
        let block_count = function.block_ids().len();
        let stays_in_loop = |edge: &Edge| loops.innermost(edge.source) == loops.innermost(edge.target);
        let mut liveness = Self {
            live_in: vec![Vec::new(); block_count],
            parameters: vec![None; function.var_count()],
            pressure: vec![[0; 2]; block_count],
            positions: positions(function),
            edge_lengths: edge_lengths(function, loops),
            keeps_constants: function.edges.iter().map(stays_in_loop).collect(),
        };
        let mut live = LiveSet::new(function);
        let mut stale = vec![true; block_count];
        while stale.contains(&true) {
            for block in function.block_ids().rev() {
                if std::mem::take(&mut stale[block.index()])
                    && liveness.update(function, block, loops.innermost(block).is_some(), &mut live)
                {
                    function.incoming(block).for_each(|edge| stale[edge.source.index()] = true);
                }
            }
        }
        liveness
    }

    pub fn live_in(&self, block: BlockId) -> &[(Var, u32)] {
        &self.live_in[block.index()]
    }

    pub fn is_live_parameter(&self, parameter: Var) -> bool {
        self.parameters[parameter.index()].is_some()
    }

    pub fn pressure(&self, block: BlockId) -> [u32; 2] {
        self.pressure[block.index()]
    }

    pub fn position(&self, instruction: InstructionId) -> Position {
        self.positions[instruction.index()]
    }

    /// Makes `live` what is live after the last instruction of `block`.
    pub fn start_at_end(&self, function: &Function, block: BlockId, live: &mut LiveSet) {
        live.clear();
        let last = function.block(block).last();
        let end = self.position(last) + stride(function, last);
        for id in function.block(block).outgoing() {
            let (edge, length) = (function.edge(id), self.edge_lengths[id.index()]);
            let position = |distance: u32| end + Position::from(length + distance);
            for &(var, distance) in self.live_in(edge.target) {
                if self.keeps_constants[id.index()] || !function.is_constant(var) {
                    live.want(var, position(distance));
                }
            }
            for (parameter, argument) in function.bindings(edge) {
                if let Some(distance) = self.parameters[parameter.index()]
                    && !function.is_constant(argument)
                {
                    live.want(argument, position(distance));
                }
            }
        }
    }

    /// Turns what is live after `instruction` into what is live before it. Tells `changed` of each variable
    /// that joins (`true`) or leaves.
    pub fn step_back(
        &self,
        function: &Function,
        instruction: InstructionId,
        live: &mut LiveSet,
        mut changed: impl FnMut(Var, bool),
    ) {
        let position = self.position(instruction);
        for (_, operand) in function.operands_of(instruction) {
            let joins = !operand.role.is_def();
            let has_changed = match operand.role {
                Role::Def | Role::EarlyDef => live.remove(operand.var).is_some(),
                Role::State => !live.contains(operand.var) && live.want(operand.var, NEVER),
                Role::Use | Role::LateUse => live.want(operand.var, position),
            };
            if has_changed {
                changed(operand.var, joins);
            }
        }
    }

    /// Works out what is live into `block`, and returns whether that has changed.
    fn update(&mut self, function: &Function, block: BlockId, in_loop: bool, live: &mut LiveSet) -> bool {
        self.start_at_end(function, block, live);
        let mut count = [0; 2];
        let tally = |count: &mut [u32; 2], var, joins| {
            if in_loop && !function.is_constant(var) {
                let count = &mut count[function.kind(var).class() as usize];
                *count = if joins { *count + 1 } else { *count - 1 };
            }
        };
        live.iter().for_each(|(var, _)| tally(&mut count, var, true));
        let mut pressure = count;
        for instruction in function.block(block).instructions().rev() {
            self.step_back(function, instruction, live, |var, joins| tally(&mut count, var, joins));
            if in_loop {
                let extra = registers_beyond_inputs(function, instruction);
                pressure = [0, 1].map(|class| pressure[class].max(count[class] + extra[class]));
            }
        }
        self.pressure[block.index()] = pressure;

        let start = self.position(function.block(block).first());
        let mut changed = false;
        for &parameter in &function.block(block).parameters {
            let first_use = live.remove(parameter).map(|position| distance(start, position));
            changed |= std::mem::replace(&mut self.parameters[parameter.index()], first_use) != first_use;
        }
        let members = live.iter().map(|(var, position)| (var, distance(start, position)));
        let kept = members.filter(|&(var, away)| !function.is_constant(var) || (in_loop && away < RARE));
        let mut live_in = Vec::with_capacity(live.members.len());
        live_in.extend(kept);
        // Sets only grow and distances only shrink, so a size and a sum tell whether anything did.
        let summary = |set: &[(Var, u32)]| (set.len(), set.iter().map(|live| u64::from(live.1)).sum::<u64>());
        changed |= summary(&live_in) != summary(self.live_in(block));
        self.live_in[block.index()] = live_in;
        changed
    }
}

/// By class, how many registers an instruction takes besides those of what is live before it.
fn registers_beyond_inputs(function: &Function, instruction: InstructionId) -> [u32; 2] {
    let details = function.instruction(instruction);
    let clobbers = if details.is_call() { RegisterSet::EMPTY } else { details.clobbers };
    let mut extra = Class::ALL.map(|class| (clobbers & class.allocatable()).len() as u32);
    for (_, operand) in function.operands_of(instruction).filter(|(_, operand)| operand.role != Role::State) {
        let needs_loading = function.is_constant(operand.var) && operand.constraint == Constraint::Register;
        extra[function.kind(operand.var).class() as usize] +=
            u32::from(operand.role == Role::EarlyDef || needs_loading);
    }
    extra
}

fn stride(function: &Function, instruction: InstructionId) -> Position {
    if function.instruction(instruction).is_call() { FAR.into() } else { 1 }
}

fn positions(function: &Function) -> Vec<Position> {
    let instructions = (0..function.instructions.len() as u32).map(InstructionId);
    instructions.scan(0, |next, id| Some(std::mem::replace(next, *next + stride(function, id)))).collect()
}

fn edge_lengths(function: &Function, loops: &Loops) -> Vec<u32> {
    /// How much longer an edge is than a sibling that is taken twice as often.
    const STEP: f32 = 16.0;
    let mut lengths = Vec::with_capacity(function.edges.len());
    for block in function.block_ids() {
        let likeliest = function.outgoing(block).iter().map(|edge| edge.frequency).fold(0.0, f32::max);
        lengths.extend(function.outgoing(block).iter().map(|edge| {
            let leaves_loop = loops.innermost(block).is_some_and(|id| !loops.contains(id, edge.target));
            let length = ((likeliest / edge.frequency - 1.0) * STEP) as u32;
            if leaves_loop || edge.unwinds { RARE } else { length.min(RARE) }
        }));
    }
    lengths
}
