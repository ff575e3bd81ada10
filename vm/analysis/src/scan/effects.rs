//! What the app's methods do besides giving a result: whether one may be tried, and whether a call of it may go.

use std::rc::Rc;

use dalvik_dex::code::{BinaryOp, Instruction, Narrowing, Op};
use dalvik_dex::flow::{BlockId, TypeFlow};
use dalvik_dex::model::MethodRef;
use dalvik_engine::inside::InsideMethod;
use rustc_hash::FxHashSet;

use super::app::App;
use super::cache::Cache;
use super::conduct::{self, Conduct};
use super::members::Members;
use super::own::{OwnField, OwnMethod};
use super::references::initialized_class;
use super::{bounds, library};

/// A method that leads to more than this many is taken to do anything.
const LARGEST_TREE: usize = 400;

/// What one method's own instructions do. A call is *usual* unless it follows an exception, or must lead to one.
#[derive(Default)]
struct Doings<'d> {
    callees: Vec<(OwnMethod<'d>, bool)>,
    /// The library's methods that are not contained.
    outside: Vec<(MethodRef, Conduct)>,
    /// Of its usual calls.
    conduct: Conduct,
    /// Whether it calls a stub or native code, or what is not in view.
    is_opaque: bool,
    calls_back: bool,
    scrambles: bool,
    /// Each with whether it is stored to.
    statics: FxHashSet<(OwnField<'d>, bool)>,
    /// Those whose initializers it may start.
    classes: FxHashSet<&'d [u8]>,
}

/// What a method and all that it usually calls are like.
#[derive(Clone, Copy, Default)]
pub struct Nature {
    pub conduct: Conduct,
    pub methods: usize,
    /// Whether they do what decoders do: flip bits, or make text of arrays.
    pub scrambles: bool,
    /// Whether they store to static fields, or use objects there that can change.
    pub has_tables: bool,
}

#[derive(Default)]
pub struct Effects<'d> {
    doings: Cache<OwnMethod<'d>, Rc<Doings<'d>>>,
    natures: Cache<OwnMethod<'d>, Nature>,
    /// The classes that a call may start to initialize; `None` if it does more that matters.
    traces: Cache<OwnMethod<'d>, Option<Rc<[&'d [u8]]>>>,
    quiet_classes: Cache<&'d [u8], bool>,
}

impl<'d> Doings<'d> {
    fn of(app: &App<'d>, method: OwnMethod<'d>) -> Self {
        let mut doings = Self::default();
        let Ok(flow) = TypeFlow::of(method.dex, &method.encoded) else {
            let (conduct, scrambles) =
                if method.is_native() { (Conduct::Noisy, true) } else { (Conduct::Free, false) };
            return Self { conduct, scrambles, is_opaque: true, ..doings };
        };
        for (block, is_usual) in (0..).map(BlockId).zip(usual_blocks(&flow)) {
            flow.instructions_of(block).iter().for_each(|it| doings.add(app, method, it, is_usual));
        }
        doings
    }

    fn add(&mut self, app: &App<'d>, method: OwnMethod<'d>, instruction: &Instruction, is_usual: bool) {
        self.classes.extend(initialized_class(method.dex, instruction));
        match instruction.op {
            Op::Binary(BinaryOp::Xor, _) | Op::Truncate(Narrowing::Char | Narrowing::Byte) => {
                self.scrambles |= is_usual
            }
            // With 1 it negates a boolean.
            Op::BinaryLiteral(BinaryOp::Xor) => self.scrambles |= is_usual && instruction.literal != 1,
            Op::StaticGet(_) | Op::StaticPut(_) => {
                let is_store = matches!(instruction.op, Op::StaticPut(_));
                match (app.field(method.dex, instruction.index), method.dex.field_ref(instruction.index)) {
                    (Some(field), _) => _ = self.statics.insert((field, is_store)),
                    // What it gives would be this device's alone.
                    (None, Ok(named))
                        if named.class.starts_with(b"Landroid/os/Build") && named.name != "SDK_INT" =>
                    {
                        self.note_opaque(Conduct::Free, is_usual)
                    }
                    (None, Ok(named)) if !is_store && named.class != "Ljava/lang/System;" => {}
                    (None, Ok(named)) if !is_store && named.name != "in" => {
                        self.note_opaque(Conduct::Noisy, is_usual)
                    }
                    _ => self.note_opaque(Conduct::Free, is_usual),
                }
            }
            Op::Invoke(_) => self.add_call(app, method, instruction, is_usual),
            _ => {}
        }
    }

