//! The code cache. It is here, and not with the compiler, because the stack walker reads its tables and the
//! collector patches and frees its code.

mod memory;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, OnceLock};

use dalvik_abi::code::{FrameMap, MachineCode, ObjectId, Site, SiteKind};
use dalvik_abi::source_map::SourceMap;
use memory::CodeMemory;
use parking_lot::Mutex;

use crate::stack::{CompiledFrame, PhysicalFrame};
use crate::thread::Thread;
use crate::{Global, Group, Method, Runtime, Scope, Unheld};

/// Installed machine code. It is freed once it has been retired and has no frame left.
pub struct InstalledCode {
    pub(crate) method: Unheld<Method>,
    /// The pc of the loop, if this is entered there and not called.
    pub loop_entry: Option<u32>,
    pub start: usize,
    pub size: usize,
    pub frame_size: u32,
    pub frames: Box<[FrameMap]>,
    pub source_map: SourceMap,
    /// It dies with any of these, and its frames keep them all. Permanent groups are left out.
    pub(crate) groups: Box<[Unheld<Group>]>,
    sites: Box<[Site]>,
    objects: BTreeMap<ObjectId, Global>,
    embedded_objects: Box<[(u32, Global)]>,
    retired: AtomicBool,
    invalidated: AtomicBool,
    has_frames: AtomicBool,
}

impl InstalledCode {
    /// # Safety
    /// The code has a frame or has not been retired, and no group is unloaded while the result is in use.
    #[inline]
    pub unsafe fn method(&self) -> &Method {
        &self.method
    }

    #[inline]
    pub(crate) fn site_at(&self, return_address: usize) -> &Site {
        let offset = (return_address - self.start) as u32;
        let index = self.sites.binary_search_by_key(&offset, |site| site.return_offset);
        &self.sites[index.unwrap_or_else(|_| panic!("no site at {offset:#x} in {}", self.method))]
    }

