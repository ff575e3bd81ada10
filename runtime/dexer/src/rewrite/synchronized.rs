//! Spells out the locking of a `synchronized` method, as DEX requires.

use dalvik_dex::code::{Kind, Op};
use dalvik_dex::model::{Method, Text};

use crate::stack_code::{Body, Catch, ENTRY, Exit, Insn, THIS, Variable};

pub fn add_monitors(body: &mut Body, method: &Method, class: &Text) {
    let is_static = method.access.is_static();
    let mut prologue: Vec<Insn> = body.insns().find(|insn| insn.is_line()).cloned().into_iter().collect();
    let lock = if is_static || body.insns().any(|insn| matches!(insn, Insn::Store(THIS))) {
        let last_slot = body.insns().filter_map(Insn::variable).map(Variable::slot).max().unwrap_or(0);
        let lock = Variable::new(last_slot + 1, Kind::Reference);
        prologue.push(if is_static { Insn::typed(Op::ConstClass, class.clone()) } else { Insn::Load(THIS) });
        prologue.push(Insn::Store(lock));
        lock
    } else {
        THIS
    };
    prologue.extend([Insn::Load(lock), Insn::plain(Op::MonitorEnter)]);
    body.blocks[ENTRY].insns = prologue;

    let unlock = [Insn::Load(lock), Insn::plain(Op::MonitorExit)];
    let locked = ENTRY + 1..body.blocks.len();
    let rethrow = body.add([&[Insn::plain(Op::MoveException)][..], &unlock].concat(), Exit::Throw);
    for id in locked {
        let handlers = &mut body.blocks[id].handlers;
        if handlers.iter().all(|catch| catch.exception.is_some()) {
            handlers.push(Catch { exception: None, target: rethrow });
        }
        if let exit @ Exit::Return(_) = body.blocks[id].exit.clone() {
            let epilogue = body.add(unlock.to_vec(), exit);
            body.blocks[epilogue].position = body.blocks[id].position;
            body.blocks[id].exit = Exit::Goto(epilogue);
        }
    }
}
