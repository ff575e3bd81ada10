//! Synchronized blocks, as `javac` and D8 make them.

use dalvik_dex::code::Op;
use dalvik_dex::model::{Handler, Operand};

use super::Family;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family { statements: &[locked_block, locked_block], values: &[holds_lock] };

/// Runs `write` for code that holds the lock of `object`.
pub(super) fn synchronized(body: &mut Body, object: Variable, write: impl FnOnce(&mut Body)) {
    let (lock, release, end) = (body.copy(object), body.code.label(), body.code.label());
    body.act(Op::MonitorEnter, &[lock], Operand::None);
    body.code.enter_try(&[Handler { exception: None, target: release }]);
    let outer = (std::mem::take(&mut body.exits), std::mem::replace(&mut body.holds_lock, true));
    body.scope(|body| {
        body.reveal(lock);
        write(body);
    });
    (body.exits, body.holds_lock) = outer;
    body.act(Op::MonitorExit, &[lock], Operand::None);
    body.code.goto(end);
    body.code.place(release);
    let exception = body.compute(Op::MoveException, OBJECT, &[], Operand::None);
    body.act(Op::MonitorExit, &[lock], Operand::None);
    body.code.leave_try(1);
    body.act(Op::Throw, &[exception], Operand::None);
    body.code.place(end);
}

fn locked_block(body: &mut Body) -> Option<()> {
    let node = body.value(NODE);
    synchronized(body, node, |body| body.block());
    Some(())
}

fn holds_lock(body: &mut Body, ty: Type) -> Option<Variable> {
    let node = (ty == INT && body.holds_lock).then(|| body.leaf(NODE))?;
    Some(body.call_static("Ljava/lang/Thread;", "holdsLock", "(Ljava/lang/Object;)Z", &[node]))
}
