//! `<setjmp.h>`, and `backtrace`.

use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::imports::Table;
use crate::kernel::signals;

/// Offsets in a `jmp_buf`. The first word is [`MARK`], and in its lowest bit whether there is a mask.
const MASK: u64 = 8;
const SP: u64 = 16;
const GENERAL: u64 = 24;
const VECTORS: u64 = GENERAL + 8 * 12;
const MARK: u64 = 0x6a6d_705f_6275_6600;

pub fn register(t: &mut Table) {
    t.add("sigsetjmp", sigsetjmp);
    t.add("setjmp", |g: &mut Guest, buffer: u64| sigsetjmp(g, buffer, 1));
    t.add("_setjmp", |g: &mut Guest, buffer: u64| sigsetjmp(g, buffer, 0));
    t.add("longjmp _longjmp siglongjmp", longjmp);
    t.add("backtrace", |g: &mut Guest, out: u64, room: i32| {
        let callers: Vec<_> =
            g.thread.return_addresses().into_iter().skip(1).take(room.max(0) as usize).collect();
        g.at(out).set_all(0, &callers)?;
        Ok(callers.len() as i32)
    });
}

fn sigsetjmp(g: &mut Guest, buffer: u64, saves_mask: i32) -> Outcome {
    let (buffer, regs) = (g.at(buffer), g.regs());
    buffer.set_all(0, &[MARK | u64::from(saves_mask != 0), g.thread.shared.signals.blocked(), regs.sp()])?;
    buffer.set_all(GENERAL, &std::array::from_fn::<_, 12, _>(|n| regs.x(19 + n)))?;
    Ok(buffer.set_all(VECTORS, &std::array::from_fn::<_, 8, _>(|n| regs.v[8 + n] as u64))?)
}

fn longjmp(g: &mut Guest, buffer: u64, value: i32) -> Outcome {
    let (buffer, mut regs) = (g.at(buffer), g.regs());
    let mark: u64 = buffer.get(0)?;
    if mark & !1 != MARK {
        return Err(Trap::Abort("longjmp was given a buffer that setjmp has not filled".into()));
    }
    for n in 0..8 {
        regs.v[8 + n] = buffer.get::<u64>(VECTORS + 8 * n as u64)?.into();
    }
    for n in 0..12 {
        regs.set_x(19 + n, buffer.get(GENERAL + 8 * n as u64)?);
    }
    if mark & 1 != 0 {
        signals::restore_mask(g, buffer.get(MASK)?);
    }
    regs.set_sp(buffer.get(SP)?);
    regs.set_x(0, if value == 0 { 1 } else { value as u64 });
    regs.return_to_caller();
    Err(Trap::Jumped)
}
