//! Keeps classes loaded for Rust code that refers to them and to none of their objects.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Group;
use crate::Runtime;

/// Keeps one group loaded until it and its clones are dropped, which any thread may do at any time.
#[derive(Clone)]
pub struct Hold {
    _token: Option<Arc<Token>>,
}

struct Token(&'static Group);

/// One list under one lock, so that a collection sees all holds as they were at one moment: a thread outside
/// the VM may go from a class to its superclass, and drop the hold on the first.
#[derive(Default)]
pub(super) struct Holds(Mutex<Vec<Weak<Token>>>);

impl Holds {
    pub(super) fn groups(&self) -> Vec<&'static Group> {
        self.0.lock().iter().filter_map(Weak::upgrade).map(|token| token.0).collect()
    }
}

impl Runtime {
    /// The caller has kept `group` loaded so far, or has reached no safepoint since it learnt of it.
    #[inline]
    pub fn hold(&self, group: &'static Group) -> Hold {
        Hold { _token: (!group.is_permanent).then(|| self.new_token(group)) }
    }

    fn new_token(&self, group: &'static Group) -> Arc<Token> {
        let (token, mut holds) = (Arc::new(Token(group)), self.groups.holds.0.lock());
        // Pruned only when the list would grow, which keeps the cost per hold constant.
        if holds.len() == holds.capacity() {
            holds.retain(|hold| hold.strong_count() != 0);
            let live = holds.len();
            holds.reserve(live);
        }
        holds.push(Arc::downgrade(&token));
        token
    }
}
