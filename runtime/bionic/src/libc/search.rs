//! Sorting and searching, with a comparison of the guest's.

use dalvik_arm64::Access;

use crate::failure::{Outcome, Trap, attempt};
use crate::guest::Guest;
use crate::imports::{Pointer, Table};

pub fn register(t: &mut Table) {
    t.add("qsort", |g: &mut Guest, base: u64, count: u64, size: u64, order: u64| {
        qsort_r(g, base, count, size, order, 0)
    });
    t.add("qsort_r", qsort_r);
    t.add("bsearch", |g: &mut Guest, key: u64, base: u64, count: u64, size: u64, order: u64| {
        let mut range = 0..count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end - 1);
            let element = base.wrapping_add(middle.wrapping_mul(size));
            match g.call(order, &[key, element])? as i32 {
                0 => return Ok(Pointer(element)),
                ..0 => range.end = middle,
                _ => range.start = middle + 1,
            }
        }
        Ok(Pointer(0))
    });
    t.add("lfind", |g: &mut Guest, key: u64, base: u64, count: u64, size: u64, order: u64| {
        for element in
            (0..g.memory.read(count)?).map(|index: u64| base.wrapping_add(index.wrapping_mul(size)))
        {
            if g.call(order, &[key, element])? as i32 == 0 {
                return Ok(Pointer(element));
            }
        }
        Ok(Pointer(0))
    });
}

/// A merge sort of the elements' addresses, which comes to an end whatever the comparison answers.
pub fn qsort_r(g: &mut Guest, base: u64, count: u64, size: u64, order: u64, context: u64) -> Outcome {
    if count < 2 || size == 0 {
        return Ok(());
    }
    let total = count.saturating_mul(size);
    g.memory.check(base, total, Access::Write)?;
    // A comparison may sort too, so this is counted apart from the thread's working memory.
    let _charge = attempt(g.process.space.charge(16 * count))?
        .map_err(|_| Trap::Abort(format!("there is no memory to sort {count} elements")))?;
    let mut sorted: Vec<u64> = (0..count).map(|index| base + index * size).collect();
    let mut merged = Vec::with_capacity(sorted.len());
    for run in (0..).map(|round| 1usize << round).take_while(|&run| run < count as usize) {
        for pair in sorted.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let (Some(&first), Some(&second)) = (left.first(), right.first()) {
                let least = if g.call(order, &[first, second, context])? as i32 <= 0 {
                    &mut left
                } else {
                    &mut right
                };
                merged.extend(least.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut sorted, &mut merged);
        merged.clear();
    }
    let old = g.bytes(base, total)?;
    for (index, element) in (0..).zip(sorted) {
        g.memory.write_bytes(base + index * size, &old[(element - base) as usize..][..size as usize])?;
    }
    Ok(())
}
