//! The scan for one method.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use dalvik_api::{Error, Exception, Method, Result, Value as Java};
use dalvik_dex::code::Pc;
use dalvik_dex::flow::TypeFlow;
use dalvik_engine::inside::InsideMethod;
use dalvik_jit::ir::{Graph, Value};

use super::World;
use super::answer::{Answer, Attempt};
use super::app::OwnClass;
use super::call_index::{Call, Found, Place, Route};
use super::code::ScannedCode;
use super::evaluate::{Cause, Effort, Evaluator, Unknown, is_context};
use super::members::Members;
use super::program::Unlinked;
use super::sources::Source;
use super::state::Changes;
use super::target::Target;
use crate::{Outcome, Text};

/// How many calls of wrappers are tried for a site, with none of them constant.
const PATIENCE: usize = 500;

/// How many methods pass between the two threads at a time.
const BATCH_SIZE: usize = 32;
/// As on the compiler's thread. Only the pages that are used cost anything.
const BUILDER_STACK_SIZE: usize = 256 << 20;

pub struct Scan<'a, 'd> {
    pub world: &'a World<'d>,
    pub target: &'a Target<'d>,
    /// `None` if the VM lacks it.
    pub method: Option<Method>,
    /// What its sites call it, if they do.
    pub label: Option<Text>,
    pub limit: Option<Duration>,
    pub patience: usize,
    pub effort: Effort,
    /// If any instance of the target's class will do for any other: what decides its state, and the one that is used.
    pub common_state: Option<Vec<Source<'d>>>,
    pub common_receiver: OnceCell<Java>,
    /// What the target does to the state that its own results depend on.
    pub changes: Changes<'d>,
}

/// How the sites are gone through.
pub struct Order<'o, 'd> {
    pub is_backwards: bool,
    /// The path of the only site that is wanted.
    pub only: Option<&'o [Place<'d>]>,
    pub after_each: &'o dyn Fn(),
}

impl Order<'_, '_> {
    pub const PLAIN: Self = Self { is_backwards: false, only: None, after_each: &|| {} };
}

