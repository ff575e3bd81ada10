//! All that may run once some methods have started, with the initializers and callbacks on the way.
//!
//! That is often most of an app, and is asked for many fields, so methods go by numbers here.

use std::cell::RefCell;
use std::rc::Rc;

use dalvik_dex::code::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::app::App;
use super::own::{OwnField, OwnMethod};
use super::references::initialized_class;

#[derive(Default)]
pub struct CallGraph<'d>(Rc<RefCell<Numbered<'d>>>);

#[derive(Default)]
struct Numbered<'d> {
    numbers: FxHashMap<OwnMethod<'d>, u32>,
    methods: Vec<OwnMethod<'d>>,
    /// What each may start, once that has been asked.
    callees: Vec<Option<Box<[u32]>>>,
}

pub struct Reach<'d> {
    graph: Rc<RefCell<Numbered<'d>>>,
    is_reached: Vec<bool>,
}

impl<'d> Reach<'d> {
    pub fn contains(&self, method: &OwnMethod<'d>) -> bool {
        self.graph
            .borrow()
            .numbers
            .get(method)
            .is_some_and(|&it| self.is_reached.get(it as usize) == Some(&true))
    }
}

impl<'d> Numbered<'d> {
    fn number(&mut self, method: OwnMethod<'d>) -> u32 {
        *self.numbers.entry(method).or_insert_with(|| {
            self.methods.push(method);
            self.callees.push(None);
            self.methods.len() as u32 - 1
        })
    }
}

impl<'d> CallGraph<'d> {
    /// From `roots` on, short of `avoided`.
    pub fn reach(&self, app: &App<'d>, roots: &[OwnMethod<'d>], avoided: Option<OwnMethod<'d>>) -> Reach<'d> {
        let (mut graph, mut is_reached) = (self.0.borrow_mut(), Vec::new());
        let avoided = avoided.map(|method| graph.number(method));
        let mut work: Vec<_> = roots.iter().map(|&root| graph.number(root)).collect();
        while let Some(number) = work.pop() {
            let at = number as usize;
            is_reached.resize(graph.methods.len(), false);
            if Some(number) == avoided || std::mem::replace(&mut is_reached[at], true) {
                continue;
            }
            if graph.callees[at].is_none() {
                let callees =
                    started_by(app, graph.methods[at]).into_iter().map(|it| graph.number(it)).collect();
                graph.callees[at] = Some(callees);
            }
            work.extend(graph.callees[at].iter().flatten());
        }
        Reach { graph: Rc::clone(&self.0), is_reached }
    }
}

fn started_by<'d>(app: &App<'d>, method: OwnMethod<'d>) -> FxHashSet<OwnMethod<'d>> {
    let (dex, mut callees, mut classes) = (method.dex, FxHashSet::default(), FxHashSet::default());
    for instruction in method.instructions() {
        match instruction.op {
            Op::Invoke(_) => callees.extend(&app.targets(dex, &instruction).own),
            Op::NewInstance => callees
                .extend(app.virtual_methods(dex.type_descriptor(instruction.index).unwrap_or_default())),
            // It may be inherited.
            Op::StaticGet(_) | Op::StaticPut(_) => {
                classes.extend(app.field(dex, instruction.index).map(OwnField::class))
            }
            _ => {}
        }
        classes.extend(initialized_class(dex, &instruction));
    }
    classes.remove(method.class());
    callees.extend(classes.into_iter().filter_map(|class| app.initializer(class)));
    callees
}
