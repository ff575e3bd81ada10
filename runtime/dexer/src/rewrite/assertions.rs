//! Removes `assert` statements, and the initializers that exist only for them.

use dalvik_dex::code::{Condition, Kind, Op};
use dalvik_dex::model::{Operand, Value};

use crate::class_file::ClassFile;
use crate::stack_code::{Block, Body, Exit, Insn};

const FLAG: &[u8] = b"$assertionsDisabled";

impl ClassFile {
    /// Makes the class behave as it does when assertions are off, whatever the VM is told.
    pub fn disable_assertions(&mut self) {
        for field in self.class.fields.iter_mut().filter(|field| *field.name == *FLAG) {
            field.initial_value = Some(Value::Boolean(true));
        }
        self.methods.retain_mut(|method| {
            let Some(body) = &mut method.body else { return true };
            body.blocks.iter_mut().for_each(fold);
            !(*method.declaration.name == *b"<clinit>" && does_nothing(body))
        });
    }
}

fn fold(block: &mut Block) {
    let (length, value) = match &block.insns[..] {
        [.., Insn::Op(Op::StaticGet(_), Operand::Field(field))] if *field.name == *FLAG => (1, true),
        [.., Insn::Op(Op::ConstClass, _), Insn::Op(Op::Invoke(_), Operand::Method(method))]
            if *method.name == *b"desiredAssertionStatus" =>
        {
            (2, false)
        }
        _ => (0, false),
    };
    if length > 0
        && let Exit::If { condition, kind: Kind::Narrow, with_zero: true, then, otherwise } = block.exit
        && matches!(condition, Condition::Eq | Condition::Ne)
    {
        block.insns.truncate(block.insns.len() - length);
        block.exit = Exit::Goto(if value == (condition == Condition::Ne) { then } else { otherwise });
    }
    for insn in &mut block.insns {
        if matches!(insn, Insn::Op(Op::StaticPut(_), Operand::Field(field)) if *field.name == *FLAG) {
            *insn = Insn::Pop { words: 1 };
        }
    }
}

fn does_nothing(body: &Body) -> bool {
    body.reverse_postorder().into_iter().map(|id| &body.blocks[id]).all(|block| {
        matches!(block.exit, Exit::Goto(_) | Exit::Return(None))
            && block
                .insns
                .iter()
                .all(|insn| matches!(insn, Insn::Line(_) | Insn::Const(..) | Insn::Pop { .. }))
    })
}
