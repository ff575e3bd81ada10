//! Loads, stores and atomics. All of an access is checked before any of it is done.

use std::sync::atomic::{Ordering, fence};

use super::data::operand;
use super::simd::{lane, set_lane, spread};
use crate::insn::{
    Address, Atomic, AtomicOp, Extend, Indexing, Layout, Structure, Transfer, TransferKind, ones, width_mask,
};
use crate::registers::Reg;
use crate::{Access, Fault, Memory, Registers};

/// What an exclusive load saw. The store that follows succeeds if the same value is still there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Monitor {
    pub address: u64,
    /// 0 if there has been no such load since the last store.
    pub bytes: u64,
    /// Only its low `bytes` count.
    pub value: u128,
}

/// The address to reach, and what the base is to be afterwards.
#[inline(always)]
fn resolve(regs: &Registers, address: &Address) -> (u64, Option<u64>) {
    let base = regs.get(address.base);
    let sum = base.wrapping_add(operand(regs, address.offset, true));
    match address.indexing {
        Indexing::Offset => (sum, None),
        Indexing::Before => (sum, Some(sum)),
        Indexing::After => (base, Some(sum)),
    }
}

#[inline]
pub fn transfer(regs: &mut Registers, memory: &Memory, transfer: &Transfer) -> Result<(), Fault> {
    let (address, new_base) = resolve(regs, &transfer.address);
    let span = memory.span(address, transfer.bytes(), Access::of(transfer.is_load()))?;
    for (index, &number) in transfer.registers().iter().enumerate() {
        let (part, reg) = (span.element(index, transfer.size), Reg(number));
        match transfer.kind {
            TransferKind::Load => regs.set(reg, part.load() as u64),
            TransferKind::LoadSigned { wide } => {
                let extend = Extend { signed: true, size: transfer.size };
                regs.set(reg, extend.apply(part.load() as u64) & width_mask(wide));
            }
            TransferKind::LoadVector => regs.v[usize::from(number)] = part.load(),
            TransferKind::Store => part.store(regs.get(reg).into()),
            TransferKind::StoreRelease => {
                part.store(regs.get(reg).into());
                fence(Ordering::SeqCst);
            }
            TransferKind::StoreVector => part.store(regs.v[usize::from(number)]),
        }
    }
    if let Some(value) = new_base {
        regs.set(transfer.address.base, value);
    }
    Ok(())
}

pub fn structure(regs: &mut Registers, memory: &Memory, structure: &Structure) -> Result<(), Fault> {
    let Structure { load, size, count, layout, .. } = *structure;
    let (address, new_base) = resolve(regs, &structure.address);
    let span = memory.span(address, structure.bytes(), Access::of(load))?;
    for member in 0..count {
        let vector = &mut regs.v[usize::from(structure.register(member))];
        let lanes = match layout {
            Layout::Lane(index) => index..index + 1,
            Layout::Interleaved { lanes } => 0..lanes,
            Layout::Replicated { lanes } => {
                *vector = spread(span.element(member.into(), size).load() as u64, size, lanes);
                continue;
            }
        };
        if load && matches!(layout, Layout::Interleaved { .. }) {
            *vector = 0;
        }
        for (nth, index) in lanes.enumerate() {
            let part = span.element(nth * usize::from(count) + usize::from(member), size);
            if load {
                set_lane(vector, size, index, part.load() as u64);
            } else {
                part.store(lane(*vector, size, index).into());
            }
        }
    }
    if let Some(value) = new_base {
        regs.set(structure.address.base, value);
    }
    Ok(())
}

pub fn atomic(regs: &mut Registers, memory: &Memory, atomic: &Atomic) -> Result<(), Fault> {
    let Atomic { op, size, pair, .. } = *atomic;
    let (address, bytes, bits) = (regs.get(atomic.n), 1 << (size + u8::from(pair)), 8 << size);
    let span = memory.aligned_span(address, bytes, Access::of(matches!(op, AtomicOp::LoadExclusive)))?;
    let join = |sources: [Reg; 2]| {
        let [low, high] = sources.map(|reg| u128::from(regs.get(reg) & ones(bits)));
        if pair { high << bits | low } else { low }
    };
    let value = join(atomic.operand);
    let rank = |signed, value: u128| {
        let extended = Extend { signed, size }.apply(value as u64);
        if signed { i128::from(extended as i64) } else { extended.into() }
    };
    let old = match op {
        AtomicOp::LoadExclusive => {
            let value = span.load();
            regs.monitor = Monitor { address, bytes, value };
            value
        }
        AtomicOp::StoreExclusive { status } => {
            let seen = std::mem::take(&mut regs.monitor);
            let expected = seen.value & u128::MAX >> (128 - 8 * bytes);
            let stored = (seen.address, seen.bytes) == (address, bytes)
                && span.compare_exchange(expected, value) == expected;
            regs.set(status, (!stored).into());
            return Ok(());
        }
        AtomicOp::CompareAndSwap { expected } => span.compare_exchange(join(expected), value),
        AtomicOp::Swap => span.update(|_| value),
        AtomicOp::Add => span.update(|old| old + value),
        AtomicOp::Clear => span.update(|old| old & !value),
        AtomicOp::Xor => span.update(|old| old ^ value),
        AtomicOp::Set => span.update(|old| old | value),
        AtomicOp::Max { signed } => {
            span.update(|old| std::cmp::max_by_key(old, value, |&it| rank(signed, it)))
        }
        AtomicOp::Min { signed } => {
            span.update(|old| std::cmp::min_by_key(old, value, |&it| rank(signed, it)))
        }
    };
    regs.set(atomic.old[0], old as u64 & ones(bits));
    if pair {
        regs.set(atomic.old[1], (old >> bits) as u64);
    }
    Ok(())
}
