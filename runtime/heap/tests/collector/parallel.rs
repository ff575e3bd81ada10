//! When threads share a collection, and what they race for.

use std::num::NonZeroUsize;

use dalvik_abi::class::{REFERENT_OFFSET, Shape};
use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_heap::{HeapConfig, Request};

use crate::world::{MIB, VALUE, World};

fn world_of(threads: usize) -> World {
    World::with(HeapConfig { threads: NonZeroUsize::new(threads), ..HeapConfig::new(256 * MIB) })
}

fn element(index: u32) -> u32 {
    ARRAY_DATA_OFFSET + 4 * index
}

/// Roots `count` arrays, which all hold the same `length` objects.
fn share_objects(world: &mut World, count: usize, length: u32, make: impl Fn(&mut World, u32) -> u32) {
    for _ in 0..count {
        let array = world.array(world.objects, length).unwrap();
        world.root(array);
    }
    for index in 0..length {
        let object = make(world, index);
        world.roots.strong.iter().for_each(|&array| world.link(array, element(index), object));
    }
}

#[test]
fn only_a_long_collection_with_threads_to_spare_is_shared() {
    for (threads, length, is_shared) in [(4, 1000, false), (1, 130_000, false), (4, 130_000, true)] {
        let mut world = world_of(threads);
        share_objects(&mut world, 4, length, World::new_node);
        world.minor();
        assert_eq!(world.heap.statistics().parallel_collections > 0, is_shared);
    }
}

#[test]
fn an_object_that_several_threads_reach_is_copied_once() {
    let mut world = world_of(4);
    world.heap.force_parallel(true);
    for _ in 0..20 {
        world.roots.strong.clear();
        share_objects(&mut world, 8, 3000, World::new_node);
        for request in [Request::Allocation { needed: 0 }, Request::Explicit] {
            world.collect(request);
            assert_eq!(world.verify(), Ok(8 + 3000));
            let value = |index| world.get(world.get(world.roots.strong[7], element(index)), VALUE);
            assert!((0..3000).all(|index| value(index) == index));
        }
    }
}

#[test]
fn a_reference_that_several_threads_reach_is_enqueued_once() {
    let mut world = world_of(4);
    let weak = world.class(Shape::WeakReference, 24, &[12, 16, 20]);
    world.heap.force_parallel(true);
    for request in [Request::Allocation { needed: 0 }, Request::Explicit].repeat(10) {
        (world.roots.strong, world.roots.pending) = Default::default();
        share_objects(&mut world, 8, 3000, |world, index| {
            let (referent, reference) = (world.new_node(index), world.instance(weak));
            world.set(reference, REFERENT_OFFSET, referent);
            reference
        });
        assert_eq!(world.collect(request).pending.len(), 3000);
    }
}
