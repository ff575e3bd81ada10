//! Finds what kind of value each register holds, forwards.

use super::worklist::Worklist;
use super::{BlockId, FlowError, Graph, Held};
use crate::code::{Instruction, Kind, Op, OperandType, Register};

/// What 64 registers hold, as three bits each, coded so that merging two paths is a bitwise or:
///
/// ```text
///               111 unusable
///           /       |        \
///   011 narrow  101 reference  110 wide
///           \      /           |
///           001 zero           |
///                  \          /
///                000 not reached
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds([u64; 3]);

impl Kinds {
    const NOT_REACHED: Kinds = Kinds([0; 3]);
    pub const UNUSABLE: Kinds = Kinds([u64::MAX; 3]);

    pub fn get(&self, register: Register) -> Option<Held> {
        let [low, middle, high] = self.0.map(|plane| plane >> (register % 64) & 1);
        match high << 2 | middle << 1 | low {
            0b001 => Some(Held::Zero),
            0b011 => Some(Held::Narrow),
            0b101 => Some(Held::Reference),
            0b110 => Some(Held::Wide),
            _ => None,
        }
    }

    fn set(&mut self, register: Register, held: Option<Held>) {
        let code: u64 = match held {
            Some(Held::Zero) => 0b001,
            Some(Held::Narrow) => 0b011,
            Some(Held::Reference) => 0b101,
            Some(Held::Wide) => 0b110,
            None => 0b111,
        };
        for (index, plane) in self.0.iter_mut().enumerate() {
            *plane = *plane & !(1 << (register % 64)) | (code >> index & 1) << (register % 64);
        }
    }

    pub fn references(&self) -> u64 {
        self.0[0] & !self.0[1] & self.0[2]
    }
}

impl From<Kind> for Held {
    fn from(kind: Kind) -> Held {
        match kind {
            Kind::Narrow => Held::Narrow,
            Kind::Wide => Held::Wide,
            Kind::Reference => Held::Reference,
        }
    }
}

/// The kinds of all of a method's registers.
struct RegisterKinds(Vec<Kinds>);

impl RegisterKinds {
    fn on_entry(graph: Graph, arguments: &[Kind]) -> Result<RegisterKinds, FlowError> {
        let mut frame = RegisterKinds(vec![Kinds::UNUSABLE; graph.words()]);
        let mut register = graph.registers;
        for &kind in arguments.iter().rev() {
            register = register.checked_sub(kind.width()).ok_or(FlowError::BadArguments)?;
            frame.set(register, Some(kind.into()));
        }
        Ok(frame)
    }

    fn get(&self, register: Register) -> Option<Held> {
        self.0[usize::from(register / 64)].get(register)
    }

    fn set(&mut self, register: Register, held: Option<Held>) {
        self.0[usize::from(register / 64)].set(register, held);
    }

    fn execute(&mut self, instruction: &Instruction) {
        let Some(kind) = instruction.op.destination().and_then(OperandType::kind) else { return };
        let held = match instruction.op {
            Op::Const if instruction.literal == 0 => Some(Held::Zero),
            Op::Move(_) => self
                .get(instruction.b)
                .filter(|&held| held == kind.into() || held == Held::Zero && kind != Kind::Wide),
            _ => Some(kind.into()),
        };
        let register = instruction.a;
        if register > 0 && self.get(register - 1) == Some(Held::Wide) {
            self.set(register - 1, None);
        }
        self.set(register, held);
        if kind == Kind::Wide {
            self.set(register + 1, None);
        }
    }

    /// Whether this changed `state`.
    fn merge_into(&self, state: &mut [Kinds]) -> bool {
        let mut changed = false;
        for (old, new) in state.iter_mut().zip(&self.0) {
            let merged = Kinds(std::array::from_fn(|plane| old.0[plane] | new.0[plane]));
            changed |= std::mem::replace(old, merged) != merged;
        }
        changed
    }
}

/// Shows `visit` the kinds just before each reachable instruction.
pub(super) fn analyse(
    graph: Graph,
    arguments: &[Kind],
    mut visit: impl FnMut(usize, &[Kinds]),
) -> Result<(), FlowError> {
    let mut at_entry = vec![Kinds::NOT_REACHED; graph.blocks.len() * graph.words()];
    let mut frame = RegisterKinds::on_entry(graph, arguments)?;
    frame.merge_into(&mut at_entry[graph.state_of(BlockId::ENTRY)]);
    let mut work = Worklist::new(graph.blocks.len());
    graph.reachable_blocks().for_each(|block| work.push(block));
    while let Some(id) = work.pop() {
        frame.0.copy_from_slice(&at_entry[graph.state_of(id)]);
        if frame.0.first() == Some(&Kinds::NOT_REACHED) {
            continue;
        }
        let block = &graph.blocks[id.index()];
        let mut flow_to = |targets: &[BlockId], frame: &RegisterKinds| {
            for &target in targets {
                if frame.merge_into(&mut at_entry[graph.state_of(target)]) {
                    work.push(target);
                }
            }
        };
        // A block's last visit is with its final state, so what that one shows is what stays.
        for index in block.instructions.clone() {
            visit(index, &frame.0);
            if index + 1 == block.instructions.end {
                flow_to(&block.handlers, &frame);
            }
            frame.execute(&graph.instructions[index]);
        }
        flow_to(&block.successors, &frame);
    }
    Ok(())
}
