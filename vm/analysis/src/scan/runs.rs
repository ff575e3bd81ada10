//! Which of the app's methods have really run.
//!
//! A call into the library may reach any override of its methods, and a reflective call anything at all. Few of them
//! ever run in a scan, and only those can have shaped a result.

use std::cell::{Cell, RefCell};

use dalvik_engine::inside::InsideVm;
use rustc_hash::FxHashSet;

use super::app::App;
use super::members::reference_to;
use super::own::OwnMethod;

#[derive(Default)]
pub struct Runs<'d> {
    /// What the loader's count was at the last look.
    count: Cell<u32>,
    words: RefCell<FxHashSet<u32>>,
    /// But for the initializers of classes.
    methods: RefCell<Vec<OwnMethod<'d>>>,
}

impl<'d> Runs<'d> {
    pub fn all(&self) -> Vec<OwnMethod<'d>> {
        self.methods.borrow().clone()
    }

    /// Notes those that have first run since the last look, and returns them.
    pub fn update(&self, app: &App<'d>) -> Vec<OwnMethod<'d>> {
        let (loader, mut words) = (app.session.vm.runtime_loader(), self.words.borrow_mut());
        let count = loader.decoded_methods();
        if self.count.replace(count) == count {
            return Vec::new();
        }
        let all = loader.defined_classes().into_iter().flat_map(|class| class.methods());
        let new =
            all.filter(|it| it.decoded().is_some() && it.name() != b"<clinit>" && words.insert(it.word.0));
        let new: Vec<_> = new.filter_map(|method| app.method(&reference_to(method))).collect();
        self.methods.borrow_mut().extend(&new);
        new
    }
}
