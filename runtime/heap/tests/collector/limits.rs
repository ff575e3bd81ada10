//! Behaviour at the heap's limit.

use dalvik_abi::thread::AllocationBuffer;
use dalvik_heap::{Heap, HeapConfig, HeapError, LARGEST_HEAP, Request};

use crate::world::{LEFT, MIB, RIGHT, World};

/// Keeps a list of arrays until memory runs out, and returns the bytes that it holds.
fn fill(world: &mut World, length: u32) -> usize {
    world.roots.strong = vec![0, 0];
    let mut held = 0;
    while let Some(array) = world.array(world.bytes, length) {
        world.roots.strong[1] = array;
        let Some(link) = world.allocate(world.node, 24, false) else { break };
        world.set(link, LEFT, world.roots.strong[0]);
        world.set(link, RIGHT, world.roots.strong[1]);
        world.roots.strong[0] = link;
        held += 40 + length as usize;
    }
    held
}

#[test]
fn nearly_all_of_a_heap_is_usable_again_and_again() {
    let mut world = World::new(32 * MIB, false);
    for length in [200, 100_000, 30_000, 200] {
        let held = fill(&mut world, length);
        assert!((31 * MIB..=32 * MIB).contains(&held), "held {held} bytes in arrays of {length}");
    }
    world.roots.strong.clear();
    assert!(world.array(world.bytes, 32 * MIB as u32 - 4096).is_some());
    assert!(world.heap.statistics().collections < 200);
}

#[test]
fn an_object_beyond_the_limit_is_refused_and_does_no_harm() {
    let mut world = World::new(8 * MIB, false);
    for size in [8 * MIB + 8, 1 << 34, usize::MAX] {
        assert_eq!(world.allocate(world.bytes, size, false), None);
        assert_eq!(world.allocate(world.bytes, size, true), None);
    }
    assert!(world.allocate_in(&world.buffer, 24).is_some());
}

#[test]
fn the_reserve_has_room_for_an_error_but_is_not_endless() {
    let mut world = World::new(4 * MIB, false);
    fill(&mut world, 8);
    assert_eq!(world.allocate_in(&world.buffer, 60_000), None);
    let granted = (0..100).take_while(|_| {
        world.heap.open_reserve();
        world.allocate_in(&world.buffer, 20_000).is_some()
    });
    assert!((5..20).contains(&granted.count()));
}

#[test]
fn large_objects_still_fit_when_their_space_is_all_holes() {
    let mut world = World::new(64 * MIB, false);
    let mut placed_in_old_space = false;
    // The holes that each round leaves are too small for the next.
    for (length, kept_one_in) in [(66_000, 16), (1_100_000, 8), (9_000_000, 1)] {
        let kept = world.roots.strong.len();
        while let Some(array) = world.array(world.bytes, length) {
            placed_in_old_space |= !world.heap.is_young(array);
            world.root(array);
        }
        assert!(world.heap.statistics().used + length as usize > 64 * MIB - 4096);
        let round = world.roots.strong.split_off(kept);
        world.roots.strong.extend(round.into_iter().step_by(kept_one_in));
    }
    assert!(placed_in_old_space);
    world.verify().unwrap();
}

#[test]
fn a_thousand_idle_buffers_take_little() {
    let mut world = World::new(32 * MIB, false);
    let buffers: Vec<AllocationBuffer> = (0..1000).map(|_| AllocationBuffer::default()).collect();
    assert!(buffers.iter().all(|buffer| world.allocate_in(buffer, 24).is_some()));
    assert!(world.heap.statistics().used < MIB / 2);
    buffers.iter().for_each(|buffer| world.heap.retire(buffer));
    assert_eq!(world.collect(Request::Explicit).used_before, 24_000);
}

#[test]
fn sizes_out_of_range_are_errors() {
    let new = |max_size| Heap::new(HeapConfig::new(max_size));
    assert!(matches!(new(1000), Err(HeapError::TooSmall(1000))));
    assert!(matches!(new(LARGEST_HEAP + 1), Err(HeapError::TooLarge(_))));
    assert!(new(LARGEST_HEAP).unwrap().allocate_old(8).is_some());
}
