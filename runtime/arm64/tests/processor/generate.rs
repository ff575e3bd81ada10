//! Random instructions, and registers with the values that find mistakes.

use fastrand::Rng;

/// An encoding: `0` and `1` are fixed, `d` is a destination register, `r` a source, `b` a base address, and any
/// other letter a random bit.
pub type Pattern = &'static str;

pub const INTEGER: &[Pattern] = &[
    "xxx 10000 xxxxxxxxxxxxxxxxxxx ddddd",
    "xxx 10001 xx xxxxxxxxxxxx rrrrr ddddd",
    "xxx 100010 0 00000000xxxx rrrrr ddddd",
    "xxx 100100 x xxxxxx xxxxxx rrrrr ddddd",
    "xxx 100101 xx xxxxxxxxxxxxxxxx ddddd",
    "xxx 10011x x xxxxxx xxxxxx rrrrr ddddd",
    "0xx 100110 0 00x000 0xx111 rrrrr ddddd",
    "1xx 100110 1 000000 0xx111 rrrrr ddddd",
    "x00 100111 x 0 rrrrr xxxxxx rrrrr ddddd",
    "xxx 0101x xxx rrrrr xxxxxx rrrrr ddddd",
    "xxx 0101x xxx rrrrr 0000xx rrrrr ddddd",
    "xxx 0101x 000 rrrrr 000000 rrrrr ddddd",
    "xxx 01011 001 rrrrr xxx0xx rrrrr ddddd",
    "xxx 11010 000 rrrrr 000000 rrrrr ddddd",
    "xx1 11010 010 rrrrr xxxxx0 rrrrr 0xxxx",
    "xx0 11010 100 rrrrr xxxx0x rrrrr ddddd",
    "x00 11010 110 rrrrr 0xxxxx rrrrr ddddd",
    "x00 11010 110 rrrrr 00x01x rrrrr ddddd",
    "x10 11010 110 00000 000xxx rrrrr ddddd",
    "x00 11011 xxx rrrrr x rrrrr rrrrr ddddd",
    "x00 11011 000 rrrrr x rrrrr rrrrr ddddd",
    "1101010100 x 11 011 0100 0010 000 ddddd",
    "1101010100 1 11 011 0100 0100 00x ddddd",
    "1101010100 0 11 011 0100 0100 00x 10110",
    "1101010100 x 11 011 1101 0000 010 ddddd",
    "1101010100 0 00 011 0011 xxxx 1x0 11111",
    "1101010100 0 00 011 0010 xxxx 1xx 11111",
];

/// Each skips at most three instructions.
pub const BRANCHES: &[Pattern] = &[
    "01010100 00000000000000001xx 0 xxxx",
    "01010100 0000000000000000010 0 xxxx",
    "x 011010 x 000000000000000001x rrrrr",
    "x 011011 x xxxxx 0000000000001x rrrrr",
    "x 00101 0000000000000000000000001x",
];

pub const MEMORY: &[Pattern] = &[
    "xx 111 x 01 xx 00000xxxxxxx bbbbb ddddd",
    "xx 111 x 00 xx 0 xxxxxxxxx xx bbbbb ddddd",
    "xx 111 x 00 xx 1 10111 xxxx 10 bbbbb ddddd",
    "xx 111 0 00 xx 1 rrrrr 0xxx 00 bbbbb ddddd",
    "xx 111 0 00 xx 1 rrrrr 1000 00 bbbbb ddddd",
    "xx 111 0 00 10 1 11111 1100 00 bbbbb ddddd",
    "xx 101 x 0xx x xxxxxxx ddddd bbbbb ddddd",
    "xx 011 x 00 0000000000000xxxxxx ddddd",
    "xx 001000 01x 11111 x 11111 bbbbb ddddd",
    "xx 001000 1x0 11111 x 11111 bbbbb ddddd",
    "xx 001000 xx1 ddddd x 11111 bbbbb rrrrr",
    "0x 001100 0x0 00000 xxxxxx bbbbb ddddd",
    "0x 001100 1x0 1x111 xxxxxx bbbbb ddddd",
    "0x 001101 0xx 00000 xxxxxx bbbbb ddddd",
    "0x 001101 1xx 1x111 xxxxxx bbbbb ddddd",
];

