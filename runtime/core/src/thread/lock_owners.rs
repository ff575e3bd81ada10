//! Works out who holds which lock, which nothing records: the frame of a monitor, and the synchronizers of a thread.

use std::sync::Arc;

use dalvik_dex::code::Op;
use dalvik_dex::flow::BlockId;
use dalvik_heap::HeapError;

use super::dump::owner_of_synchronizer;
use super::{Thread, ThreadState};
use crate::roots::visit_atomic;
use crate::stack::JavaFrame;
use crate::{Handle, Ref, Scope};

impl ThreadState<'_> {
    /// For each of `lock_entries`, the index of the frame that took it. `None` if the code does not account for
    /// them, as when the compiler has removed a lock that no other thread could see.
    pub fn frames_of_locks(&self) -> Option<Vec<usize>> {
        let mut frames = Vec::new();
        for (index, frame) in self.frames.iter().enumerate().rev() {
            frames.extend(std::iter::repeat_n(index, locks_held_by(frame)?));
        }
        (frames.len() == self.lock_entries.len()).then_some(frames)
    }
}

/// Counts along one path from the method's start.
fn locks_held_by(frame: &JavaFrame<'_>) -> Option<usize> {
    if frame.method.code().is_none() {
        return Some(0);
    }
    let flow = frame.method.flow().ok()?;
    let (mut seen, mut pending) = (vec![false; flow.blocks().len()], vec![(BlockId::ENTRY, 0usize)]);
    while let Some((id, mut held)) = pending.pop() {
        if std::mem::replace(&mut seen[id.index()], true) {
            continue;
        }
        let mut held_before = held;
        for instruction in flow.instructions_of(id) {
            if instruction.pc == frame.pc {
                return Some(held);
            }
            held_before = held;
            match instruction.op {
                Op::MonitorEnter => held += 1,
                Op::MonitorExit => held = held.saturating_sub(1),
                _ => {}
            }
        }
        pending.extend(flow.block(id).handlers.iter().map(|&handler| (handler, held_before)));
        pending.extend(flow.block(id).successors.iter().map(|&next| (next, held)));
    }
    None
}

impl<'s> Scope<'s> {
    /// Each `AbstractOwnableSynchronizer` that has an owner, with that thread's id. It walks the whole heap.
    pub fn owned_synchronizers(&mut self) -> Result<Vec<(u64, Handle<'s>)>, HeapError> {
        self.stop_the_world(|cx, threads| {
            let mut owned = Vec::new();
            let mut visit = |reference| {
                // SAFETY: the walk gives present references.
                let object = unsafe { Ref::from_raw(cx.base(), reference) };
                owned.extend(object.and_then(|it| Some((owner_of_synchronizer(it)?, cx.root(it)))));
            };
            // SAFETY: the world is stopped.
            unsafe { cx.runtime().heap.walk(cx.all_roots(threads), &mut visit) }?;
            Ok(owned)
        })
    }

    /// # Safety
    /// The world is stopped.
    unsafe fn all_roots(&self, threads: &[Arc<Thread>]) -> Vec<u32> {
        let (runtime, mut roots) = (self.runtime(), Vec::new());
        let visit = &mut |root: &mut u32| roots.push(*root);
        // SAFETY: the caller's promise.
        threads.iter().for_each(|thread| unsafe { thread.visit_roots(visit) });
        runtime.globals.visit(runtime, true, visit);
        runtime.dependent_globals.visit(runtime, true, visit);
        // SAFETY: nothing is unloaded while the world is stopped for this.
        unsafe { runtime.linked_classes() }
            .iter()
            .for_each(|class| visit_atomic(&class.table().mirror, visit));
        roots
    }
}
