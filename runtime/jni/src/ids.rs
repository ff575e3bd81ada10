//! Method and field ids. They keep no class loaded, and any number can be looked up safely.
//!
//! Each ends in a checksum, so that a stray number is refused and not taken for another member. Safety does not rest on
//! that: what an id may be used for is checked at each use.

use dalvik_core::{Field, Method, Ref, Scope, Throws};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::env::Env;
use crate::references::Reference;

const CHECK_BITS: u32 = 12;
/// A DEX file has at most 65,536 fields.
const POSITION_BITS: u32 = 16;

/// Our reference to the mirror of each class of a group that has field ids, by the class's word.
#[derive(Default)]
struct Holders(Mutex<FxHashMap<u32, u64>>);

#[inline]
fn seal(payload: u64) -> u64 {
    payload << CHECK_BITS | payload.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CHECK_BITS)
}

#[inline]
fn unseal(id: u64) -> Option<u64> {
    Some(id >> CHECK_BITS).filter(|&payload| seal(payload) == id)
}

pub fn of_method(method: &Method) -> u64 {
    seal(method.word.0.into())
}

#[inline]
pub fn method<'s>(cx: &Scope<'s>, id: u64) -> Option<&'s Method> {
    cx.method_with_word(unseal(id)?.try_into().ok()?).filter(|method| method.linker.is_none())
}

pub fn of_field(cx: &mut Scope<'_>, env: &Env, field: &Field) -> Throws<u64> {
    let class = field.class();
    let mirror = cx.mirror(class)?;
    let mut holders = class.group().extension::<Holders>().0.lock();
    let holder = holders.get(&class.word.0).copied().or_else(|| env.shared().own.add(cx.get(mirror).raw()));
    holders.extend(holder.map(|holder| (class.word.0, holder)));
    drop(holders);
    let holder = holder.ok_or_else(|| cx.throw_out_of_memory("too many classes have field ids"))?;
    let position = class.fields().iter().position(|each| each == field).expect("its class declares it");
    Ok(seal(holder << POSITION_BITS | position as u64))
}

#[inline]
pub fn field<'s>(cx: &Scope<'s>, env: &Env, id: u64) -> Option<&'s Field> {
    let payload = unseal(id)?;
    let mirror = env.shared().own.get(Reference::decode(payload >> POSITION_BITS)?)?;
    // SAFETY: the table is up to date while a thread runs.
    let class = unsafe { Ref::from_raw(cx.base(), mirror) }?.mirrored_class()?;
    class.fields().get(usize::from(payload as u16)).map(|field| cx.keep(field))
}
