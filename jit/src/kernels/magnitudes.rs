//! `BigInteger`'s inner loops, on 64-bit limbs: a quarter of the products that its 32-bit words take.
//!
//! Words come most significant first, as `BigInteger` keeps them; limbs come least significant first.

use smallvec::SmallVec;

/// Room for operands and a result. Up to 3,072-bit moduli, it needs no allocation.
pub type Space = SmallVec<[u64; 256]>;

#[inline(always)]
fn join([high, low]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn split(limb: u64) -> [u32; 2] {
    [(limb >> 32) as u32, limb as u32]
}

#[inline(always)]
fn pack(words: &[u32], limbs: &mut [u64]) {
    let (odd, pairs) = words.as_rchunks::<2>();
    limbs.iter_mut().zip(pairs.iter().rev()).for_each(|(limb, &pair)| *limb = join(pair));
    if let [top] = *odd {
        limbs[pairs.len()] = top.into();
    }
}

/// Writes as many of the low words of `limbs` as there is room for.
#[inline(always)]
pub fn unpack(limbs: &[u64], words: &mut [u32]) {
    let (odd, pairs) = words.as_rchunks_mut::<2>();
    pairs.iter_mut().rev().zip(limbs).for_each(|(pair, &limb)| *pair = split(limb));
    if let [top] = odd {
        *top = limbs[pairs.len()] as u32;
    }
}

/// Cuts `space` into zeroed parts of these lengths.
#[inline(always)]
fn parts<const N: usize>(space: &mut Space, lengths: [usize; N]) -> [&mut [u64]; N] {
    space.resize(lengths.iter().sum(), 0);
    let mut rest = &mut space[..];
    lengths.map(|length| rest.split_off_mut(..length).expect("there is room for every part"))
}

/// `sum += x * factor`, over the limbs of `x`. Returns the carry.
#[inline(always)]
fn add_row(sum: &mut [u64], x: &[u64], factor: u64) -> u64 {
    sum.iter_mut().zip(x).fold(0, |carry, (limb, &x)| {
        let (low, high) = x.carrying_mul_add(factor, *limb, carry);
        *limb = low;
        high
    })
}

#[inline(always)]
pub fn multiply<'a>(space: &'a mut Space, x: &[u32], y: &[u32]) -> &'a [u64] {
    let (short, long) = if x.len() <= y.len() { (x, y) } else { (y, x) };
    let (rows, columns) = (short.len().div_ceil(2), long.len().div_ceil(2));
    let [x, y, product] = parts(space, [rows, columns, rows + columns]);
    pack(short, x);
    pack(long, y);
    for (row, &factor) in x.iter().enumerate() {
        product[row + columns] = add_row(&mut product[row..], y, factor);
    }
    product
}

/// `x * y / 2^(32 * length) mod modulus`, where `inverse * modulus` is -1 in its lowest limb.
#[inline(always)]
pub fn montgomery<'a>(space: &'a mut Space, operands: [&[u32]; 3], inverse: u64) -> &'a [u64] {
    let length = operands[0].len() / 2;
    let [x, y, modulus, sum] = parts(space, [length, length, length, 2 * length]);
    for (words, limbs) in operands.into_iter().zip([&mut *x, y, modulus]) {
        pack(words, limbs);
    }
    let mut overflow = 0;
    for (row, &factor) in x.iter().enumerate() {
        let window = &mut sum[row..=row + length];
        // Adding this multiple of the modulus clears the window's lowest limb.
        let multiple = factor.wrapping_mul(y[0]).wrapping_add(window[0]).wrapping_mul(inverse);
        let mut carries = [0; 2];
        for ((limb, &y), &modulus) in window.iter_mut().zip(&*y).zip(&*modulus) {
            (*limb, carries[0]) = y.carrying_mul_add(factor, *limb, carries[0]);
            (*limb, carries[1]) = modulus.carrying_mul_add(multiple, *limb, carries[1]);
        }
        let top = u128::from(carries[0]) + u128::from(carries[1]) + u128::from(overflow);
        (window[length], overflow) = (top as u64, (top >> 64) as u64);
    }
    let result = &mut sum[length..];
    // With either operand below the modulus, the sum is below twice that.
    if overflow != 0 || result.iter().rev().ge(modulus.iter().rev()) {
        let mut borrow = false;
        for (limb, &modulus) in result.iter_mut().zip(&*modulus) {
            (*limb, borrow) = limb.borrowing_sub(modulus, borrow);
        }
    }
    result
}

/// `sum += x * factor`, for slices of one length. Returns the carry.
#[inline(always)]
pub fn multiply_add(sum: &mut [u32], x: &[u32], factor: u32) -> u32 {
    let ((odd_sum, sum), (odd_x, x)) = (sum.as_rchunks_mut::<2>(), x.as_rchunks::<2>());
    let mut carry = sum.iter_mut().zip(x).rfold(0, |carry, (pair, &x)| {
        let (low, high) = join(x).carrying_mul_add(factor.into(), join(*pair), carry);
        *pair = split(low);
        high
    }) as u32;
    if let ([word], [x]) = (odd_sum, odd_x) {
        (*word, carry) = x.carrying_mul_add(factor, *word, carry);
    }
    carry
}

/// `difference -= x * factor`, for slices of one length. Returns the borrow.
#[inline(always)]
pub fn multiply_subtract(difference: &mut [u32], x: &[u32], factor: u32) -> u32 {
    let ((odd_difference, difference), (odd_x, x)) = (difference.as_rchunks_mut::<2>(), x.as_rchunks::<2>());
    // `!(!d + p)` is `d - p`, and it carries just where that borrows.
    let mut borrow = difference.iter_mut().zip(x).rfold(0, |borrow, (pair, &x)| {
        let (low, high) = join(x).carrying_mul_add(factor.into(), !join(*pair), borrow);
        *pair = split(!low);
        high
    }) as u32;
    if let ([word], [x]) = (odd_difference, odd_x) {
        let (low, high) = x.carrying_mul_add(factor, !*word, borrow);
        (*word, borrow) = (!low, high);
    }
    borrow
}
