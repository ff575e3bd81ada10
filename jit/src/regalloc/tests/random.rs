//! Random functions that use every kind of operand, with loops, irreducible ones included.

use crate::regalloc::{BlockId, Class, Constraint, Function, Kind, Register, RegisterSet, Role, Var};

const KINDS: [Kind; 7] =
    [Kind::Int, Kind::Long, Kind::Reference, Kind::Float, Kind::Address, Kind::Vector128, Kind::Vector256];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn frequency(&mut self) -> f32 {
        self.pick(&[0.0, 0.01, 1.0, 1.0, 3.0, 100.0])
    }
}

struct Generator {
    dice: Dice,
    function: Function,
    /// The variables whose definitions dominate the present point.
    available: Vec<Var>,
}

pub fn function(seed: u64) -> Function {
    let mut dice = Dice(seed);
    let count = 1 + dice.below(12);
    let successors: Vec<Vec<usize>> = (0..count)
        .map(|block| {
            let next = (block + 1 < count).then_some(block + 1);
            let others = if count > 1 { dice.below(3) } else { 0 };
            next.into_iter().chain((0..others).map(|_| 1 + dice.below(count - 1))).collect()
        })
        .collect();
    let predecessor_count = |block| successors.iter().flatten().filter(|&&target| target == block).count();
    let is_pad: Vec<bool> =
        (0..count).map(|block| predecessor_count(block) == 1 && dice.below(2) == 0).collect();

    let mut function = Function::new(count, 0);
    let constants: Vec<Var> = KINDS.iter().map(|&kind| function.new_constant(kind)).collect();
    let parameters: Vec<Vec<Var>> = (0..count)
        .map(|block| {
            let count = if block == 0 || is_pad[block] { 0 } else { dice.pick(&[0, 1, 3, 8, 30]) };
            (0..count).map(|_| function.new_var(dice.pick(&KINDS))).collect()
        })
        .collect();

    let dominators = dominators(&successors);
    let mut generator = Generator { dice, function, available: Vec::new() };
    let mut defined: Vec<Vec<Var>> = Vec::new();
    for block in 0..count {
        let dominating = (0..block).filter(|&other| dominators[block] & 1 << other != 0);
        generator.available =
            dominating.flat_map(|other| &defined[other]).chain(&constants).copied().collect();
        let inherited = generator.available.len();
        generator.available.extend(&parameters[block]);
        generator.function.start_block(parameters[block].clone(), generator.dice.frequency());
        generator.fill_block(block == 0, successors[block].iter().any(|&target| is_pad[target]));
        for &target in &successors[block] {
            let kinds: Vec<Kind> =
                parameters[target].iter().map(|&var| generator.function.kind(var)).collect();
            let arguments =
                kinds.into_iter().map(|kind| generator.var_where(|found| found == kind)).collect();
            let frequency = generator.dice.frequency();
            generator.function.add_edge(BlockId(target as u32), arguments, frequency, is_pad[target]);
        }
        defined.push(generator.available.split_off(inherited));
    }
    generator.function
}

/// For each block, the set of its dominators as bits.
fn dominators(successors: &[Vec<usize>]) -> Vec<u32> {
    let mut sets = vec![u32::MAX; successors.len()];
    sets[0] = 1;
    for _ in 0..successors.len() {
        for (block, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&target| sets[target] &= sets[block] | 1 << target);
        }
    }
    sets
}

impl Generator {
    fn fill_block(&mut self, is_entry: bool, throws: bool) {
        if is_entry {
            for offset in [0, 8, 16] {
                let var = self.function.new_var(self.dice.pick(&KINDS[..4]));
                self.function.add_operand(var, Role::Def, Constraint::Argument(offset));
                self.available.push(var);
            }
            self.function.end_instruction(RegisterSet::EMPTY, false);
        }
        for _ in 0..self.dice.pick(&[0, 2, 10, 40]) {
            self.instruction(true);
        }
        self.instruction(!throws);
    }

    fn var_where(&mut self, suits: impl Fn(Kind) -> bool) -> Var {
        let fitting = self.available.iter().copied().filter(|&var| suits(self.function.kind(var)));
        let fitting: Vec<Var> = fitting.collect();
        let recent = &fitting[fitting.len().saturating_sub(self.dice.pick(&[2, 6, 1000]))..];
        self.dice.pick(recent)
    }

    /// A register of `class` that is not in `taken`, and is afterwards.
    fn unique_register(&mut self, class: Class, taken: &mut RegisterSet) -> Register {
        let choices: Vec<Register> = (class.allocatable() - *taken).iter().take(4).collect();
        let register = self.dice.pick(&choices);
        taken.insert(register);
        register
    }

    fn instruction(&mut self, may_define: bool) {
        let is_call = self.dice.below(12) == 0;
        let is_safepoint = self.dice.below(if is_call { 2 } else { 6 }) == 0;
        let mut clobbers = if is_call { RegisterSet::ALLOCATABLE } else { RegisterSet::EMPTY };
        let (mut at_start, mut at_end) = (RegisterSet::EMPTY, RegisterSet::EMPTY);
        if !is_call && self.dice.below(8) == 0 {
            clobbers.insert(self.unique_register(Class::General, &mut at_end));
        }
        let mut results = Vec::new();
        for _ in 0..self.dice.below(7) {
            let var = self.var_where(|kind| !(is_safepoint && kind.is_vector()));
            let (kind, class) = (self.function.kind(var), self.function.kind(var).class());
            let (role, constraint) = match self.dice.below(if is_call { 4 } else { 14 }) {
                0 | 1 => (Role::Use, Constraint::Fixed(self.unique_register(class, &mut at_start))),
                2 => (Role::State, Constraint::Any),
                3 if may_define => (Role::Def, Constraint::Fixed(self.unique_register(class, &mut at_end))),
                3 | 4 => (Role::Use, Constraint::Any),
                5 => (Role::LateUse, self.dice.pick(&[Constraint::Register, Constraint::Any])),
                6 if may_define => {
                    self.function.add_operand(var, Role::Use, Constraint::Reuse);
                    (Role::Def, Constraint::Reuse)
                }
                7 if may_define => (Role::EarlyDef, Constraint::Register),
                8 | 9 if may_define => (Role::Def, Constraint::Register),
                10 => {
                    let register = self.unique_register(class, &mut (at_start | at_end));
                    at_start.insert(register);
                    at_end.insert(register);
                    let role = if may_define {
                        self.dice.pick(&[Role::LateUse, Role::EarlyDef])
                    } else {
                        Role::LateUse
                    };
                    (role, Constraint::Fixed(register))
                }
                _ => (Role::Use, Constraint::Register),
            };
            let var = if role.is_def() { self.function.new_var(kind) } else { var };
            self.function.add_operand(var, role, constraint);
            results.extend(role.is_def().then_some(var));
        }
        self.function.end_instruction(clobbers, is_safepoint);
        self.available.append(&mut results);
    }
}
