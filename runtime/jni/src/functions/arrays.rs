//! Arrays. Only a critical region of the host's gets the address of one; all else is a copy.

use std::ops::Range;

use dalvik_abi::Storage;
use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_core::exception::Fault;
use dalvik_core::{Handle, Ref};
use dalvik_known::Known;

use super::hex;
use crate::call::Call;
use crate::side::{Machine, Outcome, fatal};

/// The modes of a release, besides 0.
const COMMIT: i32 = 1;
const ABORT: i32 = 2;

/// An array in a critical region. Code may take one array as both its source and its target, so a copy is shared.
pub struct Critical {
    /// A root.
    pub array: u32,
    address: u64,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Array<'s> {
    object: Handle<'s>,
    kind: Storage,
    length: usize,
}

impl<'s> Array<'s> {
    #[inline(always)]
    fn take(call: &mut Call<'_, 's>, fits: impl FnOnce(Storage) -> bool) -> Outcome<Self> {
        let object = call.object()?;
        let class = call.cx.class_of(object);
        match class.component().and_then(|component| component.storage()) {
            Some(kind) if fits(kind) => Ok(Self { object, kind, length: call.cx.get(object).length() }),
            Some(_) => Err(fatal(format_args!("it is not the function for a {class}"))),
            None => Err(fatal(format_args!("a {class} is no array"))),
        }
    }

    /// Runs `body`, which can reach no safepoint, on the bytes of some elements.
    #[inline(always)]
    fn with_bytes<R>(self, call: &Call<'_, '_>, range: Range<usize>, body: impl FnOnce(&mut [u8]) -> R) -> R {
        assert!(self.kind != Storage::Reference && range.start <= range.end && range.end <= self.length);
        let (first, shift) = (data_of(call.cx.get(self.object)), self.kind.log2_size());
        // SAFETY: they are inside the array, which stays in place while the scope is borrowed.
        body(unsafe { std::slice::from_raw_parts_mut(first.add(range.start << shift), range.len() << shift) })
    }

    #[inline(always)]
    fn copy_out(self, call: &Call<'_, '_>, range: Range<usize>, address: u64) -> Outcome<()> {
        self.with_bytes(call, range, |bytes| call.side.write(address, bytes))
    }

    fn copy_in(self, call: &mut Call<'_, '_>, range: Range<usize>, address: u64) -> Outcome<()> {
        if self.kind == Storage::Boolean {
            // Compiled code counts on a boolean being 0 or 1.
            let given = call.side.read_vec(address, range.len())?;
            let store =
                |bytes: &mut [u8]| bytes.iter_mut().zip(given).for_each(|(to, from)| *to = from.min(1));
            self.with_bytes(call, range.clone(), store);
        } else {
            self.with_bytes(call, range.clone(), |bytes| call.side.read(address, bytes))?;
        }
        self.note(call, range);
        Ok(())
    }

    #[inline(always)]
    fn note(self, call: &mut Call<'_, '_>, range: Range<usize>) {
        if call.is_traced() {
            let shown = self.with_bytes(call, range, |bytes| hex(bytes));
            call.note(|| shown);
        }
    }

    fn lend(self, call: &mut Call<'_, '_>) -> Outcome<u64> {
        let address = call.side.allocate((self.length << self.kind.log2_size()).max(1));
        let address =
            address.ok_or_else(|| call.cx.throw_out_of_memory("no native memory for a copy of an array"))?;
        self.copy_out(call, 0..self.length, address)?;
        call.lent(address)
    }

    #[inline(always)]
    fn range(self, call: &mut Call<'_, '_>) -> Outcome<Range<usize>> {
        let (start, count) = (i64::from(call.int()), i64::from(call.int()));
        let (end, length) = (start + count, self.length);
        if start >= 0 && count >= 0 && end <= length as i64 {
            return Ok(start as usize..end as usize);
        }
        let message = match count {
            ..0 => format!("Length {count} is negative"),
            _ => format!("Array region {start}..{end} out of bounds for length {length}"),
        };
        Err(call.throw(Known::ArrayIndexOutOfBoundsException, message))
    }

    #[inline(always)]
    fn index(self, call: &mut Call<'_, '_>) -> Outcome<usize> {
        let index = call.int();
        let valid = usize::try_from(index).ok().filter(|&index| index < self.length);
        valid.ok_or_else(|| call.cx.throw_fault(Fault::Index { index, length: self.length as i32 }).into())
    }
}

fn data_of(array: Ref<'_>) -> *mut u8 {
    array.address().wrapping_add(ARRAY_DATA_OFFSET as usize)
}

pub fn length(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let array = Array::take(call, |_| true)?;
    call.give_size(array.length)
}

pub fn new(call: &mut Call<'_, '_>, kind: Storage) -> Outcome<u64> {
    let (length, class) = (call.int(), call.cx.primitive_array_class(kind)?);
    let array = call.cx.new_array(class, length)?;
    call.give_object(array)
}