    fn note_opaque(&mut self, conduct: Conduct, is_usual: bool) {
        if is_usual {
            (self.conduct, self.is_opaque) = (self.conduct.max(conduct), true);
        }
    }

    fn add_call(&mut self, app: &App<'d>, method: OwnMethod<'d>, invoke: &Instruction, is_usual: bool) {
        let targets = app.targets(method.dex, invoke);
        // An override of the library's method counts once it has run.
        let is_named = is_usual && targets.library.is_none() && !targets.is_megamorphic();
        self.callees.extend(targets.own.iter().chain(&targets.natives).map(|&callee| (callee, is_named)));
        match &targets.library {
            Some(named) => {
                let conduct = if bounds::covers(named) { Conduct::Inquires } else { conduct::of(named) };
                self.outside.extend((conduct > Conduct::Inquires).then(|| (named.clone(), conduct)));
                self.calls_back |= named.proto.parameters().any(library::has_parts);
                if is_usual {
                    self.conduct = self.conduct.max(conduct);
                    self.scrambles |= conduct::scrambles(named);
                }
            }
            None if !targets.natives.is_empty() => {}
            None if targets.is_open => {
                let is_bounded =
                    method.dex.method_ref(invoke.index).is_ok_and(|named| bounds::covers(&named));
                self.note_opaque(Conduct::Free, is_usual && !is_bounded);
            }
            // It is a stub.
            None => self.is_opaque |= targets.own.is_empty(),
        }
    }
}

/// For each block, whether it lies on a path from the start to a return that no exception is part of.
fn usual_blocks(flow: &TypeFlow) -> Vec<bool> {
    let blocks = flow.blocks();
    let spread = |mut work: Vec<BlockId>, next: &dyn Fn(BlockId) -> Vec<BlockId>| {
        let mut reached = vec![false; blocks.len()];
        while let Some(block) = work.pop() {
            if !std::mem::replace(&mut reached[block.index()], true) {
                work.extend(next(block));
            }
        }
        reached
    };
    let returns = |&block: &BlockId| {
        flow.instructions_of(block)
            .last()
            .is_some_and(|last| matches!(last.op, Op::Return(_) | Op::ReturnVoid))
    };
    let ends = (0..blocks.len() as u32).map(BlockId).filter(returns).collect();
    let early = spread(ends, &|block| flow.block(block).predecessors.to_vec());
    let late = spread(vec![BlockId::ENTRY], &|block| flow.block(block).successors.to_vec());
    early.into_iter().zip(late).map(|(early, late)| early && late).collect()
}

