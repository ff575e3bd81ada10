//! How a program under test is called.

use crate::random::Random;

pub const MAIN_CLASS: &str = "LMain;";
/// The static method of [`MAIN_CLASS`] that is called. Its parameters are numbers.
pub const ENTRY: &str = "run";
/// How many times it is called.
pub const CALLS: i32 = 30;

/// The bits of the arguments of each call, for parameters of these primitive types.
///
/// An argument depends only on its type, on how many of that type are before it, and on the call. The first
/// int counts the calls, so that a program can change its ways once it has been compiled.
pub fn arguments(seed: u64, call: i32, parameters: &[u8]) -> Vec<u64> {
    let argument = |(position, &letter): (usize, &u8)| {
        let rank = parameters[..position].iter().filter(|&&earlier| earlier == letter).count() as u64;
        let mut random = Random::new(seed ^ (call as u64) << 40 ^ rank << 48 ^ u64::from(letter) << 56);
        match letter {
            b'I' if rank == 0 => call as u64,
            b'I' => u64::from(random.int() as u32),
            b'J' => random.long() as u64,
            b'F' => (random.real() as f32).to_bits().into(),
            b'D' => random.real().to_bits(),
            _ => random.bits() & 1,
        }
    };
    parameters.iter().enumerate().map(argument).collect()
}
