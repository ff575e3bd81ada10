//! Soft, weak, final and phantom references, in both kinds of collection.

use dalvik_abi::class::{REFERENT_OFFSET, Shape};
use dalvik_heap::Request;

use crate::world::{LEFT, MIB, VALUE, World};

const BOTH_KINDS: [Request; 2] = [Request::Allocation { needed: 0 }, Request::Explicit];
const NEXT: u32 = 16;

/// Returns the root of a new `Reference`.
fn refer(world: &mut World, shape: Shape, referent: u32) -> usize {
    let reference = world.instance(world.class(shape, 24, &[12, NEXT, 20]));
    world.set(reference, REFERENT_OFFSET, referent);
    world.root(reference)
}

fn referent(world: &World, root: usize) -> u32 {
    world.get(world.roots.strong[root], REFERENT_OFFSET)
}

/// Collects, and returns the roots of the references that were reported.
fn reported(world: &mut World, request: Request) -> Vec<usize> {
    let pending = world.collect(request).pending;
    world.verify().unwrap();
    pending.iter().map(|found| world.roots.strong.iter().position(|root| root == found).unwrap()).collect()
}

#[test]
fn a_weak_reference_follows_its_referent_until_that_dies() {
    for request in BOTH_KINDS {
        let mut world = World::new(16 * MIB, false);
        let (kept, lost) = (world.new_node(1), world.array(world.bytes, 100_000).unwrap());
        let kept_root = world.root(kept);
        let [to_kept, to_lost] = [kept, lost].map(|object| refer(&mut world, Shape::WeakReference, object));
        assert_eq!(reported(&mut world, request), [to_lost]);
        assert_eq!(referent(&world, to_kept), world.roots.strong[kept_root]);
        assert_eq!(referent(&world, to_lost), 0);
        assert_eq!(reported(&mut world, request), []);
    }
}

#[test]
fn a_soft_referent_stays_until_the_last_resort() {
    let mut world = World::new(16 * MIB, false);
    let node = world.new_node(7);
    let soft = refer(&mut world, Shape::SoftReference, node);
    let weak = refer(&mut world, Shape::WeakReference, node);
    for request in BOTH_KINDS {
        assert_eq!(reported(&mut world, request), []);
        assert_eq!(world.get(referent(&world, weak), VALUE), 7);
    }
    let mut cleared = reported(&mut world, Request::LastResort { needed: 0 });
    cleared.sort_unstable();
    assert_eq!(cleared, [soft, weak]);
    assert_eq!(referent(&world, soft), 0);
}

#[test]
fn finalization_comes_after_weak_references_and_before_phantom_ones() {
    for request in BOTH_KINDS {
        let mut world = World::new(16 * MIB, false);
        let (object, child) = (world.new_node(1), world.new_node(2));
        world.set(object, LEFT, child);
        let phantom = refer(&mut world, Shape::PhantomReference, child);
        let finalizer = refer(&mut world, Shape::FinalReference, object);
        let weak = refer(&mut world, Shape::WeakReference, child);

        assert_eq!(reported(&mut world, request), [weak, finalizer]);
        assert_eq!(world.get(world.roots.strong[finalizer], NEXT), world.roots.strong[finalizer]);
        assert_eq!(reported(&mut world, Request::Explicit), []);
        assert_eq!(world.get(world.get(referent(&world, finalizer), LEFT), VALUE), 2);

        world.set(world.roots.strong[finalizer], REFERENT_OFFSET, 0);
        assert_eq!(reported(&mut world, Request::Explicit), [phantom]);
        assert_eq!(referent(&world, phantom), 0);
    }
}

#[test]
fn objects_that_die_together_are_finalized_together() {
    for request in BOTH_KINDS {
        let mut world = World::new(16 * MIB, false);
        let (first, second) = (world.new_node(1), world.new_node(2));
        world.set(first, LEFT, second);
        world.set(second, LEFT, first);
        refer(&mut world, Shape::FinalReference, first);
        refer(&mut world, Shape::FinalReference, second);
        assert_eq!(reported(&mut world, request).len(), 2);
    }
}

#[test]
fn an_object_can_keep_the_mirror_of_its_class_alive() {
    let mut world = World::new(16 * MIB, false);
    world.roots.objects_keep_mirrors = true;
    for class in [world.node, world.objects] {
        let mirror = world.allocate(world.bytes, 16, true).unwrap();
        world.set_mirror(class, mirror);
        world.roots.weak.push(mirror);
    }
    let node = world.new_node(1);
    world.root(node);
    world.collect(Request::Explicit);
    assert_eq!(world.roots.weak.iter().map(|&mirror| mirror != 0).collect::<Vec<_>>(), [true, false]);
}
