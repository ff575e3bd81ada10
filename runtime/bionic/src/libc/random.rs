//! Random numbers. Apps derive keys from seeded ones, so those are a device's to the bit.

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Table, WrittenBytes};
use crate::kernel::identity;

const DEGREE: usize = 31;
const SEPARATION: usize = 3;
const MASK_48: u64 = (1 << 48) - 1;

pub struct Generators {
    additive: Additive,
    linear: u64,
}

impl Default for Generators {
    fn default() -> Generators {
        Generators { additive: Additive::new(1), linear: 0x1234_abcd_330e }
    }
}

/// That of `random`: each number is the sum of those 31 and 3 before it.
struct Additive {
    state: [i32; DEGREE],
    rear: usize,
}

impl Additive {
    fn new(seed: u32) -> Additive {
        let mut state = [seed as i32; DEGREE];
        for index in 1..DEGREE {
            let (high, low) = (state[index - 1] / 127_773, state[index - 1] % 127_773);
            let next = 16_807 * low - 2836 * high;
            state[index] = if next <= 0 { next + i32::MAX } else { next };
        }
        let mut generator = Additive { state, rear: 0 };
        (0..10 * DEGREE).for_each(|_| _ = generator.next());
        generator
    }

    fn next(&mut self) -> u32 {
        let front = (self.rear + SEPARATION) % DEGREE;
        self.state[front] = self.state[front].wrapping_add(self.state[self.rear]);
        self.rear = (self.rear + 1) % DEGREE;
        self.state[front] as u32 >> 1
    }
}

pub fn register(t: &mut Table) {
    t.add("random rand", |g: &mut Guest| Ok(g.process.libc.generators.lock().additive.next()));
    t.add("srandom srand", |g: &mut Guest, seed: u32| {
        g.process.libc.generators.lock().additive = Additive::new(seed);
        Ok(())
    });
    t.add("rand_r", |g: &mut Guest, seed: u64| {
        let next = g.memory.read::<u32>(seed)?.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        g.memory.write(seed, next)?;
        Ok(next & 0x7fff_ffff)
    });

    t.add("srand48", |g: &mut Guest, seed: u32| {
        g.process.libc.generators.lock().linear = u64::from(seed) << 16 | 0x330e;
        Ok(())
    });
    let fraction = |bits: u64| bits as f64 / (MASK_48 + 1) as f64;
    t.add("drand48", move |g: &mut Guest| Ok(fraction(next_shared(g))));
    t.add("lrand48", |g: &mut Guest| Ok(next_shared(g) >> 17));
    t.add("mrand48", |g: &mut Guest| Ok((next_shared(g) >> 16) as i32));
    t.add("erand48", move |g: &mut Guest, state: u64| next_at(g, state).map(fraction));
    t.add("nrand48", |g: &mut Guest, state: u64| Ok(next_at(g, state)? >> 17));
    t.add("jrand48", |g: &mut Guest, state: u64| Ok((next_at(g, state)? >> 16) as i32));

    t.add("arc4random", |_: &mut Guest| Ok(unpredictable()? as u32));
    t.add("arc4random_uniform", |_: &mut Guest, bound: u32| {
        Ok(unpredictable()?.checked_rem(bound.into()).unwrap_or(0) as u32)
    });
    t.add("arc4random_buf", |g: &mut Guest, out: WrittenBytes, size: u64| identity::getrandom(g, out, size));
}

fn step(state: u64) -> u64 {
    state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) & MASK_48
}

fn next_shared(g: &Guest) -> u64 {
    let state = &mut g.process.libc.generators.lock().linear;
    *state = step(*state);
    *state
}

fn next_at(g: &Guest, state: u64) -> Outcome<u64> {
    let mut bytes = [0; 8];
    g.memory.read_into(state, &mut bytes[..6])?;
    let next = step(u64::from_le_bytes(bytes));
    g.memory.write_bytes(state, &next.to_le_bytes()[..6])?;
    Ok(next)
}

fn unpredictable() -> Outcome<u128> {
    let mut bytes = [0; 16];
    identity::fill_randomly(&mut bytes).map(|()| u128::from_le_bytes(bytes))
}
