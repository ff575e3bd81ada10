//! Finds, while a full collection marks, which groups and which compiled code are in use.
//!
//! A group is in use if its anchor is, if a frame or a [`super::Held`] needs it, or if a loader that is in use
//! has been given one of its classes. Code is in use while all the groups that it names are. Only then are
//! their objects roots, so a static field that refers to its own loader does not keep that.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Group;
use crate::code::InstalledCode;
use crate::roots::{Visitor, visit_atomic};
use crate::stack::PhysicalFrame;
use crate::thread::Thread;
use crate::{Base, Global, Runtime};

pub(crate) struct Reach {
    base: Base,
    live_groups: Vec<Arc<Group>>,
    live_code: Vec<Arc<InstalledCode>>,
    /// What is still here when marking ends is dead.
    pub(super) other_groups: Vec<Arc<Group>>,
    pub(super) other_code: Vec<Arc<InstalledCode>>,
}

impl Reach {
    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn new(runtime: &Runtime, threads: &[Arc<Thread>]) -> Self {
        let groups = runtime.groups.all();
        if runtime.groups.any_unloadable() {
            groups.iter().for_each(|group| group.is_reached.store(group.is_permanent, Relaxed));
            runtime.groups.holds.reach_all();
            runtime.loaders.reach_from_permanent();
            // SAFETY: the caller's promise.
            for frame in threads.iter().flat_map(|thread| unsafe { thread.frames() }) {
                match frame {
                    PhysicalFrame::Compiled(frame) => frame.groups().for_each(Group::reach),
                    PhysicalFrame::Interpreted(frame) => {
                        // SAFETY: the walker found it.
                        let method = unsafe { (*frame).method };
                        method.inspect(|method| method.class().group().reach());
                    }
                }
            }
        }
        Self {
            base: runtime.base(),
            live_groups: Vec::new(),
            live_code: Vec::new(),
            other_groups: groups,
            other_code: runtime.code.all(),
        }
    }

    /// Visits the roots of what has newly proved to be in use, and says whether anything has.
    pub(crate) fn advance(&mut self, is_marked: &dyn Fn(u32) -> bool, visit: &mut Visitor<'_>) -> bool {
        let (base, groups_before, code_before) = (self.base, self.live_groups.len(), self.live_code.len());
        // SAFETY: it is this VM's.
        let is_marked = |anchor: Global| is_marked(unsafe { base.word(anchor.slot()) }.load(Relaxed));
        let is_live = |group: &mut Arc<Group>| !group.is_unloading() || group.anchor().is_some_and(is_marked);
        for group in self.other_groups.extract_if(.., is_live) {
            group.reach();
            group.loader.get().inspect(|loader| loader.reach_dependencies(&group));
            self.live_groups.push(group);
        }
        self.live_code.extend(self.other_code.extract_if(.., |code| !code.names_unloading_classes()));
        self.visit_from(groups_before, code_before, visit);
        self.live_groups.len() > groups_before || self.live_code.len() > code_before
    }

    /// Visits the roots of all that has proved to be in use so far.
    pub(crate) fn visit_live(&self, visit: &mut Visitor<'_>) {
        self.visit_from(0, 0, visit);
    }

    fn visit_from(&self, first_group: usize, first_code: usize, visit: &mut Visitor<'_>) {
        // SAFETY: each root is this VM's.
        let slot = |object: Global| unsafe { self.base.word(object.slot()) };
        for group in &self.live_groups[first_group..] {
            let contents = group.contents.lock();
            contents.classes.iter().for_each(|class| visit_atomic(&class.table().mirror, visit));
            contents.objects.iter().for_each(|&object| visit_atomic(slot(object), visit));
        }
        for object in self.live_code[first_code..].iter().flat_map(|code| code.objects()) {
            visit_atomic(slot(object), visit);
        }
    }
}

impl Group {
    pub(crate) fn reach(&self) {
        self.is_reached.store(true, Relaxed);
    }
}
