//! Synchronized blocks, as `javac` and D8 make them.

use dalvik_dex::code::Op;
use dalvik_dex::model::{Handler, Operand};

use super::Family;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family { statements: &[locked_block, locked_block], values: &[holds_lock] };

/// Runs `write` for code that holds the lock of `object`.
pub(super) fn synchronized(body: &mut Body, object: Variable, write: impl FnOnce(&mut Body)) {
    let lock = body.copy(object);
    body.act(Op::MonitorEnter, &[lock], Operand::None);
    let locked = |body: &mut Body| {
        body.reveal(lock);
        write(body);
    };
    enclose(body, true, locked, |body| body.act(Op::MonitorExit, &[lock], Operand::None));
}

/// `try { write } finally { leave }`
pub(super) fn finally(body: &mut Body, write: impl FnOnce(&mut Body), leave: impl Fn(&mut Body)) {
    enclose(body, false, write, leave);
}

/// With `covers_leaving`, the handler covers both copies of `leave` too.
fn enclose(body: &mut Body, covers_leaving: bool, write: impl FnOnce(&mut Body), leave: impl Fn(&mut Body)) {
    let (handler, end) = (body.code.label(), body.code.label());
    body.code.enter_try(&[Handler { exception: None, target: handler }]);
    let outer = (std::mem::take(&mut body.exits), std::mem::replace(&mut body.is_enclosed, true));
    body.scope(|body| write(body));
    (body.exits, body.is_enclosed) = outer;
    body.code.leave_try((!covers_leaving).into());
    leave(body);
    body.code.goto(end);
    body.code.place(handler);
    let exception = body.compute(Op::MoveException, OBJECT, &[], Operand::None);
    leave(body);
    body.code.leave_try(covers_leaving.into());
    body.act(Op::Throw, &[exception], Operand::None);
    body.code.place(end);
}

fn locked_block(body: &mut Body) -> Option<()> {
    let node = body.value(NODE);
    synchronized(body, node, |body| body.block());
    Some(())
}

fn holds_lock(body: &mut Body, ty: Type) -> Option<Variable> {
    let node = (ty == INT && body.is_enclosed).then(|| body.leaf(NODE))?;
    Some(body.call_static("Ljava/lang/Thread;", "holdsLock", "(Ljava/lang/Object;)Z", &[node]))
}
