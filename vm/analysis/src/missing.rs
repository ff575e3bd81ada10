//! The classes and members of the platform that the program has wanted in vain.

use std::sync::Arc;

use dalvik_api::Result;
use dalvik_engine::inside::InsideVm;
use rustc_hash::FxHashSet;

use crate::Text;
use crate::session::Session;

/// A program can ask for any number of names.
const MOST_KEPT: usize = 1000;

#[derive(Default)]
pub struct Missing {
    /// Since they were last taken, in the order in which they were first met.
    recent: Vec<String>,
    remarked: FxHashSet<String>,
}

/// Remarks on each, once.
pub fn install(session: &Arc<Session>) -> Result<()> {
    let weak = Arc::downgrade(session);
    let listener = move |name: &str| {
        let Some(session) = weak.upgrade() else { return };
        if session.missing.lock().note(name) {
            let name = name.escape_debug();
            session.remark(&format!(
                "the program has asked for {name}, which is missing here; a device's answer may differ"
            ));
        }
    };
    session.vm.with_scope(|cx, _| {
        cx.runtime().on_missing(listener);
        Ok(())
    })
}

impl Missing {
    /// Returns whether it is new.
    fn note(&mut self, name: &str) -> bool {
        if self.recent.len() < MOST_KEPT && self.recent.iter().all(|known| known != name) {
            self.recent.push(name.to_owned());
        }
        self.remarked.len() < MOST_KEPT && self.remarked.insert(name.to_owned())
    }

    /// What has been met since the last call.
    pub fn take(&mut self) -> Vec<Text> {
        self.recent.drain(..).map(Text::from).collect()
    }
}
