//! The write barrier, as Rust runs it. Compiled code does the same in line.
//!
//! After a reference is stored in a slot, the slot's card is made dirty, with no safepoint in between. Storing null
//! needs no mark, nor does a store into an object that was bump-allocated since the last safepoint. (An object from
//! the slow path of an allocation counts too: the runtime marks its cards.)

#![allow(unsafe_code)]

use crate::object::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE_SIZE};

/// For `count` references that have been stored from `first` on.
///
/// # Safety
/// The slots are in an object of the heap at `base`.
#[inline(always)]
pub unsafe fn after_storing(base: *mut u8, first: *const u32, count: usize) {
    let card_of = |index| (first.wrapping_add(index).addr() - base.addr()) >> CARD_SHIFT;
    let Some(last) = count.checked_sub(1) else { return };
    for card in card_of(0)..card_of(last) + 1 {
        // SAFETY: each slot of the heap has a card below the base.
        unsafe {
            let card = base.sub(CARD_TABLE_SIZE).add(card);
            // Other threads may be reading this cache line, so a dirty card is left alone.
            if card.read_volatile() != CARD_DIRTY {
                card.write_volatile(CARD_DIRTY);
            }
        }
    }
}
