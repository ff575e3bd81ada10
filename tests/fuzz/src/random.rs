//! Seeded choices, with a taste for the values at which arithmetic goes wrong.

/// A source of choices that depends on its seed alone.
pub struct Random(fastrand::Rng);

const INTS: &[i32] = &[
    0,
    0,
    1,
    1,
    -1,
    -1,
    2,
    3,
    7,
    10,
    31,
    32,
    33,
    63,
    64,
    127,
    128,
    -128,
    -129,
    255,
    256,
    32767,
    32768,
    -32768,
    65535,
    65536,
    i32::MAX,
    i32::MAX - 1,
    i32::MIN,
    i32::MIN,
    i32::MIN + 1,
];
const LONGS: &[i64] =
    &[i64::MIN, i64::MIN, i64::MAX, i64::MIN + 1, 1 << 31, 1 << 32, (1 << 32) - 1, -(1 << 31) - 1];
const REALS: &[f64] = &[
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    -0.5,
    2.0,
    2.5,
    0.1,
    f64::NAN,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    2_147_483_648.0,
    -2_147_483_649.0,
    9.223_372_036_854_776e18,
    16_777_217.0,
    1e-45,
    3.4e38,
    5e-324,
    f64::MAX,
];

impl Random {
    pub fn new(seed: u64) -> Random {
        // Neighbouring seeds must not give neighbouring streams.
        Random(fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.i32(least..=most)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.u32(..times) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    /// One of `choices`, unless there are none.
    pub fn choose<T>(&mut self, choices: impl Iterator<Item = T>) -> Option<T> {
        self.0.choice(choices.collect::<Vec<_>>())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    pub fn int(&mut self) -> i32 {
        match self.between(0, 7) {
            0..=2 => self.pick(INTS),
            3..=4 => self.between(-9, 20),
            5 => self.near_power_of_two(32) as i32,
            _ => self.bits() as i32,
        }
    }

    pub fn long(&mut self) -> i64 {
        match self.between(0, 5) {
            0..=2 => self.int().into(),
            3 => self.pick(LONGS),
            4 => self.near_power_of_two(64),
            _ => self.bits() as i64,
        }
    }

    pub fn real(&mut self) -> f64 {
        match self.between(0, 4) {
            0..=1 => self.pick(REALS),
            2 => self.long() as f64,
            _ => f64::from(self.between(-4000, 4000)) / self.pick(&[1.0, 4.0, 7.0, 1000.0]),
        }
    }

    fn near_power_of_two(&mut self, bits: i32) -> i64 {
        let near = (1i64 << self.between(0, bits - 1)).wrapping_add(self.pick(&[0, 0, 0, 1, -1]));
        if self.one_in(4) { near.wrapping_neg() } else { near }
    }
}