/// It is given the answers for one call at a time, for as long as it wants more.
pub type Take<'t, 'd> = dyn FnMut(Vec<Answer<'d>>) -> ControlFlow<()> + 't;

/// All that can be done for a calling method with no VM.
struct Prepared<'a, 'd> {
    found: &'a Found<'d>,
    method: Result<Unlinked<'d>, String>,
    graph: Option<Graph>,
}

impl<'a, 'd> Prepared<'a, 'd> {
    fn new(found: &'a Found<'d>) -> Self {
        let method = Unlinked::new(found.caller.dex, found.caller.encoded);
        let graph = method.as_ref().ok().and_then(|method| method.graph(None));
        Self { found, method, graph }
    }
}

impl<'a, 'd> Scan<'a, 'd> {
    /// Only one scan may be under way at a time.
    pub fn new(world: &'a World<'d>, target: &'a Target<'d>, is_labelled: bool) -> Self {
        let (members, method) = (&world.members, world.members.method(&target.named));
        members.aim_at(method.clone(), target.declared);
        let common_state = method.as_ref().and_then(|method| common_state(members, method));
        let own = method.as_ref().and_then(|method| members.own(method)).map(Source::Method);
        let mut changes = Changes::default();
        for &source in own.iter().chain(common_state.iter().flatten()) {
            members.state.basis_in_call(source).iter().for_each(|basis| changes.add(&basis.changes));
        }
        let label = is_labelled.then(|| world.original(&target.named).as_smali().into());
        let (limit, common_receiver) = (Some(world.limit()), OnceCell::new());
        Self {
            world,
            target,
            method,
            label,
            limit,
            patience: PATIENCE,
            effort: Effort::FULL,
            common_state,
            common_receiver,
            changes,
        }
    }

    /// For a method that nobody has asked for.
    pub fn into_trial(self, patience: usize) -> Self {
        Self { limit: Some(self.world.trial_limit()), patience, effort: Effort::TRIAL, ..self }
    }

    /// Gives `take` the answers in order, or until that has had enough.
    pub fn answer_all(
        &self,
        found: &[Found<'d>],
        order: &Order<'_, 'd>,
        take: &mut Take<'_, 'd>,
    ) -> Result<()> {
        let mut found = in_order(found, order.is_backwards);
        found.retain(|found| order.only.is_none_or(|only| only[0].0 == found.caller));
        // Most methods that are tried as decoders are given up after a few sites.
        let (first, rest) = found.split_at(found.len().min(BATCH_SIZE));
        if self.answer_each(first.iter().map(|found| Prepared::new(found)), order, take)?.is_break()
            || rest.is_empty()
        {
            return Ok(());
        }
        std::thread::scope(|scope| {
            // Building graphs is half the work, so another thread keeps a few batches ahead.
            let (sender, batches) = mpsc::sync_channel::<Vec<Prepared>>(4);
            let prepare = move || {
                for batch in rest.chunks(BATCH_SIZE) {
                    if sender.send(batch.iter().copied().map(Prepared::new).collect()).is_err() {
                        break;
                    }
                }
            };
            let builder = std::thread::Builder::new().name("scan".to_owned()).stack_size(BUILDER_STACK_SIZE);
            builder.spawn_scoped(scope, prepare).map_err(|cause| Error::System(cause.to_string()))?;
            self.answer_each(batches.into_iter().flatten(), order, take).map(drop)
        })
    }

    fn answer_each<'f>(
        &self,
        methods: impl Iterator<Item = Prepared<'f, 'd>>,
        order: &Order<'_, 'd>,
        take: &mut Take<'_, 'd>,
    ) -> Result<ControlFlow<()>>
    where
        'd: 'f,
    {
        let members = &self.world.members;
        for Prepared { found: Found { caller, calls }, method, graph } in methods {
            // What is known of an initializer refers to the instructions of one graph of it.
            let code = match caller.name() {
                b"<clinit>" => members.state.aliases.code(*caller),
                _ => graph.map(|graph| Rc::new(ScannedCode::new(*caller, graph))),
            };
            let mut whole = code.map(|code| Evaluator::new(members, code));
            let calls = in_order(calls, order.is_backwards).into_iter();
            for &call in calls.filter(|call| order.only.is_none_or(|only| only[0].1 == call.pc)) {
                let mut part = None;
                let evaluator =
                    whole.as_mut().filter(|whole| whole.code.call_at(call.pc).is_some()).or_else(|| {
                        // It is behind a branch that is never taken, or in a handler for an error that is not modelled.
                        let method = method.as_ref().ok()?;
                        let graph = method.graph(Some(start_of_run(&method.flow, call.pc)))?;
                        Some(part.insert(Evaluator::new(members, Rc::new(ScannedCode::new(*caller, graph)))))
                    });
                let answers = match evaluator.and_then(|it| Some((it.code.call_at(call.pc)?, it))) {
                    Some((value, evaluator)) => self.answer(evaluator, (value, call), order)?,
                    None => vec![self.unreadable((*caller, call.pc), call.route, method.as_ref().err())?],
                };
                if take(answers).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn unreadable(&self, place: Place<'d>, route: Route, fault: Option<&String>) -> Result<Answer<'d>> {
        let mut answer = self.new_answer(vec![place], route);
        answer.site.doubt = Some("no path leads to it, or its method is too long".into());
        self.complete(&mut answer, |_| {
            fault.map_or(Ok(()), |fault| {
                Err(Unknown::Failed(Exception::new("java.lang.VerifyError", fault).into()))
            })
        })?;
        Ok(answer)
    }

    fn answer(
        &self,
        evaluator: &mut Evaluator<'a, 'd>,
        call: (Value, Call),
        order: &Order<'_, 'd>,
    ) -> Result<Vec<Answer<'d>>> {
        loop {
            let answers = match self.answer_directly(evaluator, call, order)? {
                Some(answers) => answers,
                None => self.answer_by_walking(&evaluator.code, call, order)?,
            };
            if !self.world.members.state.note_runs() {
                return Ok(answers);
            }
            evaluator.forget();
            // A second failure would tell less, if the first was an initializer's.
            if answers.iter().any(|it| !it.is_decoded() && it.site.outcome != Outcome::NotConstant) {
                return Ok(answers);
            }
        }
    }

    /// `None` unless the site's values are the same on every path, as most are.
    fn answer_directly(
        &self,
        evaluator: &mut Evaluator<'a, 'd>,
        (call, Call { pc, route }): (Value, Call),
        order: &Order<'_, 'd>,
    ) -> Result<Option<Vec<Answer<'d>>>> {
        let inputs: Vec<_> = self.inputs(&evaluator.code, call, route).into_iter().map(|it| it.1).collect();
        let mut answer = self.new_answer(vec![(evaluator.code.method, pc)], route);
        let (mut varies, mut is_call) = (false, route != Route::Foreign);
        self.complete(&mut answer, |answer| {
            let values = evaluator
                .values_at(call, &inputs)
                .inspect_err(|it| varies = matches!(it, Unknown::Varies))?;
            let wanted = self.target.declared.filter(|_| route.must_select());
            is_call = wanted.is_none_or(|wanted| self.world.members.selects(&values[0], wanted));
            answer.is_certain = true;
            let values = values.into_iter().map(Some).collect();
            if is_call {
                self.decode(answer, Attempt { evaluator, call, outer: Vec::new(), values })
            } else {
                Ok(())
            }
        })?;
        if varies {
            return Ok(None);
        }
        (order.after_each)();
        if answer.site.outcome == Outcome::NotConstant && answer.site.doubt.is_none() {
            answer.site.doubt = Some(self.world.explain_cause("it", &Cause::Other).into());
        }
        Ok(Some(Vec::from_iter(is_call.then_some(answer))))
    }

    pub fn wants_receiver(&self, route: Route) -> bool {
        self.target.has_receiver()
            && route != Route::Super
            && (route != Route::Sole || self.common_state.is_none())
    }

    /// The values that a site's call needs, each with its position among the parameters, counting the receiver.
    pub fn inputs(&self, code: &ScannedCode<'d>, call: Value, route: Route) -> Vec<(usize, Value)> {
        let (inputs, proto) = (code.graph.inputs(call), &self.target.named.proto);
        let (vm, first) = (&self.world.members.session.vm, usize::from(self.target.has_receiver()));
        let receiver =
            self.wants_receiver(route).then(|| (0, inputs[usize::from(route == Route::Reflection)]));
        if route == Route::Reflection {
            return receiver.into_iter().chain([(first, inputs[2])]).collect();
        }
        let given = &inputs[inputs.len().saturating_sub(proto.parameters().count())..];
        let typed = (first..).zip(given.iter().copied()).zip(proto.parameters());
        receiver
            .into_iter()
            .chain(typed.filter(|(_, declared)| !is_context(vm, declared)).map(|it| it.0))
            .collect()
    }
}

pub fn in_order<T>(items: &[T], is_backwards: bool) -> Vec<&T> {
    if is_backwards { items.iter().rev().collect() } else { items.iter().collect() }
}

/// The fields of the target's receiver, if it has no state or none that a caller can choose.
fn common_state<'d>(members: &Members<'d>, target: &Method) -> Option<Vec<Source<'d>>> {
    let (class, app) = (target.runtime_method().class(), members.app());
    let takes_receiver = !target.is_static() && target.runtime_method().name() != b"<init>";
    (takes_receiver && class.is_instantiable() && !class.loader().is_boot()).then_some(())?;
    // A subclass may override what it calls, and the library's classes have state of their own.
    let lineage = app.lineage(class.descriptor());
    let is_plain = lineage.last().is_some_and(|last| super::library::adds_no_state(last));
    (is_plain && app.all_subtypes(class.descriptor()).is_empty()).then_some(())?;
    let own = lineage.into_iter().filter_map(|class| app.class(class));
    let fields: Vec<_> = own.flat_map(OwnClass::fields).filter(|field| !field.is_static()).collect();
    let mut constructors = class.methods().iter().filter(|method| method.name() == b"<init>");
    let is_fixed = fields.is_empty() || constructors.all(|constructor| constructor.descriptor() == b"()V");
    let is_enum = app.is_enum(class.descriptor());
    (is_fixed && !is_enum && fields.iter().all(|field| field.is_final()))
        .then(|| fields.into_iter().map(Source::Field).collect())
}

/// The start of the longest run of blocks, with no merge or branch in it, that ends with the instruction at `pc`.
fn start_of_run(flow: &TypeFlow, pc: Pc) -> Pc {
    let mut id = flow.blocks().partition_point(|block| block.start <= pc).saturating_sub(1);
    while let [before] = flow.blocks()[id].predecessors[..]
        && before.index() < id
        && matches!(flow.block(before).successors[..], [only] if only.index() == id)
    {
        id = before.index();
    }
    flow.blocks()[id].start
}