pub const FLOAT: &[Pattern] = &[
    "x00 11110 xx 0 xx0xx xxxxxx rrrrr ddddd",
    "x00 11110 xx 1 xxxxx 000000 rrrrr ddddd",
    "x00 11110 0x 1 xx00x 000000 rrrrr ddddd",
    "x00 11110 0x 1 00xxx 000000 rrrrr ddddd",
    "000 11110 xx 1 0xxxxx 10000 rrrrr ddddd",
    "000 11110 xx 1 rrrrr 001000 rrrrr xx000",
    "000 11110 xx 1 xxxxxxxx 100 00000 ddddd",
    "000 11110 xx 1 rrrrr xxxxxx rrrrr ddddd",
    "000 11110 0x 1 rrrrr 0xxx10 rrrrr ddddd",
    "000 11111 xx x rrrrr x rrrrr rrrrr ddddd",
    "0xx x1110 xx 1 rrrrr 11xxx1 rrrrr ddddd",
    "0xx x1110 x1 0 rrrrr 00xxx1 rrrrr ddddd",
    "0xx x1110 xx 10000 x1xxx 10 rrrrr ddddd",
    "0xx x1110 0x 10000 1011x 10 rrrrr ddddd",
    "0xx x1110 x1 11100 x1xxx 10 rrrrr ddddd",
    "0xx x1110 xx 11000 011xx 10 rrrrr ddddd",
    "0xx x1111 xx x rrrrr xx01 x0 rrrrr ddddd",
    "0xx x1111 0x xxxxxx 111xx 1 rrrrr ddddd",
];

pub const VECTOR: &[Pattern] = &[
    "0xx x1110 xx 1 rrrrr 0xxxx1 rrrrr ddddd",
    "0xx 01110 xx 1 rrrrr 0xxxx1 rrrrr ddddd",
    "0xx x1110 xx 1 rrrrr 10xxx1 rrrrr ddddd",
    "0xx x1110 xx 1 rrrrr xxxx00 rrrrr ddddd",
    "0xx x1110 xx 0 rrrrr 100xx1 rrrrr ddddd",
    "0xx x1110 xx 10000 xxxxx 10 rrrrr ddddd",
    "0xx x1110 xx 11000 xx01x 10 rrrrr ddddd",
    "0xx x1110 00 0 xxxxx 0xxxx1 rrrrr ddddd",
    "0x0 01110 00 0 xxxxx 00xx11 rrrrr ddddd",
    "0xx 01110 xx 0 rrrrr 0xxxx0 rrrrr ddddd",
    "0xx 01110 00 0 rrrrr 0xxxx0 rrrrr ddddd",
    "0xx 01111 00000 xxx xxxxx1 xxxxx ddddd",
    "0xx x1111 0x xxxxxx xxxxx1 rrrrr ddddd",
    "0xx 01111 00 0xxxxx xxxxx1 rrrrr ddddd",
    "0xx x1111 xx x rrrrr xxxxx0 rrrrr ddddd",
    "010 x1110 00 10100 00xxx 10 rrrrr ddddd",
    "010 11110 00 0 rrrrr 0xxx00 rrrrr ddddd",
    "0x0 01110 xx 1 rrrrr 111000 rrrrr ddddd",
];

/// Whole groups, to find what should not be decoded.
pub const ANYTHING: &[Pattern] = &[
    "xxx 100x xxxxxxxxxxxxxxxxxxxxxxxxx",
    "xxx x101 xxxxxxxxxxxxxxxxxxxxxxxxx",
    "xxx x111 xxxxxxxxxxxxxxxxxxxxxxxxx",
    "0xx x111 xxxxxxxxxxxxxxxxxxxxxxxxx",
    "xx1 x1x0 xxxxxxxxxxxxxxx bbbbb xxxxx",
    "xx0 0110 xxxxxxxxxxxxxxx bbbbb xxxxx",
];

/// What we have and a Cortex-A76 has not: SHA-3, SHA-512, `fjcvtzs`, `ldapur` and `stlur`.
pub const LATER: &[Pattern] = &[
    "11001110 00x rrrrr 0 rrrrr rrrrr ddddd",
    "11001110 011 rrrrr 1000xx rrrrr ddddd",
    "11001110 100 rrrrr xxxxxx rrrrr ddddd",
    "11001110 110 00000 100000 rrrrr ddddd",
    TO_JAVASCRIPT,
    "xx011001 0x0 xxxxx0000 00 bbbbb ddddd",
    "0x011001 1x0 xxxxx0000 00 bbbbb ddddd",
];

/// Pointer authentication, which qemu either refuses or really does.
pub const AUTHENTICATING: &[Pattern] =
    &["11011010 110 00001 0xxxxx rrrrr ddddd", "11111000 xx1 xxxxxxxxx x1 bbbbb ddddd"];