impl<'d> Members<'d> {
    fn doings(&self, method: OwnMethod<'d>) -> Rc<Doings<'d>> {
        self.effects.doings.get(&method, || Rc::new(Doings::of(self.app(), method)))
    }

    /// The same for a method's own instructions.
    pub fn scrambles_in_place(&self, method: OwnMethod<'d>) -> bool {
        self.doings(method).scrambles
    }

    pub fn nature(&self, root: OwnMethod<'d>) -> Nature {
        self.effects.natures.get(&root, || {
            let (mut nature, mut work, mut seen) = (Nature::default(), vec![root], FxHashSet::default());
            while let Some(method) = work.pop().filter(|_| nature.conduct < Conduct::Free) {
                if !seen.insert(method) {
                    continue;
                }
                let doings = self.doings(method);
                nature.methods += 1;
                nature.conduct = if seen.len() > LARGEST_TREE {
                    Conduct::Free
                } else {
                    nature.conduct.max(doings.conduct)
                };
                nature.scrambles |= doings.scrambles;
                nature.has_tables |= doings
                    .statics
                    .iter()
                    .any(|&(field, stores)| stores || library::can_change(field.descriptor()));
                work.extend(
                    doings.callees.iter().filter(|(_, is_usual)| *is_usual).map(|(callee, _)| callee),
                );
            }
            nature
        })
    }

    /// Whether the calls of a method that the scan has made could be left out of `caller` with nothing the wiser,
    /// but for what they do to their arguments. Ask only once the scan is over.
    pub fn is_silent(&self, method: OwnMethod<'d>, caller: OwnMethod<'d>) -> bool {
        let classes = self.effects.traces.get(&method, || {
            let tree = self.tree_that_ran(method)?;
            let doings: Vec<_> = tree.iter().map(|&it| self.doings(it)).collect();
            let mut statics = doings.iter().flat_map(|doings| &doings.statics);
            statics
                .all(|&(field, stores)| self.leaves_no_trace(field, stores, method, &tree))
                .then_some(())?;
            let classes = doings.iter().flat_map(|doings| doings.classes.iter().copied());
            Some(classes.chain([method.class()]).collect::<FxHashSet<_>>().into_iter().collect())
        });
        classes.is_some_and(|classes| classes.iter().all(|class| self.starts_quietly(class, caller)))
    }

    /// Whether it makes no difference when, or whether, `user` has a class initialized.
    pub fn starts_quietly(&self, class: &'d [u8], user: OwnMethod<'d>) -> bool {
        self.is_quiet(class) || self.app().lineage(user.class()).contains(&class)
    }

    fn is_quiet(&self, class: &'d [u8]) -> bool {
        let check = || {
            let (app, lineage) = (self.app(), self.app().lineage(class));
            let Some(own) = app.class(class) else { return true };
            let is_quiet = |initializer: OwnMethod<'d>| {
                let tree = self.tree_that_ran(initializer).filter(|_| !app.is_stubbed(initializer));
                tree.is_some_and(|tree| {
                    tree.iter().map(|&method| self.doings(method)).all(|doings| {
                        let is_safe = |field: OwnField<'d>, stores: bool| {
                            field.class() == class
                                || self.state.is_inert(field)
                                || !stores && self.state.is_constant(field)
                                || self.leaves_no_trace(field, true, initializer, &tree)
                        };
                        doings.statics.iter().all(|&(field, stores)| is_safe(field, stores))
                            && doings.classes.iter().all(|other| self.is_quiet(other))
                    })
                })
            };
            own.methods().filter(|method| method.name() == b"<clinit>").all(is_quiet)
                && lineage.get(1).is_none_or(|above| self.is_quiet(above))
        };
        self.effects.quiet_classes.get_or_meanwhile(&class, || true, check)
    }

    /// The app's methods that a call may have run. `None` if it may have done something outside the app.
    fn tree_that_ran(&self, root: OwnMethod<'d>) -> Option<FxHashSet<OwnMethod<'d>>> {
        let has_run = |named: &MethodRef| {
            let method = self.method(named);
            method.is_some_and(|it| {
                it.runtime_method().decoded().is_some() || it.runtime_method().code().is_none()
            })
        };
        let (mut work, mut tree, mut calls_back) = (vec![root], FxHashSet::default(), false);
        while let Some(method) = work.pop() {
            if !tree.insert(method) {
                continue;
            }
            let doings = self.doings(method);
            let is_loud = doings.is_opaque || doings.outside.iter().any(|(named, _)| has_run(named));
            (!is_loud && tree.len() <= LARGEST_TREE).then_some(())?;
            let counts = |&&(callee, is_usual): &&(OwnMethod<'d>, bool)| {
                is_usual || callee.named().is_none_or(|named| has_run(&named))
            };
            work.extend(doings.callees.iter().filter(counts).map(|(callee, _)| callee));
            if doings.calls_back && !std::mem::replace(&mut calls_back, true) {
                work.extend(self.state.runs.all().into_iter().filter(|&it| self.app().is_callback(it)));
            }
        }
        Some(tree)
    }

    /// Whether `tree` leaves a field alone, or only it and decoders that are known to be steady can tell.
    fn leaves_no_trace(
        &self,
        field: OwnField<'d>,
        stores: bool,
        root: OwnMethod<'d>,
        tree: &FxHashSet<OwnMethod<'d>>,
    ) -> bool {
        let (state, references) = (&self.state, &self.state.aliases.references);
        if !stores && !library::can_change(field.descriptor()) || state.is_inert(field) {
            return true;
        }
        let (Some(history), Some(users)) = (state.history(field), references.users(field)) else {
            return false;
        };
        let initializer = self.app().initializer(field.class());
        let is_root = |method| method == root || state.is_settled(method);
        let is_inside = |&user: &OwnMethod<'d>| {
            Some(user) == initializer || tree.contains(&user) && references.runs_only_under(user, is_root)
        };
        !stores && !history.writes.keys().any(|writer| tree.contains(writer))
            || !history.has_other_names && users.iter().all(is_inside)
    }
}
