//! A random mutator, whose heap is compared with a model of the same graph.

use std::collections::HashMap;

use dalvik_abi::Storage;
use dalvik_abi::class::{REFERENT_OFFSET, Shape};
use dalvik_abi::object::{ARRAY_LENGTH_OFFSET, LOCK_WORD_OFFSET, lock_word, mirror};
use dalvik_heap::{Request, Statistics};

use crate::world::{Class, LEFT, MIB, RIGHT, World};

const ROOTS: usize = 64;
const WIDE_REFERENCES: [u32; 5] = [8, 128, 252, 256, 596];

/// What an object should hold. Its number is in its header, as an identity hash; 0 is null.
#[derive(Default)]
struct Expected {
    /// Offsets, and the numbers of the objects there.
    references: Vec<(u32, usize)>,
    /// The offsets of words that hold the noise for this object.
    data: Vec<u32>,
    referent: Option<usize>,
}

struct Mutator {
    world: World,
    seed: u64,
    objects: Vec<Expected>,
    roots: [usize; ROOTS],
    weak_roots: [usize; ROOTS],
    wide: Class,
    longs: Class,
    mirror: Class,
    weak: Class,
}

/// Data that looks like a reference into one of the spaces.
fn noise(number: usize, offset: u32) -> u32 {
    (1 << 27) + (number as u32).wrapping_mul(2_654_435_761).wrapping_add(offset) % (1 << 25)
}