/// What qemu 7.2 gets wrong: it runs the first two, which are undefined, and extends the sign of a scalar half's `fcvtzs`.
pub const MISTAKEN: &[Pattern] = &[
    "0x0 x1110 x1 11000 011xx 10 rrrrr ddddd",
    "0x1 01111 00000 xxx 111111 xxxxx ddddd",
    "010 11111 0001xxxx 111111 rrrrr ddddd",
];
/// qemu calls this exact when its operand has been flushed to zero.
pub const TO_JAVASCRIPT: Pattern = "00011110 011 11110 000000 rrrrr ddddd";
/// What these do after anything but the matching load is left to the processor.
pub const STORE_EXCLUSIVE: &[Pattern] =
    &["xx 001000 000 ddddd x rrrrr bbbbb rrrrr", "1x 001000 001 ddddd x rrrrr bbbbb rrrrr"];
/// Where qemu 7.2 aborts on an undefined word.
pub const HALF_PRECISION_UNARY: Pattern = "0xx x1110 x1 11100 xxxxx 10 rrrrr ddddd";
pub const LOAD_PAIR: Pattern = "xx 101 x 0xx 1 xxxxxxx ddddd bbbbb ddddd";

/// This starts with a value for FPCR or FPSR, with none of the 32-bit state's bits, which qemu would keep.
pub const MODES: usize = 22;
/// This starts as a small index.
pub const INDEX: usize = 23;
/// These, and the stack pointer, start as addresses of data.
pub const BASES: std::ops::Range<usize> = 24..27;

fn letters(pattern: Pattern) -> Vec<u8> {
    let letters: Vec<u8> = pattern.bytes().filter(|&letter| letter != b' ').collect();
    assert_eq!(letters.len(), 32, "{pattern}");
    letters
}

pub fn matches(pattern: Pattern, word: u32) -> bool {
    let bits = pattern.bytes().filter(|&letter| letter != b' ').zip((0..32).rev());
    bits.into_iter()
        .all(|(letter, at)| !letter.is_ascii_digit() || u32::from(letter - b'0') == word >> at & 1)
}

/// Most registers are below `crowd`, so that instructions share them.
pub fn instruction(rng: &mut Rng, pattern: Pattern, crowd: u32) -> u32 {
    let (letters, mut word, mut at) = (letters(pattern), 0, 0);
    while at < 32 {
        let (width, value) = match letters[at] {
            b'b' if rng.u8(..4) == 0 => (5, 31),
            b'b' => (5, rng.usize(BASES) as u32),
            b'd' | b'r' if rng.u8(..12) == 0 => (5, 31),
            b'd' | b'r' => (5, rng.u32(..crowd)),
            digit @ (b'0' | b'1') => (1, u32::from(digit - b'0')),
            _ => (1, rng.u32(..2)),
        };
        (word, at) = (word << width | value, at + width);
    }
    word
}

pub fn integer(rng: &mut Rng, bits: u32) -> u64 {
    let near = rng.i64(-2..=2);
    let value = match rng.u8(..8) {
        0 => near as u64,
        1 => (1u64 << (bits - 1)).wrapping_add_signed(near),
        2 => (1u64 << rng.u32(..bits)).wrapping_add_signed(near),
        3 => rng.i64(-70..70) as u64,
        4 => (rng.i64(..) >> rng.u32(..64)) as u64,
        _ => rng.u64(..),
    };
    value & u64::MAX >> (64 - bits)
}

/// With `tame`, a number of middling size.
fn float(rng: &mut Rng, bits: u32, tame: bool) -> u64 {
    let fraction_bits = [10, 23, 52][bits.ilog2() as usize - 4];
    let top = (1 << (bits - 1 - fraction_bits)) - 1;
    let exponent = match if tame { 7 } else { rng.u8(..8) } {
        0 => 0,
        1 => top,
        2 => [1, 2, top - 1, top - 2, top / 4, top / 4 + 1][rng.usize(..6)],
        3 => rng.u64(..top),
        4 => (top / 2 + [15, 23, 30, 31, 32, 52, 62, 63, 64][rng.usize(..9)]).min(top),
        _ => top / 2 - 3 + rng.u64(..10),
    };
    let fraction = match rng.u8(..4) {
        0 => 0,
        1 => rng.u64(..16) << (fraction_bits - 4),
        _ => integer(rng, fraction_bits),
    };
    u64::from(rng.bool()) << (bits - 1) | exponent << fraction_bits | fraction
}

/// All the vector registers, with lanes of one kind, so that both operands of an instruction are of interest.
pub fn vectors(rng: &mut Rng, floats: bool) -> [u128; 32] {
    let (floats, tame) = (floats && rng.u8(..6) > 0, rng.u8(..4) == 0);
    let bits = 8 << rng.u32(u32::from(floats)..4);
    [(); 32].map(|()| {
        let mut lane = || if floats { float(rng, bits, tame) } else { integer(rng, bits) };
        (0..128 / bits).fold(0, |vector, _| vector << bits | u128::from(lane()))
    })
}
