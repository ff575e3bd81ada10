//! Simplifies control flow.

use dalvik_dex::code::Op;
use dalvik_dex::model::{Code, Item, Label, Operand, SymbolicInstruction, Try};
use rustc_hash::FxHashMap;

use super::Finder;
use super::opportunity::{Body, Opportunity, Program, return_zero};

/// All the code of a method that nothing leads to.
pub(super) const UNREACHABLE_BLOCKS: Finder = Finder { name: "unreachable blocks", find: unreachable_blocks };
/// A branch that is never or always taken, a switch with a case less, and a return in place of a throw.
pub(super) const BRANCHES: Finder = Finder { name: "branches", find: branches };
/// One handler, in all the ranges that it serves.
pub(super) const HANDLERS: Finder = Finder { name: "handlers", find: handlers };

fn unreachable_blocks(program: &Program) -> Vec<Opportunity> {
    program.bodies().map(|body| body.edit_code(remove_unreachable)).collect()
}

/// Removes the instructions and handlers that control cannot reach. It works on the model, which has no type flow.
pub(super) fn remove_unreachable(code: &mut Code) {
    let labels = code.items.iter().enumerate();
    let place: FxHashMap<Label, usize> = labels
        .filter_map(|(at, item)| if let Item::Label(label) = item { Some((*label, at)) } else { None })
        .collect();
    let mut reached = vec![false; code.items.len()];
    let mut pending = vec![0];
    while let Some(at) = pending.pop() {
        if reached.get_mut(at).is_none_or(|is_reached| std::mem::replace(is_reached, true)) {
            continue;
        }
        let Item::Instruction(instruction) = &code.items[at] else {
            pending.push(at + 1);
            continue;
        };
        let covers = |range: &&Try| {
            instruction.op.can_throw() && (place[&range.start]..place[&range.end]).contains(&at)
        };
        let handlers =
            code.tries.iter().filter(covers).flat_map(|range| &range.handlers).map(|handler| handler.target);
        pending.extend(instruction.operand.targets().chain(handlers).map(|label| place[&label]));
        pending.extend(instruction.op.can_continue().then_some(at + 1));
    }
    code.tries.iter_mut().for_each(|range| range.handlers.retain(|handler| reached[place[&handler.target]]));
    let mut reached = reached.into_iter();
    code.items.retain(|item| reached.next() == Some(true) || matches!(item, Item::Label(_)));
}

fn branches(program: &Program) -> Vec<Opportunity> {
    program.at_each_site(|body, site| {
        let instruction = site.instruction;
        let goto = |label| vec![SymbolicInstruction::new(Op::Goto, &[], Operand::Target(label))];
        let mut replacements = Vec::new();
        match (instruction.op, &instruction.operand) {
            (Op::Throw, _) => {
                replacements.push(return_zero(dalvik_dex::descriptor::kind(body.method.proto.return_type())))
            }
            (Op::Return(_) | Op::ReturnVoid | Op::Goto, _) => replacements.push(Vec::new()),
            (_, Operand::Target(label)) => replacements.extend([Vec::new(), goto(*label)]),
            (_, Operand::Switch(cases)) => {
                replacements.push(Vec::new());
                replacements.extend(cases.iter().map(|&(_, label)| goto(label)));
                replacements.extend((0..cases.len()).map(|case| {
                    let operand = Operand::Switch([&cases[..case], &cases[case + 1..]].concat());
                    vec![SymbolicInstruction { operand, ..instruction.clone() }]
                }));
            }
            _ => {}
        }
        replacements.into_iter().map(|new| body.replace(site.items.clone(), new)).collect()
    })
}

fn handlers(program: &Program) -> Vec<Opportunity> {
    let in_body = |body: Body| {
        let mut targets = Vec::from_iter(
            body.code.tries.iter().flat_map(|range| &range.handlers).map(|handler| handler.target),
        );
        targets.sort_unstable();
        targets.dedup();
        let without = |target| {
            body.edit_code(move |code| {
                code.tries
                    .iter_mut()
                    .for_each(|range| range.handlers.retain(|handler| handler.target != target));
            })
        };
        Vec::from_iter(targets.into_iter().map(without))
    };
    program.bodies().flat_map(in_body).collect()
}
