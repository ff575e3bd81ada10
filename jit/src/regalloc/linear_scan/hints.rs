//! Which register would save a variable a move: this is how phis and call arguments are coalesced.

use crate::regalloc::{Constraint, Function, Register, Role, Var};

/// How many variables a hint is followed through.
const LONGEST_CHAIN: usize = 6;

#[derive(Clone, Copy, Debug)]
enum Hint {
    None,
    Register(Register),
    /// Whatever suits this variable, which it turns into.
    Like(Var),
}

#[derive(Debug)]
pub struct Hints(Vec<Hint>);

impl Hints {
    /// Takes each variable's hint from the most frequent place that has a wish for it.
    pub fn new(function: &Function) -> Self {
        let mut hints = vec![Hint::None; function.var_count()];
        let mut weights = vec![-1.0; function.var_count()];
        let mut wish = |var: Var, hint, weight: f32| {
            if weight > weights[var.index()] {
                (hints[var.index()], weights[var.index()]) = (hint, weight);
            }
        };
        for id in function.block_ids() {
            let block = function.block(id);
            for (operand_id, operand) in block.instructions().flat_map(|step| function.operands_of(step)) {
                match operand.constraint {
                    Constraint::Fixed(register) if !operand.role.is_def() => {
                        wish(operand.var, Hint::Register(register), block.frequency);
                    }
                    Constraint::Reuse if operand.role == Role::Use => {
                        let result = function.operands[operand_id.index() + 1].var;
                        // This is of use only if the input dies here, so any other wish counts for more.
                        wish(operand.var, Hint::Like(result), block.frequency / 4.0);
                    }
                    _ => {}
                }
            }
            for edge in function.outgoing(id) {
                for (parameter, argument) in function.bindings(edge).filter(|bound| bound.0 != bound.1) {
                    wish(argument, Hint::Like(parameter), edge.frequency * 2.0);
                }
            }
        }
        Self(hints)
    }

    fn chain(&self, var: Var) -> impl Iterator<Item = Var> + '_ {
        let next = |var: &Var| if let Hint::Like(next) = self.0[var.index()] { Some(next) } else { None };
        std::iter::successors(Some(var), next).take(LONGEST_CHAIN)
    }

    pub fn get(&self, var: Var) -> Option<Register> {
        match self.0[self.chain(var).last()?.index()] {
            Hint::Register(register) => Some(register),
            Hint::None | Hint::Like(_) => None,
        }
    }

    /// Notes that `var` got `register`. If the phi that it feeds had no wish, its other arguments now do.
    pub fn suggest(&mut self, var: Var, register: Register) {
        if let Some(last) = self.chain(var).last()
            && let Hint::None = self.0[last.index()]
        {
            self.0[last.index()] = Hint::Register(register);
        }
    }

    /// Notes that a loop's header has `var` in `register`, where the back edges must bring it.
    pub fn pin(&mut self, var: Var, register: Register) {
        self.0[var.index()] = Hint::Register(register);
    }
}
