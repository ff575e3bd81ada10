//! Makes a class's methods and its vtable.
//!
//! A vtable has only the methods of classes. A call that resolves to an interface's method is an interface
//! call whatever its opcode, so linking never has to look for default methods.

use std::sync::atomic::Ordering;

use dalvik_abi::MethodWord;
use dalvik_abi::calls::MethodCell;
use dalvik_dex::AccessFlags;
use dalvik_dex::read::ClassData;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::LinkError;
use crate::class::Members;
use crate::{Class, Group, Method, Runtime, Unheld};

impl Runtime {
    pub(super) fn link_methods(
        &self,
        class: &Class,
        data: &ClassData,
        members: &mut Members,
    ) -> Result<(), LinkError> {
        let dex = class.definition().expect("only classes from a file declare methods").dex;
        let count = data.direct_methods.len() + data.virtual_methods.len();
        let mut methods = Vec::with_capacity(count);
        for (encoded, word) in data.methods().zip(self.allocate_cells(class.group(), count)?) {
            let id = dex.file.method_id(encoded.index)?;
            if !dex.is_sound {
                dex.method_descriptor(id.proto)?;
            }
            // SAFETY: the name is that file's, and the methods go in the class's group.
            methods.push(unsafe { Method::new(word, class, dex.file.string(id.name)?, encoded) });
        }
        if let Some(method) = methods[..data.direct_methods.len()].iter().find(|method| method.is_virtual()) {
            return Err(LinkError::format(format!(
                "{}: '{method}' is virtual, but listed as direct",
                dex.file.origin()
            )));
        }

        let inherited = class.superclass().map_or(&[][..], |superclass| &superclass.members().vtable);
        let placements = if class.is_interface() {
            for method in methods.iter_mut().filter(|method| method.is_virtual()) {
                method.slot = members.interface_slots;
                members.interface_slots += 1;
            }
            Vec::new()
        } else {
            assign_slots(&mut methods, inherited)?
        };

        let methods: &[Method] = class.group().keep(methods.into_boxed_slice());
        methods.iter().for_each(|method| self.publish(method));
        // SAFETY: they are in the group of the class whose members these are.
        members.methods = Some(unsafe { Unheld::new(methods) });
        let mut vtable = inherited.to_vec();
        for (slot, method) in placements {
            // SAFETY: as above.
            let method = unsafe { Unheld::new(&methods[method]) };
            match vtable.get_mut(slot) {
                Some(entry) => *entry = method,
                None => vtable.push(method),
            }
        }
        members.vtable = vtable.into();
        Ok(())
    }

    pub(super) fn allocate_cells(
        &self,
        group: &Group,
        count: usize,
    ) -> Result<impl Iterator<Item = MethodWord>, LinkError> {
        let first = self.allocate_metadata(group, count.max(1) * size_of::<MethodCell>())?;
        Ok((first..).step_by(size_of::<MethodCell>()).map(MethodWord))
    }

    /// Makes the method's word lead to it, and to the interpreter.
    pub(super) fn publish(&self, method: &Method) {
        // SAFETY: the cell was allocated for it.
        let cell = unsafe { self.base().cell(method.word) };
        cell.entrypoint.store(self.stubs.interpreter, Ordering::Relaxed);
        cell.runtime_method.store(std::ptr::from_ref(method).expose_provenance(), Ordering::Release);
        self.method_words.add(method.word);
    }
}

/// Returns each slot that one of `methods` takes, with that method's position; new slots come in order.
fn assign_slots(
    methods: &mut [Method],
    inherited: &[Unheld<Method>],
) -> Result<Vec<(usize, usize)>, LinkError> {
    let mut by_name = FxHashMap::<u32, SmallVec<[usize; 2]>>::default();
    for (position, method) in methods.iter().enumerate().filter(|(_, method)| method.is_virtual()) {
        by_name.entry(method.name_hash).or_default().push(position);
    }
    let mut placements = Vec::new();
    let mut overrides = vec![false; methods.len()];
    for (slot, old) in inherited.iter().enumerate() {
        let mut candidates = by_name.get(&old.name_hash).into_iter().flatten();
        let Some(&position) = candidates.find(|&&position| methods[position].has_signature_of(old)) else {
            continue;
        };
        let new = &mut methods[position];
        if !old.flags.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
            && !new.class().is_in_package_of(old.class())
        {
            continue;
        }
        if old.flags.contains(AccessFlags::FINAL) {
            return Err(LinkError::incompatible(format!(
                "class {} overrides final method '{old}'",
                new.class()
            )));
        }
        new.class().loader().agree_with(old.class().loader(), || old.descriptor())?;
        (new.slot, overrides[position]) = (slot as u32, true);
        placements.push((slot, position));
    }
    let added = methods
        .iter_mut()
        .enumerate()
        .filter(|(position, method)| method.is_virtual() && !overrides[*position]);
    for ((position, method), slot) in added.zip(inherited.len()..) {
        method.slot = slot as u32;
        placements.push((slot, position));
    }
    Ok(placements)
}

/// Whether `finalize` does anything. `Object`'s methods come first in every vtable.
pub(super) fn has_finalizer(vtable: &[Unheld<Method>]) -> bool {
    let finalize = vtable.iter().find(|method| method.name() == b"finalize" && method.descriptor() == b"()V");
    let is_empty = |method: &Method| method.code().is_some_and(|code| code.bytecode.len() == 1);
    finalize.is_some_and(|method| method.class().superclass().is_some() && !is_empty(method))
}
