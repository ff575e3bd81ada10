//! What code does to the heap, the cards and the thread.

use dalvik_abi::object::lock_word::LOCKED;

use super::machine::{Machine, MappedCode};
use super::settings;
use crate::ir::Constant::{self, Int, Long};
use crate::ir::{Type, text};

/// Runs `check` on a new machine for each setting. A reference is passed as an `int`.
fn with_code(text: &str, check: impl Fn(&mut Machine, &MappedCode)) {
    for options in settings() {
        check(&mut Machine::new(), &MappedCode::of(&text::parse(text).unwrap(), &options));
    }
}

fn word(machine: &mut Machine, offset: usize) -> u32 {
    u32::from_le_bytes(machine.heap()[offset..][..4].try_into().unwrap())
}

fn dirty_cards(machine: &Machine) -> Vec<usize> {
    (0..machine.cards().len()).filter(|&card| machine.cards()[card] != 0).collect()
}

#[test]
fn a_reference_store_marks_the_card_of_its_slot() {
    let text = "
        b0(v0: ref, v1: int, v2: long):
          store ref c64+12 v0, v0
          store ref element v0, v1, v0
          store ref raw v0, v2, v0
          store ref c64+4000 v0, null
          return";
    with_code(text, |machine, code| {
        machine.call(code, &[Int(127), Int(250), Long(3080)], Type::Void);
        assert_eq!([1028, 2032, 4096].map(|offset| word(machine, offset)), [127; 3]);
        assert_eq!(dirty_cards(machine), [2, 3, 8]);
    });
}

#[test]
fn new_objects_follow_one_another_and_the_newest_needs_no_card_mark() {
    let text = "
        b0(v0: int):
          v1 = new_array c72 char v0 [pc 0]
          v2 = new c64 size24 [pc 1: v1]
          store ref c64+8 v2, v1
          return v0";
    with_code(text, |machine, code| {
        machine.thread.allocation.top.set(100);
        machine.thread.allocation.end.set(107);
        machine.call(code, &[Int(5)], Type::Void);
        assert_eq!([800, 808, 832, 840].map(|offset| word(machine, offset)), [72, 5, 64, 100]);
        assert_eq!((machine.thread.allocation.top.get(), dirty_cards(machine)), (107, vec![]));
    });
}

#[test]
fn a_lock_that_is_entered_twice_is_held_until_it_is_left_twice() {
    let text = "
        b0(v0: ref):
          monitor_enter v0 [pc 0: v0]
          monitor_enter v0 [pc 1: v0]
          monitor_exit v0 [pc 2: v0]
          v1 = load int c64+4 v0
          monitor_exit v0 [pc 3: v0]
          return v1";
    with_code(text, |machine, code| {
        let mut locks = [0u64; 3];
        let entries = locks[1..].as_mut_ptr_range();
        let bottom = entries.start as usize;
        machine.thread.lock_top.set(bottom);
        machine.thread.lock_end.set(entries.end as usize);
        assert_eq!(machine.call(code, &[Int(100)], Type::Int), Int(LOCKED as i32));
        assert_eq!((word(machine, 804), machine.thread.lock_top.get()), (0, bottom));
    });
}

#[test]
fn atomic_operations_give_the_old_value_extended() {
    let text = "
        b0(v0: ref):
          v1 = exchange volatile byte c64+8 v0, -3
          v2 = fetch_add volatile byte c64+8 v0, 1
          v3 = compare_and_set volatile byte c64+8 v0, 9, 9
          v4 = compare_and_set volatile byte c64+8 v0, -2, -7
          v5 = compare_and_exchange volatile byte c64+8 v0, 0, 0
          store int c64+12 v0, v1
          store int c64+16 v0, v2
          store int c64+20 v0, v3
          store int c64+24 v0, v4
          store int c64+28 v0, v5
          return";
    with_code(text, |machine, code| {
        machine.call(code, &[Int(100)], Type::Void);
        assert_eq!([812, 816, 820, 824, 828].map(|offset| word(machine, offset) as i32), [0, -3, 0, 1, -7]);
    });
}

#[test]
fn a_load_does_not_move_below_a_store_that_may_change_it() {
    let text = "
        b0(v0: ref, v1: ref, v2: int):
          v3 = load int c64+8 v0
          store int c64+8 v1, 50
          v4 = add v2, v3
          return v4";
    with_code(text, |machine, code| {
        assert_eq!(machine.call(code, &[Int(100), Int(100), Int(1)], Type::Int), Int(1));
    });
}

#[test]
fn the_first_eight_receiver_classes_claim_the_rows_of_a_profile() {
    with_code("b0(v0: ref):\nprofile_receiver @256 v0\nreturn", |machine, code| {
        for class in [8, 16, 8, 24, 16, 8, 32, 40, 48, 56, 64, 72, 64, 80] {
            machine.heap()[800] = class;
            for receiver in [Int(100), Constant::Null] {
                machine.call(code, &[receiver], Type::Void);
            }
        }
        assert_eq!([256, 260, 264, 268, 312, 316, 320].map(|at| word(machine, at)), [8, 3, 16, 2, 64, 2, 2]);
    });
}
