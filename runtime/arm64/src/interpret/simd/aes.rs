//! The steps of an AES round, on a state whose columns are four adjacent bytes.

static SUBSTITUTIONS: [[u8; 256]; 2] = substitutions();

/// `SubBytes` and `ShiftRows`, or their inverses.
pub fn substitute_and_shift(state: u128, inverse: bool) -> u128 {
    let (bytes, table, stride) =
        (state.to_le_bytes(), &SUBSTITUTIONS[usize::from(inverse)], if inverse { 13 } else { 5 });
    u128::from_le_bytes(std::array::from_fn(|at| table[usize::from(bytes[at * stride % 16])]))
}

/// `MixColumns`, or its inverse.
pub fn mix(state: u128, inverse: bool) -> u128 {
    let (bytes, factors) = (state.to_le_bytes(), if inverse { [14, 11, 13, 9] } else { [2, 3, 1, 1] });
    u128::from_le_bytes(std::array::from_fn(|at| {
        (0..4).fold(0, |sum, step| sum ^ multiply(bytes[at & 12 | (at + step) & 3], factors[step]))
    }))
}

const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = (a << 1 ^ ((a >> 7) * 0x1b), b >> 1);
    }
    product
}

/// The S-box and its inverse. Powers of 3 run through the field, and those of 0xf6 through their reciprocals.
const fn substitutions() -> [[u8; 256]; 2] {
    let mut tables = [[0; 256]; 2];
    tables[0][0] = 0x63;
    let (mut element, mut reciprocal) = (1, 1u8);
    loop {
        let r = reciprocal;
        let image = r ^ r.rotate_left(1) ^ r.rotate_left(2) ^ r.rotate_left(3) ^ r.rotate_left(4) ^ 0x63;
        tables[0][element as usize] = image;
        tables[1][image as usize] = element;
        (element, reciprocal) = (multiply(element, 3), multiply(reciprocal, 0xf6));
        if element == 1 {
            return tables;
        }
    }
}
