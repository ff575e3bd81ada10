//! The address space, as the host sees it.

use dalvik_arm64::{Access, Fault, FaultCause, MapError, Memory, PAGE_SIZE, Protection, Region};
use fastrand::Rng;

const START: u64 = 0x1_0000;
const PAGES: u64 = 24;

fn fault<T>(address: u64, access: Access, cause: FaultCause) -> Result<T, Fault> {
    Err(Fault { address, access, cause })
}

#[test]
fn random_mappings_agree_with_a_model() {
    let memory = Memory::new(START + PAGES * PAGE_SIZE).unwrap();
    let (mut rng, mut model) = (Rng::with_seed(1), [None; PAGES as usize]);
    for _ in 0..3000 {
        let first = rng.usize(..model.len());
        let mut pages = first..(first + rng.usize(1..6)).min(model.len());
        let (address, len) =
            (START + first as u64 * PAGE_SIZE, pages.len() as u64 * PAGE_SIZE - rng.u64(..PAGE_SIZE));
        let protection = [Protection::empty(), Protection::READ, Protection::READ_WRITE][rng.usize(..3)];
        let mapped = model[pages.clone()].iter().flatten().count();
        let (result, expected, now) = match rng.u8(..6) {
            0 => (memory.map(address, len, protection), Ok(()), Some(protection)),
            1 => {
                let expected = if mapped == 0 { Ok(()) } else { Err(MapError::Occupied) };
                (memory.map_if_free(address, len, protection), expected, Some(protection))
            }
            2 => {
                let expected = if mapped == pages.len() { Ok(()) } else { Err(MapError::Unmapped) };
                (memory.protect(address, len, protection), expected, Some(protection))
            }
            3 => {
                let gap = model.windows(pages.len()).rposition(|pages| pages.iter().all(Option::is_none));
                let expected = gap.map(|gap| START + gap as u64 * PAGE_SIZE).ok_or(MapError::NoRoom);
                assert_eq!(memory.map_anywhere(len, protection), expected);
                pages = gap.map_or(0..0, |gap| gap..gap + pages.len());
                (Ok(()), Ok(()), Some(protection))
            }
            _ => (memory.unmap(address, len), Ok(()), None),
        };
        assert_eq!(result, expected);
        if result.is_ok() {
            model[pages].fill(now);
        }
        let regions = memory.regions();
        for (address, &expected) in (START..).step_by(PAGE_SIZE as usize).zip(&model) {
            let listed = regions.iter().find(|Region { range, .. }| range.contains(&address));
            assert_eq!(
                (memory.protection(address), listed.map(|region| region.protection)),
                (expected, expected)
            );
        }
        assert_eq!(memory.mapped_bytes(), model.iter().flatten().count() as u64 * PAGE_SIZE);
    }
}

#[test]
fn absurd_ranges_are_refused() {
    let memory = Memory::new(1 << 20).unwrap();
    assert_eq!(memory.map(0, PAGE_SIZE, Protection::READ), Err(MapError::NoRoom));
    assert_eq!(memory.map(START + 1, 1, Protection::READ), Err(MapError::Invalid));
    assert_eq!(memory.map(START, 0, Protection::READ), Err(MapError::Invalid));
    for len in [1 << 20, u64::MAX - START, u64::MAX] {
        assert_eq!(memory.map(START, len, Protection::READ), Err(MapError::NoRoom));
        assert_eq!(memory.map_anywhere(len, Protection::READ), Err(MapError::NoRoom));
    }
    let last = memory.map_anywhere(1, Protection::READ_WRITE).unwrap();
    assert_eq!(memory.read_bytes(last, u64::MAX), fault(1 << 20, Access::Read, FaultCause::Unmapped));
    assert_eq!(memory.fill(u64::MAX, 0, 2), fault(u64::MAX >> 8, Access::Write, FaultCause::Unmapped));
    assert_eq!(memory.copy(0, u64::MAX, 0), Ok(()));
    assert!(Memory::new(1 << 50).is_err());
}

#[test]
fn an_access_stops_at_the_first_page_that_forbids_it() {
    let memory = Memory::new(1 << 20).unwrap();
    let (boundary, end) = (START + PAGE_SIZE, START + 2 * PAGE_SIZE);
    memory.map(START, 2 * PAGE_SIZE, Protection::READ_WRITE).unwrap();
    memory.fill(START, b'a', 2 * PAGE_SIZE).unwrap();
    memory.write(boundary + 2, 0u8).unwrap();
    memory.protect(boundary, 1, Protection::READ).unwrap();

    assert_eq!(memory.write(boundary - 4, 0u64), fault(boundary, Access::Write, FaultCause::Protected));
    assert_eq!(memory.c_string(0xb4 << 56 | (boundary - 3)).unwrap(), b"aaaaa");
    assert_eq!(memory.c_string(end - 3), fault(end, Access::Read, FaultCause::Unmapped));
    assert_eq!(memory.string_length(end - 3, 3), Ok(3));
    assert!(memory.compare(START, boundary, u64::MAX).unwrap() > 0);
    assert_eq!(
        memory.update(START + 2, |old: u32| old),
        fault(START + 2, Access::Write, FaultCause::Misaligned)
    );
    assert_eq!(memory.compare_exchange(START, 0x6161i16, -2), Ok(0x6161));
    assert_eq!(memory.read(START), Ok(0x6161_fffeu32));

    memory.discard(START, 1).unwrap();
    memory.map(boundary, 1, Protection::READ).unwrap();
    assert_eq!(memory.read(boundary - 8), Ok(0u128));
}
