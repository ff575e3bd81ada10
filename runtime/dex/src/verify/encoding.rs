//! The rules that hold for every instruction, even one that is never reached. Type flow has already checked
//! opcodes, register numbers and branch targets.

use super::error::{Fault, Rule, require};
use crate::DexFile;
use crate::code::{Bytecode, IndexKind, Instruction, InvokeKind, Op, Opcode, Pc};
use crate::flow::TypeFlow;
use crate::read::{Table, TryItem};

pub(super) fn check(dex: &DexFile, code: Bytecode, flow: &TypeFlow, tries: &[TryItem]) -> Result<(), Fault> {
    let instructions = flow.instructions();
    for instruction in instructions {
        check_one(dex, code, instruction).map_err(|rule| rule.at(instruction.pc))?;
    }
    let is_inside_instruction = |pc: Pc| {
        let before = &instructions[..instructions.partition_point(|each| each.pc < pc)];
        before.last().is_some_and(|last| last.next_pc() > pc)
    };
    match tries.iter().find(|item| is_inside_instruction(item.range.start)) {
        Some(item) => Err(Rule::BadTryStart.at(item.range.start)),
        None => Ok(()),
    }
}

fn check_one(dex: &DexFile, code: Bytecode, instruction: &Instruction) -> Result<(), Rule> {
    if let Some(kind) = instruction.op.index_kind() {
        dex.check_index(table(kind), instruction.index)?;
    }
    let is_aligned = || require(instruction.target.is_multiple_of(2), Rule::MisalignedPayload);
    match instruction.op {
        Op::Invoke(InvokeKind::Polymorphic) => {
            dex.check_index(Table::Protos, instruction.proto.into())?;
        }
        Op::Goto | Op::If(_) | Op::IfZero(_) => {
            require(
                instruction.target != instruction.pc || instruction.opcode == Opcode::Goto32,
                Rule::BranchToItself,
            )?;
        }
        Op::Switch => {
            is_aligned()?;
            let keys = code.switch_table(instruction)?.cases().map(|(key, _)| key);
            require(keys.is_sorted_by(|first, second| first < second), Rule::UnsortedKeys)?;
        }
        Op::FillArrayData => is_aligned()?,
        _ => {}
    }
    Ok(())
}

fn table(kind: IndexKind) -> Table {
    match kind {
        IndexKind::String => Table::Strings,
        IndexKind::Type => Table::Types,
        IndexKind::Field => Table::Fields,
        IndexKind::Method => Table::Methods,
        IndexKind::Proto => Table::Protos,
        IndexKind::CallSite => Table::CallSites,
        IndexKind::MethodHandle => Table::MethodHandles,
    }
}
