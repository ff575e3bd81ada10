//! Which of the app's methods have really run.
//!
//! A call into the library may reach any override of its methods, and a reflective call anything at all. Few of them
//! ever run in a scan, and only those can have shaped a result.

use std::cell::{Cell, RefCell};

use dalvik_engine::inside::InsideVm;

use super::app::App;
use super::members::reference_to;
use super::own::OwnMethod;

#[derive(Default)]
pub struct Runs<'d> {
    /// How many the loader had at the last look.
    count: Cell<usize>,
    /// But for the initializers of classes.
    methods: RefCell<Vec<OwnMethod<'d>>>,
}

impl<'d> Runs<'d> {
    pub fn all(&self) -> Vec<OwnMethod<'d>> {
        self.methods.borrow().clone()
    }

    /// Notes those that have first run since the last look, and returns them.
    pub fn update(&self, app: &App<'d>) -> Vec<OwnMethod<'d>> {
        let new = app.session.vm.runtime_loader().methods_run(self.count.get());
        self.count.update(|count| count + new.len());
        let new = new.into_iter().filter(|method| method.name() != b"<clinit>");
        let new: Vec<_> = new.filter_map(|method| app.method(&reference_to(method))).collect();
        self.methods.borrow_mut().extend(&new);
        new
    }
}
