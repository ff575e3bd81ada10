//! Frees the groups that a full collection has not reached.

use std::sync::atomic::Ordering::Relaxed;

use super::{Group, Reach};
use crate::Runtime;

impl Runtime {
    /// Has the engine forget what is dead and retire its code. The world is stopped.
    pub(crate) fn start_unloading(&self, reach: &Reach) {
        if !reach.other_groups.is_empty() {
            // SAFETY: a collection is under way, and goes on to `finish_unloading`.
            unsafe { self.engine.classes_unloading(self, &reach.other_code) };
        }
    }

    /// Frees the dead groups, once their code has been swept. The world is stopped.
    pub(crate) fn finish_unloading(&self, reach: Reach) {
        if !reach.other_groups.is_empty() {
            self.loaders.forget_unloading();
            reach.other_groups.iter().for_each(|group| self.announce_unloading(group));
            let dead: Vec<_> =
                self.groups.unloadable.lock().extract_if(.., |group| group.is_unloading()).collect();
            dead.iter().for_each(|group| self.free_contents(group));
        }
        self.groups.surviving_weight.store(self.groups.weight.load(Relaxed), Relaxed);
    }

    fn announce_unloading(&self, group: &Group) {
        for class in group.contents.lock().classes.iter().filter(|class| class.definition().is_some()) {
            self.classes_unloaded.fetch_add(1, Relaxed);
            if self.verbose_class.load(Relaxed) {
                crate::report(format_args!("[class,unload] {class}"));
            }
        }
    }

    fn free_contents(&self, group: &Group) {
        let contents = group.contents.lock();
        contents.classes.iter().for_each(|class| self.loaders.supertype_keys.take_back_from(class));
        contents.objects.iter().for_each(|&object| self.dependent_globals.release(self, object));
        for &(offset, bytes) in &contents.metadata {
            self.method_words.remove_all_in(offset..offset + bytes as u32);
            // SAFETY: it was allocated for this group, which nothing reaches.
            unsafe { self.heap.free_metadata(offset, bytes) };
        }
        self.groups.weight.fetch_sub(group.weight.load(Relaxed), Relaxed);
    }
}
