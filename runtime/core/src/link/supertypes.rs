//! Writes a class's table: its display, its hash table of other supertypes, and its vtable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use dalvik_abi::class::{ClassTable, DISPLAY_SIZE, Supertype, offsets};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::layout::InstanceLayout;
use crate::class::Members;
use crate::{Class, Group, Scope, Throws, Unheld};

const ENTRY_SIZE: u32 = size_of::<Supertype>() as u32;

/// Gives each class that is in no display its place in the hash tables of its subtypes.
///
/// Two keys must differ, and a table is as large as it takes for their low bits to. So the least free key is
/// handed out, and keys stay below the most classes that were ever loaded at once, which metadata has no room
/// to take near the end of their range.
#[derive(Default)]
pub(crate) struct SupertypeKeys(Mutex<Keys>);

#[derive(Default)]
struct Keys {
    end: u32,
    free: BinaryHeap<Reverse<u32>>,
}

impl SupertypeKeys {
    fn take(&self) -> u32 {
        let Keys { end, free } = &mut *self.0.lock();
        free.pop().map_or_else(|| std::mem::replace(end, *end + ENTRY_SIZE), |Reverse(key)| key)
    }

    fn free(&self, key: u32) {
        self.0.lock().free.push(Reverse(key));
    }

    /// `class` is being unloaded, and with it all its subtypes.
    pub(crate) fn take_back_from(&self, class: &Class) {
        if class.table().display_offset == 0 {
            self.free(class.table().supertype_key);
        }
    }
}

impl Scope<'_> {
    /// Completes `class`. `covariant` are the supertypes that an array has because its component has.
    pub(super) fn finish_class(
        &mut self,
        class: &Class,
        members: Members,
        instance: &InstanceLayout,
        covariant: Vec<&Class>,
    ) -> Throws<()> {
        let (base, parent) = (self.base(), class.display_parent.as_deref().map(Class::table));
        let _ = class.members.set(members);

        let mut display = parent.map_or([0; DISPLAY_SIZE], |parent| parent.display);
        let may_be_displayed = !class.innermost_element().is_interface();
        let depth = display.iter().position(|&entry| entry == 0).filter(|_| may_be_displayed);
        let display_offset = depth.map_or(0, |depth| {
            display[depth] = class.word.0;
            offsets::DISPLAY as u32 + 4 * depth as u32
        });

        let (near, far): (Vec<u32>, Vec<u32>) =
            instance.references.iter().partition(|&&offset| offset / 4 < u64::BITS);
        let parent_bits = parent.map_or(0, |parent| parent.reference_bits);
        let (far_references, far_reference_count) =
            self.extend_far_references(class.group(), parent, &far)?;

        let direct = class.interfaces().chain(class.display_parent.as_deref());
        let inherited = direct.flat_map(Class::hashed_supertypes);
        let mut seen = FxHashSet::default();
        let hashed = depth.is_none().then_some(class).into_iter().chain(inherited).chain(covariant);
        // SAFETY: a class keeps its supertypes.
        let hashed =
            hashed.filter(|above| seen.insert(above.word)).map(|above| unsafe { Unheld::new(above) });
        let hashed = class.hashed_supertypes.get_or_init(|| hashed.collect());
        let keys = &self.runtime().loaders.supertype_keys;
        let own_key = depth.is_none().then(|| keys.take());
        let supertype_key = own_key.unwrap_or(0);
        let key_of = |above: &Class| if above == class { supertype_key } else { above.table().supertype_key };
        let (supertypes, supertype_mask) = self
            .write_hash_table(class.group(), hashed, key_of)
            .inspect_err(|_| own_key.into_iter().for_each(|key| keys.free(key)))?;

        let table = ClassTable {
            instance_size: instance.size,
            shape: instance.shape,
            element: instance.element,
            state: AtomicU8::new(0),
            slow_allocation: instance.has_finalizer,
            reference_bits: near.iter().fold(parent_bits, |bits, offset| bits | 1 << (offset / 4)),
            far_references,
            far_reference_count,
            component: class.component().map_or(0, |component| component.word.0),
            mirror: AtomicU32::new(0),
            display_offset,
            supertype_key,
            supertypes,
            supertype_mask,
            display,
            runtime_class: std::ptr::from_ref(class).expose_provenance(),
        };
        // SAFETY: `allocate_class` made room for the table and the vtable, and no other thread knows the class.
        unsafe {
            base.write_table(class.word, table);
            self.write_words(
                class.word.0 + offsets::VTABLE as u32,
                class.members().vtable.iter().map(|method| method.word.0),
            );
        }
        Group::add_class(class);
        Ok(())
    }

    /// # Safety
    /// That metadata has been allocated for them.
    unsafe fn write_words(&self, offset: u32, words: impl IntoIterator<Item = u32>) {
        for (word, offset) in words.into_iter().zip((offset..).step_by(4)) {
            // SAFETY: the caller's promise.
            unsafe { self.base().word(offset) }.store(word, Ordering::Relaxed);
        }
    }

    /// Returns the offset and mask of the smallest table in which no two of `supertypes` collide. The slots
    /// for the methods of each interface follow it.
    fn write_hash_table(
        &mut self,
        group: &Group,
        supertypes: &[Unheld<Class>],
        key_of: impl Fn(&Class) -> u32,
    ) -> Throws<(u32, u32)> {
        let mut places = FxHashSet::default();
        let mut size = supertypes.len().next_power_of_two() as u32 * ENTRY_SIZE;
        while !supertypes.iter().all(|above| places.insert(key_of(above) & (size - 1))) {
            places.clear();
            size *= 2;
        }
        let slots: u32 = supertypes.iter().map(|above| above.members().interface_slots).sum();
        let table = self.or_throw(self.runtime().allocate_metadata(group, (size + 4 * slots) as usize))?;
        let mut methods = table + size;
        for above in supertypes {
            // SAFETY: the mask keeps the entry inside the table.
            unsafe { self.write_words(table + (key_of(above) & (size - 1)), [above.word.0, methods]) };
            methods += 4 * above.members().interface_slots;
        }
        Ok((table, size - ENTRY_SIZE))
    }

    fn extend_far_references(
        &mut self,
        group: &Group,
        parent: Option<&ClassTable>,
        added: &[u32],
    ) -> Throws<(u32, u32)> {
        let (list, count) =
            parent.map_or((0, 0), |parent| (parent.far_references, parent.far_reference_count));
        if added.is_empty() {
            return Ok((list, count));
        }
        let extended =
            self.or_throw(self.runtime().allocate_metadata(group, (count as usize + added.len()) * 4))?;
        // SAFETY: the parent's list has `count` words, and the new one has room for those and the rest.
        unsafe {
            let inherited =
                (0..count).map(|index| self.base().word(list + 4 * index).load(Ordering::Relaxed));
            self.write_words(extended, inherited.chain(added.iter().copied()));
        }
        Ok((extended, count + added.len() as u32))
    }
}
