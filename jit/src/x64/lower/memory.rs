//! Loads, stores with their card marks, atomic operations and fences.

use dalvik_abi::Storage;
use dalvik_abi::object::{ARRAY_DATA_OFFSET, CARD_DIRTY, CARD_SHIFT, CARD_TABLE_SIZE, REFERENCE_SHIFT};

use super::integer::alu_for;
use super::{Address, Lowering, Operand, Source};
use crate::ir::{Access, Atomic, Binary, Op, Place, Semantics, Value};
use crate::regalloc::{Constraint, Role};
use crate::x64::asm::{Alu, Assembler, BASE, Cc, Gpr, Mem, RAX, RSP, Shift, SseOp, Width};
use crate::x64::emit::Emitter;

impl Lowering<'_> {
    pub(super) fn load(&mut self, value: Value) {
        let storage = if let Op::Load(access) = self.graph.op(value) { access.storage } else { Storage::Int };
        let address = self.address_of(value);
        self.load_from(value, storage, address);
    }

    pub(super) fn load_from(&mut self, value: Value, storage: Storage, address: Address) {
        let result = self.result(value);
        if storage.is_floating() {
            self.emit(move |e| e.asm.mov_float(storage.into(), e.xmm(result), e.mem(address)));
        } else {
            self.emit(move |e| e.asm.extend(storage, e.gpr(result), e.mem(address)));
        }
    }

    pub(super) fn current_thread(&mut self, value: Value) {
        let result = self.result(value);
        self.emit(move |e| {
            e.asm.mov(Width::Dword, e.gpr(result), Mem::thread(dalvik_abi::thread::offsets::OBJECT))
        });
    }

    pub(super) fn store(&mut self, store: Value, access: Access) {
        let stored = self.graph.input(store, access.place.address_inputs());
        let width = Width::from(access.storage);
        if self.needs_card_mark(store, access, stored) {
            self.store_reference(store, access, stored);
        } else if let Some((op, operand)) = self.as_update(store, access, stored) {
            let (operand, address) = (self.register_or_immediate(operand), self.address_of(store));
            self.emit(move |e| e.asm.alu(op, width, e.mem(address), e.rmi(operand)));
        } else {
            let (source, address) = (self.register_or_immediate(stored), self.address_of(store));
            let is_floating = self.graph.ty(stored).is_floating();
            self.emit(move |e| write_store(e, is_floating, width, e.mem(address), source));
        }
        if access.semantics == Semantics::Volatile {
            self.emit(move |e| drain_stores(lock_for(e, access.place)));
        }
    }

    /// Matches `x = x op y`, and gives the operation and `y`.
    fn as_update(&mut self, store: Value, access: Access, stored: Value) -> Option<(Alu, Value)> {
        let graph = self.graph;
        let Op::Binary(op) = graph.op(stored) else { return None };
        let alu = alu_for(op)
            .filter(|_| self.is_deferred(stored) && self.usage.sole_user(stored) == Some(store))?;
        let reads_target = |load: Value| {
            let mut addresses = graph.inputs(load).iter().zip(graph.inputs(store));
            graph.op(load) == Op::Load(access)
                && self.is_deferred(load)
                && addresses.all(|(&read, &written)| graph.origin(read) == graph.origin(written))
        };
        let (load, operand) = match graph.operands(stored) {
            [x, y] if reads_target(x) => (x, y),
            [x, y] if reads_target(y) && op != Binary::Sub => (y, x),
            _ => return None,
        };
        self.absorb(stored);
        self.absorb(load);
        Some((alu, operand))
    }

    fn needs_card_mark(&self, instruction: Value, access: Access, stored: Value) -> bool {
        let object = self.graph.origin(self.graph.input(instruction, 0));
        access.storage == Storage::Reference
            && !matches!(access.place, Place::Absolute | Place::Metadata { .. })
            && !self.graph.is_null(stored)
            && self.known.newest != Some(object)
    }

    fn store_reference(&mut self, store: Value, access: Access, stored: Value) {
        let (reference, card) = (self.register(stored), self.temporary());
        if access.place == Place::Element
            && let (Some(index), skipped) = self.split_index(self.graph.input(store, 1))
        {
            // One sum, in units of 4 bytes, gives both the slot and its card.
            let (array, index) = (self.register(self.graph.input(store, 0)), self.register(index));
            let first = ARRAY_DATA_OFFSET as i32 / 4 + skipped;
            return self.emit(move |e| {
                let slot = e.gpr(card);
                e.asm.lea(
                    Width::Qword,
                    slot,
                    Mem::indexed(e.gpr(index), e.gpr(array), REFERENCE_SHIFT as u8 - 2, first),
                );
                e.asm.store(Width::Dword, Mem::indexed(BASE, slot, 2, 0), e.gpr(reference));
                dirty_card(e, slot, 2);
            });
        }
        let address = self.address_of(store);
        self.emit(move |e| {
            e.asm.store(Width::Dword, e.mem(address), e.gpr(reference));
            mark_card_of(e, address, card);
        });
    }

    pub(super) fn atomic(&mut self, value: Value, atomic: Atomic, access: Access) {
        let (storage, width) = (access.storage, Width::from(access.storage));
        assert!(!storage.is_floating(), "atomic operations work on the bits of floating-point numbers");
        let operands = &self.graph.inputs(value)[access.place.address_inputs()..];
        let new = operands[operands.len() - 1];
        let card = self.needs_card_mark(value, access, new).then(|| self.temporary());
        let address = self.address_of(value);
        // The card is marked after the result is written, so the address must last.
        for operand in address.base.into_iter().chain(address.index.map(|index| index.0)) {
            self.draft.operands[operand.0 as usize].1 = Role::LateUse;
        }
        let (new, old) = match atomic {
            Atomic::Exchange | Atomic::Add => (self.overwrite(new, value), None),
            Atomic::CompareAndSet | Atomic::CompareAndExchange => {
                self.fixed(operands[0], RAX);
                (self.register(new), Some(self.constrain(value, Role::Def, Constraint::Fixed(RAX.into()))))
            }
        };
        self.emit(move |e| {
            let (memory, result) = (e.mem(address), e.gpr(old.unwrap_or(new)));
            let new = e.gpr(new);
            match atomic {
                Atomic::Exchange => e.asm.xchg(width, memory, new),
                Atomic::Add => lock_for(e, access.place).xadd(width, memory, new),
                Atomic::CompareAndSet | Atomic::CompareAndExchange => {
                    lock_for(e, access.place).cmpxchg(width, memory, new)
                }
            }
            if atomic == Atomic::CompareAndSet {
                e.asm.set(Cc::EQUAL, result);
                e.asm.extend(Storage::Boolean, result, result);
            } else if width < Width::Dword {
                e.asm.extend(storage, result, result);
            }
            card.into_iter().for_each(|card| mark_card_of(e, address, card));
        });
    }

    pub(super) fn fence(&mut self, is_full: bool) {
        if is_full {
            self.emit(|e| drain_stores(e.asm.lock()));
        } else {
            self.emit_nothing();
        }
    }
}

