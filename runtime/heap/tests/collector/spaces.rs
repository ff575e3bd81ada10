//! What each space promises.

use dalvik_abi::thread::AllocationBuffer;
use dalvik_heap::{Corruption, Request};

use crate::world::{LEFT, MIB, VALUE, World};

fn resident_bytes(world: &World, first: u32, bytes: usize) -> usize {
    let start = world.heap.base().wrapping_add(8 * first as usize / 4096 * 4096);
    let mut pages = vec![0u8; bytes / 4096];
    // SAFETY: `pages` has a byte for each page, and the call only reports.
    assert_eq!(unsafe { libc::mincore(start.cast(), bytes, pages.as_mut_ptr()) }, 0);
    4096 * pages.iter().filter(|&&page| page & 1 != 0).count()
}

fn build_list(world: &mut World, length: u32) -> usize {
    let head = world.root(0);
    for value in 0..length {
        let node = world.new_node(value);
        world.set(node, LEFT, world.roots.strong[head]);
        world.roots.strong[head] = node;
    }
    head
}

#[test]
fn freed_metadata_is_reused_and_zero() {
    let world = World::new(MIB, false);
    let [first, second] = [100, 4].map(|bytes| world.heap.allocate_metadata(bytes).unwrap());
    assert_eq!((first % 8, second), (0, first + 104));
    world.set(0, first + 96, 7);
    // SAFETY: it was allocated just now.
    unsafe { world.heap.free_metadata(first, 100) };
    assert_eq!(world.heap.allocate_metadata(100), Some(first));
    assert_eq!(world.get(0, first + 96), 0);
    assert_eq!(world.heap.allocate_metadata(dalvik_abi::METADATA_SIZE), None);
}

#[test]
fn threads_get_disjoint_memory_and_every_byte_is_counted() {
    let heap = &World::new(64 * MIB, false).heap;
    let allocate = || {
        let buffer = AllocationBuffer::default();
        let sizes = (0..4000).map(|index| if index % 500 == 0 { 20_000 } else { 8 + index % 13 * 8 });
        let objects: Vec<_> =
            // SAFETY: the buffer is this thread's, and nothing collects.
sizes.map(|size| (8 * unsafe { heap.allocate(&buffer, size) }.unwrap() as usize, size)).collect();
        heap.retire(&buffer);
        objects
    };
    let mut objects: Vec<_> = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(allocate))
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    objects.sort_unstable();
    assert!(objects.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0));
    assert_eq!(heap.statistics().allocated_bytes, objects.iter().map(|&(_, size)| size as u64).sum());
}

#[test]
fn a_large_array_never_moves_and_dies_in_a_minor_collection() {
    let mut world = World::new(64 * MIB, false);
    let array = world.array(world.bytes, 200_000).unwrap();
    world.set(array, 199_000, 7);
    let root = world.root(array);
    world.minor();
    assert_eq!(world.roots.strong[root], array);
    world.roots.strong.clear();
    assert_eq!(world.minor().used_after, 0);
    assert_eq!(world.array(world.bytes, 200_000), Some(array));
    assert_eq!(world.get(array, 199_000), 0);
}

#[test]
fn a_long_list_survives_and_its_memory_goes_back_once_it_dies() {
    let mut world = World::new(512 * MIB, false);
    let head = build_list(&mut world, 4_000_000);
    assert_eq!(world.collect(Request::Explicit).used_after, 96_000_000);
    let (mut node, mut lowest) = (world.roots.strong[head], u32::MAX);
    for value in (0..4_000_000).rev() {
        assert_eq!(world.get(node, VALUE), value);
        (lowest, node) = (lowest.min(node), world.get(node, LEFT));
    }
    let beyond_any_spare = lowest + (80 * MIB / 8) as u32;
    assert_eq!(resident_bytes(&world, beyond_any_spare, 8 * MIB), 8 * MIB);
    world.roots.strong.clear();
    world.collect(Request::Explicit);
    assert_eq!(resident_bytes(&world, beyond_any_spare, 8 * MIB), 0);
}

#[test]
fn a_heap_that_is_half_alive_stays_resident_within_its_limit() {
    let (limit, mut world) = (256 * MIB, World::new(256 * MIB, false));
    let (first, mut most) = (world.allocate(world.node, 24, true).unwrap(), 0);
    world.roots.strong = vec![0; 128];
    // Small objects give way to large ones, and then come back.
    for turn in 0..1200 {
        let (length, count) = if turn / 400 == 1 { (MIB as u32, 1) } else { (32 << 10, 32) };
        world.roots.strong[turn % 128] = world.array(world.objects, count).unwrap();
        for index in 0..count {
            let array = world.array(world.bytes, length).unwrap();
            (16..length).step_by(4096).for_each(|offset| world.set(array, offset, 1));
            world.link(world.roots.strong[turn % 128], 16 + 4 * index, array);
        }
        if turn % 8 == 0 {
            most = most.max(resident_bytes(&world, first, 3 * limit + limit / 5 * 3));
        }
    }
    assert!((limit / 2..limit + limit / 10).contains(&most), "{} MiB", most / MIB);
}

#[test]
fn a_little_garbage_does_not_move_the_old_objects_above_it() {
    let mut world = World::new(64 * MIB, false);
    let garbage = build_list(&mut world, 10);
    world.collect(Request::Explicit);
    let head = build_list(&mut world, 100_000);
    world.collect(Request::Explicit);
    let before = world.roots.strong[head];
    world.roots.strong[garbage] = 0;
    assert!(world.collect(Request::Allocation { needed: 40 * MIB }).full);
    assert_eq!((world.roots.strong[head], world.verify()), (before, Ok(100_000)));
    world.collect(Request::Explicit);
    assert_eq!((world.roots.strong[head], world.verify()), (before - 30, Ok(100_000)));
}

#[test]
fn stress_collects_often_moves_everything_and_poisons() {
    let mut world = World::new(16 * MIB, true);
    let (old, young) = (world.allocate(world.node, 24, true).unwrap(), world.new_node(7));
    world.roots.strong = vec![old, young];
    world.minor();
    assert_ne!(world.get(young, VALUE), 7);
    for index in 0..20_000 {
        world.array(world.bytes, index % 500);
    }
    let statistics = world.heap.statistics();
    assert!(statistics.collections >= statistics.allocated_bytes / (64 << 10));
    assert_ne!(world.roots.strong[0], old);
    assert_eq!(world.get(world.roots.strong[1], VALUE), 7);
}

#[test]
fn the_verifier_finds_a_missed_barrier_and_a_missed_root() {
    let mut world = World::new(16 * MIB, false);
    let root = build_list(&mut world, 1);
    world.collect(Request::Explicit);
    let (holder, reference) = (world.roots.strong[root], world.new_node(2));
    world.set(holder, LEFT, reference);
    assert_eq!(world.verify(), Err(Corruption::MissedBarrier { holder, offset: 8, reference }));
    world.minor();
    world.link(holder, LEFT, reference);
    assert_eq!(world.verify(), Err(Corruption::Dangling { holder, reference }));
}