pub fn new_of_objects(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (length, component, initial) = (call.int(), call.class()?, call.nullable()?);
    if component.is_primitive() {
        return Err(fatal(format_args!("{component} is a primitive type")));
    }
    let class = call.cx.array_class(component)?;
    let array = call.cx.new_array(class, length)?;
    if initial.is_some() {
        (0..length as usize).try_for_each(|index| store(call, array, index, initial))?;
    }
    call.give_object(array)
}

pub fn element(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let array = Array::take(call, |kind| kind == Storage::Reference)?;
    let index = array.index(call)?;
    call.give(call.cx.element_value(array.object, index), Storage::Reference)
}

pub fn set_element(call: &mut Call<'_, '_>) -> Outcome<()> {
    let array = Array::take(call, |kind| kind == Storage::Reference)?;
    let (index, value) = (array.index(call)?, call.nullable()?);
    store(call, array.object, index, value)
}

fn store(call: &mut Call<'_, '_>, array: Handle<'_>, index: usize, value: Option<Handle<'_>>) -> Outcome<()> {
    let component = call.cx.class_of(array).component().expect("it is an array");
    if let Some(class) =
        value.map(|value| call.cx.class_of(value)).filter(|class| !class.is_subtype_of(component))
    {
        let message = format_args!("type mismatch: can not store {class} to {component}[{index}]");
        return Err(call.throw(Known::ArrayStoreException, message));
    }
    call.cx.set_element_value(array, index, value.into());
    Ok(())
}

pub fn region(call: &mut Call<'_, '_>, kind: Storage) -> Outcome<()> {
    let array = Array::take(call, |found| found == kind)?;
    let (range, address) = (array.range(call)?, call.pointer());
    array.copy_out(call, range, address)
}

pub fn set_region(call: &mut Call<'_, '_>, kind: Storage) -> Outcome<()> {
    let array = Array::take(call, |found| found == kind)?;
    let (range, address) = (array.range(call)?, call.word());
    array.copy_in(call, range, address)
}

pub fn elements(call: &mut Call<'_, '_>, kind: Storage) -> Outcome<u64> {
    Array::take(call, |found| found == kind)?.lend(call)
}

pub fn release(call: &mut Call<'_, '_>, kind: Storage) -> Outcome<()> {
    let (array, address, mode) = (Array::take(call, |found| found == kind)?, call.pointer(), call.int());
    if !call.is_lent(address)? {
        return Ok(());
    }
    if mode != ABORT {
        array.copy_in(call, 0..array.length, address)?;
    }
    if mode == COMMIT { Ok(()) } else { call.take_back(address) }
}

/// Adds `change` to the depth of the array's critical region, if it is in one, and gives its address and the new depth.
#[inline(always)]
fn nest(call: &Call<'_, '_>, array: Array<'_>, change: isize) -> Option<(u64, usize)> {
    let mut criticals = call.env.criticals.borrow_mut();
    let position =
        criticals.iter().rposition(|critical| critical.array == call.cx.get(array.object).raw())?;
    let Critical { address, depth, .. } = &mut criticals[position];
    *depth = depth.strict_add_signed(change);
    let found = (*address, *depth);
    if found.1 == 0 {
        criticals.swap_remove(position);
    }
    Some(found)
}

pub fn critical(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (array, is_copy) =
        (Array::take(call, |kind| kind != Storage::Reference)?, call.machine == Machine::Guest);
    if let Some((address, _)) = nest(call, array, 1) {
        return call.answer_is_copy(is_copy).map(|()| address);
    }
    let address = if is_copy {
        array.lend(call)?
    } else {
        call.answer_is_copy(false)?;
        call.env.pins.update(|pins| pins + 1);
        data_of(call.cx.get(array.object)).expose_provenance() as u64
    };
    call.env.criticals.borrow_mut().push(Critical {
        array: call.cx.get(array.object).raw(),
        address,
        depth: 1,
    });
    Ok(address)
}

pub fn release_critical(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (array, given, mode) =
        (Array::take(call, |kind| kind != Storage::Reference)?, call.pointer(), call.int());
    let is_copy = call.machine == Machine::Guest;
    // HotSpot pays no heed to the mode.
    let Some((address, depth)) = nest(call, array, if is_copy && mode == COMMIT { 0 } else { -1 }) else {
        return call.frown(format_args!("the array is in no critical region"));
    };
    if given != address {
        call.frown(format_args!("{given:#x} is not what JNI handed out"))?;
    }
    if is_copy {
        // On Android it is the array itself, so even `JNI_ABORT` undoes nothing.
        array.copy_in(call, 0..array.length, address)?;
        return if depth == 0 { call.take_back(address) } else { Ok(()) };
    }
    call.env.pins.update(|pins| pins.saturating_sub((depth == 0).into()));
    if address != data_of(call.cx.get(array.object)).addr() as u64 {
        return Err(fatal(
            "the array has been moved, since another JNI function was called in its critical region",
        ));
    }
    Ok(())
}