impl Mutator {
    fn new(seed: u64, max_size: usize, stress: bool) -> Self {
        let mut world = World::new(max_size, stress);
        (world.roots.strong, world.roots.weak) = (vec![0; ROOTS], vec![0; ROOTS]);
        Self {
            seed,
            objects: vec![Expected::default()],
            roots: [0; ROOTS],
            weak_roots: [0; ROOTS],
            wide: world.class(Shape::Instance, 600, &WIDE_REFERENCES),
            longs: world.array_class(Storage::Long),
            mirror: world.class(Shape::Mirror, 32, &[20]),
            weak: world.class(Shape::WeakReference, 24, &[12, 16, 20]),
            world,
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % bound
    }

    /// Allocates an object of a random kind. Returns it, its size, and the offsets of its references and data.
    fn allocate(&mut self) -> Option<(u32, u32, Vec<u32>, Vec<u32>)> {
        let longest = if self.below(60) == 0 { 40_000 } else { 70 };
        let length = self.below(longest) as u32;
        let sparse = |words: u32| {
            (0..words).filter(move |word| word % 97 < 40 || word + 1 == words).map(|word| 16 + 4 * word)
        };
        let (kind, old) = (self.below(16), self.below(40) == 0);
        let world = &mut self.world;
        Some(match kind {
            0 => {
                (world.allocate(self.wide, 600, old)?, 600, WIDE_REFERENCES.to_vec(), vec![12, 248, 260, 592])
            }
            1 | 2 => (world.array(world.objects, length)?, 16 + 4 * length, sparse(length).collect(), vec![]),
            3 => (world.array(world.bytes, length)?, 16 + length, vec![], sparse(length / 4).collect()),
            4 => (world.array(self.longs, length)?, 16 + 8 * length, vec![], sparse(2 * length).collect()),
            5 => {
                let statics = length % 70;
                let size = (32 + 4 * statics + 4).next_multiple_of(8);
                let object = world.allocate(self.mirror, size as usize, true)?;
                world.set(object, mirror::SIZE_OFFSET, size);
                world.set(object, mirror::STATIC_REFERENCES_OFFSET, statics);
                (
                    object,
                    size,
                    (0..statics).map(|index| 32 + 4 * index).chain([20]).collect(),
                    vec![24, size - 4],
                )
            }
            6 => (world.allocate(self.weak, 24, old)?, 24, vec![12, 20], vec![]),
            _ => (world.allocate(world.node, 24, old)?, 24, vec![LEFT, RIGHT], vec![16, 20]),
        })
    }

    /// Makes an object, and stores into it with no barrier, as compiled code does.
    fn create(&mut self) -> (u32, usize) {
        let Some((object, size, references, data)) = self.allocate() else {
            self.world.roots.strong.fill(0);
            self.roots.fill(0);
            return (0, 0);
        };
        assert!(
            (ARRAY_LENGTH_OFFSET + 12..size).step_by(4).all(|offset| self.world.get(object, offset) == 0)
        );
        let number = self.objects.len();
        self.world.set(
            object,
            LOCK_WORD_OFFSET,
            (number as u32) << lock_word::HASH_SHIFT | lock_word::LOCKED,
        );
        data.iter().for_each(|&offset| self.world.set(object, offset, noise(number, offset)));
        let mut expected = Expected { data, ..Expected::default() };
        for offset in references {
            let (target, target_number) = if self.below(4) == 0 { self.pick() } else { (0, 0) };
            self.world.set(object, offset, target);
            expected.references.push((offset, target_number));
        }
        if self.world.get(object, 0) == self.weak.word {
            let (target, target_number) = self.pick();
            self.world.set(object, REFERENT_OFFSET, target);
            expected.referent = Some(target_number);
        }
        self.objects.push(expected);
        (object, number)
    }

    /// A reachable object, or null, and its number.
    fn pick(&mut self) -> (u32, usize) {
        let root = self.below(ROOTS);
        let (mut object, mut number) = (self.world.roots.strong[root], self.roots[root]);
        while !self.objects[number].references.is_empty() && self.below(4) != 0 {
            let field = self.below(self.objects[number].references.len());
            let (offset, next) = self.objects[number].references[field];
            if next != 0 {
                (object, number) = (self.world.get(object, offset), next);
            }
        }
        (object, number)
    }

    fn step(&mut self) {
        let (value, number) = if self.below(3) == 0 { self.pick() } else { self.create() };
        // Low roots are replaced often, and high ones seldom.
        let bound = 1 + self.below(ROOTS);
        let root = self.below(bound);
        match self.below(8) {
            0 => (self.world.roots.strong[root], self.roots[root]) = (value, number),
            1 => (self.world.roots.weak[root], self.weak_roots[root]) = (value, number),
            _ => {
                let (holder, holder_number) = self.pick();
                let fields = self.objects[holder_number].references.len();
                if fields > 0 {
                    let field = self.below(fields);
                    let (offset, target) = &mut self.objects[holder_number].references[field];
                    *target = number;
                    self.world.link(holder, *offset, value);
                }
            }
        }
        self.world.roots.pending.clear();
    }

    fn number_of(&self, object: u32) -> usize {
        if object == 0 {
            return 0;
        }
        let word = self.world.get(object, LOCK_WORD_OFFSET);
        assert_eq!(word & (lock_word::LOCKED | lock_word::CONTENDED), lock_word::LOCKED);
        (word >> lock_word::HASH_SHIFT) as usize
    }

    /// After a full collection nothing unreachable may be left; after a minor one, some may.
    fn check(&mut self, after_full: bool) {
        self.world.roots.pending.clear();
        self.world.verify().unwrap();
        let mut places = HashMap::from([(0, 0)]);
        let mut weak: Vec<_> = self.world.roots.weak.iter().copied().zip(self.weak_roots).collect();
        let mut work: Vec<_> = self.world.roots.strong.iter().copied().zip(self.roots).collect();
        while let Some((object, number)) = work.pop() {
            assert_eq!(self.number_of(object), number);
            if let Some(earlier) = places.insert(number, object) {
                assert_eq!(earlier, object, "object {number} is in two places");
                continue;
            }
            let expected = &self.objects[number];
            assert!(
                expected.data.iter().all(|&offset| self.world.get(object, offset) == noise(number, offset))
            );
            work.extend(
                expected.references.iter().map(|&(offset, next)| (self.world.get(object, offset), next)),
            );
            weak.extend(
                expected.referent.map(|referent| (self.world.get(object, REFERENT_OFFSET), referent)),
            );
        }
        for (object, number) in weak {
            match places.get(&number) {
                Some(&place) => assert_eq!(object, place),
                None => assert!(object == 0 || (!after_full && self.number_of(object) == number)),
            }
        }
    }

    fn run(mut self, rounds: usize, steps: usize) -> Statistics {
        for _ in 0..rounds {
            (0..self.below(steps)).for_each(|_| self.step());
            let request =
                if self.below(6) == 0 { Request::Explicit } else { Request::Allocation { needed: 0 } };
            self.world.collect(request);
            self.check(request == Request::Explicit);
        }
        let statistics = self.world.heap.statistics();
        assert!(statistics.collections > rounds as u64, "allocation never had to collect");
        statistics
    }
}

#[test]
fn a_roomy_heap_keeps_the_graph() {
    Mutator::new(1, 24 * MIB, false).run(10, 60_000);
}

#[test]
fn a_heap_that_keeps_running_out_keeps_the_graph() {
    for seed in 2..5 {
        Mutator::new(seed, 2 * MIB, false).run(30, 3_000);
    }
}

#[test]
fn a_heap_under_stress_keeps_the_graph() {
    for seed in 5..8 {
        let statistics = Mutator::new(seed, 16 * MIB, true).run(40, 1_500);
        assert!((1..statistics.collections / 2).contains(&statistics.parallel_collections));
    }
}

#[test]
fn threads_that_share_every_collection_keep_the_graph() {
    for (seed, max_size, stress, steps) in
        [(8, 24, false, 40_000), (9, 2, false, 6_000), (10, 16, true, 1_500)]
    {
        let mutator = Mutator::new(seed, max_size * MIB, stress);
        mutator.world.heap.force_parallel(true);
        let statistics = mutator.run(20, steps);
        assert!(statistics.parallel_collections > statistics.collections / 2);
    }
}