    /// An object that a frame state names.
    pub fn object(&self, id: ObjectId) -> Global {
        self.objects[&id]
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = Global> {
        self.objects.values().copied()
    }

    pub(crate) fn names_unloading_classes(&self) -> bool {
        self.groups.iter().any(|group| group.is_unloading())
    }

    /// Lets the code be freed. Its frames run on.
    ///
    /// # Safety
    /// Nothing will enter it again.
    pub unsafe fn retire(&self) {
        self.retired.store(true, Release);
    }

    pub fn is_retired(&self) -> bool {
        self.retired.load(Acquire)
    }

    /// Whether its frames must not run on.
    pub fn is_invalidated(&self) -> bool {
        self.invalidated.load(Acquire)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("the code cache is full")]
    Full,
    #[error("cannot map executable memory: {0}")]
    Map(#[from] io::Error),
}

#[derive(Default)]
pub struct CodeCache {
    /// Mapped when the first method is installed.
    memory: OnceLock<CodeMemory>,
    installed: Mutex<Installed>,
}

#[derive(Default)]
struct Installed {
    all: Vec<Arc<InstalledCode>>,
    /// The code that embeds an object of the nursery: all that a minor collection needs to patch.
    young: Vec<Arc<InstalledCode>>,
}

impl CodeCache {
    /// All code that has not been freed.
    pub fn all(&self) -> Vec<Arc<InstalledCode>> {
        self.installed.lock().all.clone()
    }

    pub(crate) fn bytes_in_use(&self) -> usize {
        self.memory.get().map_or(0, CodeMemory::bytes_in_use)
    }

    pub fn has_room_for(&self, machine: &MachineCode) -> bool {
        self.memory.get().is_none_or(|memory| memory.has_room_for(machine.bytes.len()))
    }

    /// # Safety
    /// If `address` is in compiled code, that is not freed while the result is in use.
    #[inline]
    pub unsafe fn containing(&self, address: usize) -> Option<&InstalledCode> {
        // SAFETY: the caller's promise.
        unsafe { self.memory.get()?.owner_of(address).as_ref() }
    }

    /// Patches the references that have moved, and after a full collection frees what is no longer needed.
    ///
    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn after_collection(&self, runtime: &Runtime, threads: &[Arc<Thread>], full: bool) {
        let Some(memory) = self.memory.get() else { return };
        if full {
            // SAFETY: the caller's promise.
            unsafe { self.sweep(runtime, threads) };
        }
        let Installed { all, young } = &mut *self.installed.lock();
        let candidates = if full { &*all } else { &*young };
        *young = candidates.iter().filter(|code| embed_objects(runtime, memory, code)).cloned().collect();
    }

    /// # Safety
    /// The world is stopped.
    unsafe fn sweep(&self, runtime: &Runtime, threads: &[Arc<Thread>]) {
        let Some(memory) = self.memory.get() else { return };
        // SAFETY: the caller's promise.
        unsafe { for_each_compiled_frame(threads, |_, frame| frame.code.has_frames.store(true, Relaxed)) };
        let Installed { all, young } = &mut *self.installed.lock();
        let is_dead = |code: &Arc<InstalledCode>| code.is_retired() && !code.has_frames.load(Relaxed);
        young.retain(|code| !is_dead(code));
        for code in all.extract_if(.., |code| is_dead(code)) {
            code.objects().for_each(|global| runtime.dependent_globals.release(runtime, global));
            memory.free(code.start, code.size);
        }
        all.iter().for_each(|code| code.has_frames.store(false, Relaxed));
    }
}

/// Writes the present references into `code`, and says whether any is in the nursery.
fn embed_objects(runtime: &Runtime, memory: &CodeMemory, code: &InstalledCode) -> bool {
    let mut any_young = false;
    for &(offset, object) in &code.embedded_objects {
        let reference = runtime.slot_of(object).load(Relaxed);
        memory.update(code.start + offset as usize, &reference.to_le_bytes());
        any_young |= runtime.heap.is_young(reference);
    }
    any_young
}

/// # Safety
/// The world is stopped.
unsafe fn for_each_compiled_frame(
    threads: &[Arc<Thread>],
    mut visit: impl FnMut(&Thread, CompiledFrame<'_>),
) {
    for thread in threads {
        // SAFETY: the caller's promise.
        for frame in unsafe { thread.frames() } {
            if let PhysicalFrame::Compiled(frame) = frame {
                visit(thread, frame);
            }
        }
    }
}

impl Scope<'_> {
    /// Copies `machine` into executable memory. `objects` are what its object ids stand for; the code keeps
    /// roots of its own to those that it needs. `groups` lead to every class that it names. This reaches no safepoint.
    ///
    /// # Safety
    /// `machine` was compiled for `method` in this VM, and `groups` has that of `method` unless it is permanent.
    pub unsafe fn install_code(
        &self,
        method: &Method,
        loop_entry: Option<u32>,
        machine: MachineCode,
        objects: &[Global],
        groups: &[&Group],
    ) -> Result<Arc<InstalledCode>, InstallError> {
        let (runtime, cache) = (self.runtime(), &self.runtime().code);
        let mut installed = cache.installed.lock();
        if cache.memory.get().is_none() {
            let _ = cache.memory.set(CodeMemory::map(runtime.options.code_size())?);
        }
        let memory = cache.memory.get().expect("it was just mapped");
        let start = memory.allocate(&machine.bytes).ok_or(InstallError::Full)?;
        let mut kept = BTreeMap::new();
        for id in machine.objects() {
            let Entry::Vacant(entry) = kept.entry(id) else { continue };
            let Ok(global) = runtime.dependent_globals.try_add(runtime, self.global(objects[id.0 as usize]))
            else {
                kept.into_values().for_each(|global| runtime.dependent_globals.release(runtime, global));
                memory.free(start, machine.bytes.len());
                return Err(InstallError::Full);
            };
            entry.insert(global);
        }
        // SAFETY: the code is retired and freed when any of those groups is unloaded.
        let (method, groups) =
            unsafe { (Unheld::new(method), groups.iter().map(|&group| Unheld::new(group)).collect()) };
        let code = Arc::new(InstalledCode {
            method,
            loop_entry,
            start,
            size: machine.bytes.len(),
            frame_size: machine.frame_size,
            embedded_objects: machine
                .embedded_objects
                .iter()
                .map(|(offset, id)| (*offset, kept[id]))
                .collect(),
            frames: machine.frames.into(),
            source_map: machine.source_map,
            groups,
            sites: machine.sites.into(),
            objects: kept,
            retired: AtomicBool::new(false),
            invalidated: AtomicBool::new(false),
            has_frames: AtomicBool::new(false),
        });
        memory.set_owner(start, code.size, Arc::as_ptr(&code));
        if embed_objects(runtime, memory, &code) {
            installed.young.push(Arc::clone(&code));
        }
        installed.all.push(Arc::clone(&code));
        Ok(code)
    }

    /// Makes every frame of `codes`, which are retired, leave for the interpreter when it next has control.
    pub fn invalidate_code(&mut self, codes: &[Arc<InstalledCode>]) {
        let stub = self.runtime().stubs.deoptimize_on_return;
        self.stop_the_world(|_, threads| {
            codes.iter().for_each(|code| code.invalidated.store(true, Release));
            // A frame that is in a runtime call finds out when that ends.
            let patch = |thread: &Thread, frame: CompiledFrame<'_>| {
                if frame.code.is_invalidated() && frame.site.kind == SiteKind::Invoke {
                    // SAFETY: the world is stopped, and the walker found the slot.
                    unsafe { thread.stack.patch_return(frame.return_slot, stub) };
                }
            };
            // SAFETY: the world is stopped.
            unsafe { for_each_compiled_frame(threads, patch) };
        });
    }

    /// Frees the retired code that has no frame.
    pub fn sweep_code(&mut self) {
        let runtime = self.runtime();
        // SAFETY: the world is stopped.
        self.stop_the_world(|_, threads| unsafe { runtime.code.sweep(runtime, threads) });
    }
}
