//! `BigInteger`'s inner loops, on 64-bit limbs: a quarter of the products that its 32-bit words take.
//!
//! Words come most significant first, as `BigInteger` keeps them; limbs come least significant first.

use std::hint::select_unpredictable;
use std::num::{NonZeroU32, NonZeroU64};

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

/// Lends `work` zeroed limbs, in parts of these lengths.
#[inline(always)]
fn with_limbs<const N: usize>(lengths: [usize; N], work: impl FnOnce([&mut [u64]; N])) {
    let (mut small, mut medium, mut large);
    let mut rest: &mut [u64] = match lengths.iter().sum() {
        ..=48 => {
            small = [0; 48];
            &mut small
        }
        49..=256 => {
            medium = [0; 256];
            &mut medium
        }
        total => {
            large = vec![0; total];
            &mut large
        }
    };
    work(lengths.map(|length| rest.split_off_mut(..length).expect("there is room for every part")));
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

/// Gives `take` the product, once it has finished with the operands.
#[inline(always)]
pub fn multiply(x: &[u32], y: &[u32], take: impl FnOnce(&[u64])) {
    let (short, long) = if x.len() <= y.len() { (x, y) } else { (y, x) };
    let (rows, columns) = (short.len().div_ceil(2), long.len().div_ceil(2));
    with_limbs([rows, columns, rows + columns], |[x, y, product]| {
        pack(short, x);
        pack(long, y);
        for (row, &factor) in x.iter().enumerate() {
            product[row + columns] = add_row(&mut product[row..], y, factor);
        }
        take(product);
    });
}

/// The same for `x * y / 2^(32 * length) mod modulus`, where `inverse * modulus` is -1 in its lowest limb.
#[inline(always)]
pub fn montgomery(operands: [&[u32]; 3], inverse: u64, take: impl FnOnce(&[u64])) {
    let length = operands[0].len() / 2;
    with_limbs([length, length, length, 2 * length], |[x, y, modulus, sum]| {
        for (words, limbs) in operands.into_iter().zip([&mut *x, y, modulus]) {
            pack(words, limbs);
        }
        take(reduced_product(x, y, modulus, inverse, sum));
    });
}

#[inline(always)]
fn reduced_product<'a>(x: &[u64], y: &[u64], modulus: &[u64], inverse: u64, sum: &'a mut [u64]) -> &'a [u64] {
    let length = modulus.len();
    let mut overflow = 0;
    for (row, &factor) in x.iter().enumerate() {
        let window = &mut sum[row..=row + length];
        // Adding this multiple of the modulus clears the window's lowest limb.
        let multiple = factor.wrapping_mul(y[0]).wrapping_add(window[0]).wrapping_mul(inverse);
        let mut carries = [0; 2];
        for ((limb, &y), &modulus) in window.iter_mut().zip(y).zip(modulus) {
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
        for (limb, &modulus) in result.iter_mut().zip(modulus) {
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

/// `result = x + y` or `x - y`, where `y` is no longer than the other two. Returns the carry or the borrow.
#[inline(always)]
pub fn add_or_subtract<const SUBTRACTS: bool>(result: &mut [u32], x: &[u32], y: &[u32]) -> bool {
    let (odd_y, y) = y.as_rchunks::<2>();
    let upper = x.len() - 2 * y.len();
    let ((upper_result, result), (upper_x, x)) = (result.split_at_mut(upper), x.split_at(upper));
    let mut carry = false;
    for ((pair, &x), &y) in result.as_chunks_mut().0.iter_mut().zip(x.as_chunks().0).zip(y).rev() {
        let limb;
        (limb, carry) = if SUBTRACTS {
            join(x).borrowing_sub(join(y), carry)
        } else {
            join(x).carrying_add(join(y), carry)
        };
        *pair = split(limb);
    }
    let mut y = odd_y.first().copied().unwrap_or(0);
    for (word, &x) in upper_result.iter_mut().zip(upper_x).rev() {
        (*word, carry) = if SUBTRACTS { x.borrowing_sub(y, carry) } else { x.carrying_add(y, carry) };
        y = 0;
    }
    carry
}

/// `quotient = x / divisor`, for slices of one length. Returns the remainder.
///
/// With `2^64 = whole * divisor + rest` and `rest` at most `divisor`, a step divides only
/// `remainder * rest + limb % divisor`, which fits a limb. That is the one division for which the next step
/// waits, and a product with the reciprocal does it.
#[inline(always)]
pub fn divide(quotient: &mut [u32], x: &[u32], divisor: NonZeroU32) -> u32 {
    let divisor = NonZeroU64::from(divisor);
    let whole = u64::MAX / divisor;
    let rest = u64::MAX % divisor + 1;
    let divide = |number: u64| {
        let estimate = ((u128::from(number) * u128::from(whole)) >> 64) as u64;
        let remainder = number - estimate * divisor.get();
        let is_short = remainder >= divisor.get();
        (
            estimate + u64::from(is_short),
            select_unpredictable(is_short, remainder.wrapping_sub(divisor.get()), remainder),
        )
    };
    let ((odd_quotient, quotient), (odd_x, x)) = (quotient.as_rchunks_mut::<2>(), x.as_rchunks::<2>());
    let (top, mut remainder) = divide(odd_x.first().map_or(0, |&word| word.into()));
    odd_quotient.fill(top as u32);
    for (pair, &limb) in quotient.iter_mut().zip(x) {
        let (from_limb, left) = divide(join(limb));
        let (from_rest, next) = divide(remainder * rest + left);
        (*pair, remainder) = (split(remainder * whole + from_limb + from_rest), next);
    }
    remainder as u32
}