/// What lies outside the heap may be shared with another process.
fn lock_for<'e>(e: &'e mut Emitter, place: Place) -> &'e mut Assembler {
    if place == Place::Absolute { e.asm.lock() } else { e.asm.lock_unless_alone() }
}

/// A locked instruction is quicker than `mfence`. Nothing else is waiting on this address.
fn drain_stores(locked: &mut Assembler) {
    locked.alu(Alu::Add, Width::Dword, Mem::at(RSP, -64), 0);
}

pub(super) fn write_store(e: &mut Emitter, is_floating: bool, width: Width, to: Mem, source: Source) {
    match source {
        Source::Operand(number) if is_floating => {
            e.asm.sse2(SseOp::MOVSS_STORE.precision(width), e.xmm(number), to)
        }
        _ => e.asm.store(width, to, e.rmi(source)),
    }
}

fn mark_card_of(e: &mut Emitter, slot: Address, card: Operand) {
    let card = e.gpr(card);
    if let Address { base: None, index: Some((object, _)), offset } = slot {
        e.asm.lea(Width::Qword, card, Mem::at(e.gpr(object), offset >> REFERENCE_SHIFT));
        dirty_card(e, card, REFERENCE_SHIFT);
    } else {
        e.asm.lea(Width::Qword, card, e.mem(slot));
        e.asm.alu(Alu::Sub, Width::Qword, card, BASE);
        dirty_card(e, card, 0);
    }
}

/// `slot` is a distance from the base, in units of `1 << unit_shift` bytes. It is destroyed.
///
/// A dirty card is not written again, or threads whose objects are near each other would fight for its cache line.
fn dirty_card(e: &mut Emitter, slot: Gpr, unit_shift: u32) {
    e.asm.shift(Shift::LogicalRight, Width::Qword, slot, (CARD_SHIFT - unit_shift) as u8);
    let (card, dirty) = (Mem::metadata(slot, -(CARD_TABLE_SIZE as i32)), i32::from(CARD_DIRTY));
    e.asm.cmp(Width::Byte, card, dirty);
    e.detour_if(Cc::NOT_EQUAL, move |e| e.asm.store(Width::Byte, card, dirty));
}
