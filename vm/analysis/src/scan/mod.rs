//! Finds each call of a method, works out its arguments, and makes it as that caller.

#![expect(clippy::mutable_key_type, reason = "a member is hashed by the address of its file")]

mod aliases;
mod app;
mod cache;
mod callers;
mod code;
mod contracts;
mod evaluate;
mod history;
mod library;
mod members;
mod memo;
mod own;
mod program;
mod references;
mod reflection;
mod roles;
mod runs;
mod sites;
mod slice;
mod snapshot;
mod sources;
mod state;
mod stateful;

use std::cell::OnceCell;
use std::fmt;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use app::Sources;
use callers::Callers;
use code::ScannedCode;
use dalvik_api::{Error, Exception, Method, Result, Value as Java};
use dalvik_dex::DexFile;
use dalvik_dex::code::Pc;
use dalvik_dex::flow::TypeFlow;
use dalvik_dex::model::MethodRef;
use dalvik_engine::inside::InsideMethod;
use dalvik_jit::ir::{Graph, Value};
use evaluate::{Evaluator, Known, Unknown};
use members::Members;
use own::OwnMethod;
use program::Unlinked;
use rustc_hash::FxHashMap;
use serde::Serialize;
use sites::CallingMethod;
pub use sites::find_callers;
use sources::Source;
use state::{Changes, Doubt};

use crate::fault::Fault;
use crate::mapping::Member;
use crate::session::Session;
use crate::{Datum, Outcome, Text, json, outcome, read, target};

/// For each site, unless an option says otherwise. One that never returns must not hold up the rest.
const DEFAULT_LIMIT: Duration = Duration::from_secs(10);

const OPENS: &str = "loads code or uses reflection that may change any field";
const WAY_OUT: &str = "--closed-world says that this does not matter";

/// How many methods pass between the two threads at a time.
const BATCH_SIZE: usize = 32;
/// As on the compiler's thread. Only the pages that are used cost anything.
const BUILDER_STACK_SIZE: usize = 256 << 20;

struct Scan<'d> {
    session: &'d Session,
    target: Method,
    members: Members<'d>,
    limit: Option<Duration>,
    /// If any instance of the target's class will do for any other: what decides its state, and the one that is used.
    common_state: Option<Vec<Source<'d>>>,
    common_receiver: OnceCell<Java>,
    /// What the target does to the state that its own results depend on.
    changes: Changes<'d>,
}

/// How a scan is made.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScanOptions {
    /// The time for each site; 10 seconds if there is none.
    pub limit: Option<Duration>,
    /// Takes it that nothing out of view changes the app's state: native libraries, code that is loaded later,
    /// reflection that names neither class nor member, and calls of the scanned method that are not constant.
    pub is_closed_world: bool,
}

type Found<'d> = (&'d DexFile, CallingMethod);

/// One call of the method that was scanned for. `{}` prints it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// The calling method, by its original names: `La/b/C;->name(I)V`.
    pub caller: Text,
    /// Where the call is in that, in code units.
    pub offset: u32,
    /// Without the receiver, if they are constant. A `Context` is the text `context`.
    #[serde(rename = "args", skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Vec<Datum>>,
    /// Why it has no result, though its arguments are constant.
    #[serde(rename = "message", skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Text>,
    /// What came of making it.
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::write(self)?)
    }
}

pub fn run(
    session: &Session,
    spelling: &str,
    ScanOptions { limit, is_closed_world }: ScanOptions,
    take: impl FnMut(Site) -> ControlFlow<()>,
) -> Result<()> {
    let target = session.method(spelling)?;
    outcome::forbid_exit(session)?;
    let sources = Sources::new(session)?;
    let members = Members::new(session, &sources, &target, is_closed_world)?;
    let (common_state, common_receiver) = (common_state(&members, &target), OnceCell::new());
    let changes = changes_by(&members, &target, common_state.as_deref().unwrap_or_default());
    let scan = Scan {
        session,
        target,
        members,
        limit: limit.or(Some(DEFAULT_LIMIT)),
        common_state,
        common_receiver,
        changes,
    };
    let wanted = scan.target.runtime_method();
    let is_wanted = |named: &MethodRef| {
        *named.proto.0 == *wanted.descriptor() && scan.members.method(named).as_ref() == Some(&scan.target)
    };
    let mut found: Vec<Found> = Vec::new();
    for &dex in &scan.members.app().files {
        found.extend(
            find_callers(dex, wanted.name(), is_wanted)
                .map_err(Fault::from)?
                .into_iter()
                .map(|calling| (dex, calling)),
        );
    }
    if found.is_empty() {
        let (file, method) = (session.input()?.origin(), session.describe(&scan.target));
        session.remark(&format!("{file}: nothing calls {method}"));
    }
    scan.report(&found, take)?;
    if let Some(opener) = scan.members.state.aliases.references.obstacle.get().and_then(OwnMethod::named) {
        session.remark(&format!("{} {OPENS}; {WAY_OUT}", scan.original_name(&opener)));
    }
    Ok(())
}

/// All that can be done for a calling method with no VM.
struct Prepared<'a, 'd> {
    found: &'a Found<'d>,
    method: Result<Unlinked<'d>, String>,
    graph: Option<Graph>,
}

impl<'a, 'd> Prepared<'a, 'd> {
    fn new(found: &'a Found<'d>) -> Self {
        let method = Unlinked::new(found.0, found.1.method);
        let graph = method.as_ref().ok().and_then(|method| method.graph(None));
        Self { found, method, graph }
    }
}

/// A graph, and its calls by their addresses.
struct Built<'a, 'd> {
    evaluator: Evaluator<'a, 'd>,
    calls: FxHashMap<Pc, Value>,
}

impl<'d> Scan<'d> {
    /// Gives `take` every site in order, for as long as that wants more.
    fn report(&self, found: &[Found<'d>], take: impl FnMut(Site) -> ControlFlow<()>) -> Result<()> {
        if self.changes.fields.is_empty() {
            return self.answer_all(found, false, take);
        }
        let _ = self.answer_with_state(found, &self.changes)?.into_iter().try_for_each(take);
        Ok(())
    }

    /// Gives each answer to `take`, for as long as that wants more.
    fn answer_all(
        &self,
        found: &[Found<'d>],
        backwards: bool,
        mut take: impl FnMut(Site) -> ControlFlow<()>,
    ) -> Result<()> {
        let found = in_order(found, backwards);
        std::thread::scope(|scope| {
            // Building graphs is half the work, so another thread keeps a few batches ahead.
            let (sender, batches) = mpsc::sync_channel::<Vec<Prepared>>(4);
            let prepare = move || {
                for batch in found.chunks(BATCH_SIZE) {
                    if sender.send(batch.iter().copied().map(Prepared::new).collect()).is_err() {
                        break;
                    }
                }
            };
            let builder = std::thread::Builder::new().name("scan".to_owned()).stack_size(BUILDER_STACK_SIZE);
            builder.spawn_scoped(scope, prepare).map_err(|cause| Error::System(cause.to_string()))?;
            for Prepared { found: &(dex, ref calling), method, graph } in batches.into_iter().flatten() {
                let callers = Callers::new(self.session, dex, calling)?;
                let own = OwnMethod { dex, encoded: calling.method };
                for answer in self.answers(&callers, own, &method, graph, backwards) {
                    if take(answer?).is_break() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }

    /// The answer for each site of one method.
    fn answers<'a>(
        &'a self,
        callers: &'a Callers<'a>,
        own: OwnMethod<'d>,
        method: &'a Result<Unlinked<'d>, String>,
        graph: Option<Graph>,
        backwards: bool,
    ) -> impl Iterator<Item = Result<Site>> {
        let caller = Text::from(self.original_name(&callers.named));
        // What is known of an initializer refers to the instructions of one graph of it.
        let code = match own.name() {
            b"<clinit>" => self.members.state.aliases.code(own),
            _ => graph.map(|graph| Rc::new(ScannedCode::new(own, graph))),
        };
        let mut whole = code.map(|code| self.build(callers, code));
        in_order(&callers.calling.calls, backwards).into_iter().map(move |call| {
            let mut site = Site {
                caller: caller.clone(),
                offset: call.pc,
                arguments: None,
                doubt: None,
                outcome: Outcome::NotConstant,
            };
            let outcome = match (method, whole.as_mut().filter(|whole| whole.calls.contains_key(&call.pc))) {
                (Err(fault), _) => {
                    Err(Unknown::Failed(Exception::new("java.lang.VerifyError", fault).into()))
                }
                (_, Some(whole)) => self.evaluate(whole, call.pc, &mut site),
                // It is behind a branch that is never taken, or in a handler for an error that is not modelled.
                (Ok(method), None) => match method.graph(Some(start_of_run(&method.flow, call.pc))) {
                    Some(part) => self.evaluate(
                        &mut self.build(callers, Rc::new(ScannedCode::new(own, part))),
                        call.pc,
                        &mut site,
                    ),
                    None => Err(Unknown::Varies),
                },
            };
            site.outcome = match outcome {
                Ok(result) => Outcome::Returned { result },
                Err(Unknown::Varies) => Outcome::NotConstant,
                Err(Unknown::Failed(error)) => Outcome::of_failure(self.session, error, self.limit)?,
            };
            Ok(site)
        })
    }

    fn build<'a>(&'a self, callers: &'a Callers<'a>, code: Rc<ScannedCode<'d>>) -> Built<'a, 'd> {
        let calls = code.calls().filter_map(|call| Some((code.graph.position(call)?.pc, call))).collect();
        Built { evaluator: Evaluator::new(&self.members, code, callers), calls }
    }

    /// Adds the arguments to `site` once they are known, and returns the result.
    fn evaluate(&self, built: &mut Built<'_, 'd>, pc: Pc, site: &mut Site) -> Known<Datum> {
        loop {
            let result = self.attempt(built, pc, site);
            if !self.members.state.note_runs() {
                return result;
            }
            built.evaluator.forget();
            // A second failure would tell less, if the first was an initializer's.
            if matches!(result, Err(Unknown::Failed(_))) {
                return result;
            }
            (site.arguments, site.doubt) = (None, None);
        }
    }

    fn attempt(
        &self,
        Built { evaluator, calls }: &mut Built<'_, 'd>,
        pc: Pc,
        site: &mut Site,
    ) -> Known<Datum> {
        let (vm, &call) = (&self.session.vm, calls.get(&pc).ok_or(Unknown::Varies)?);
        let has_receiver = !self.target.is_static() && self.target.runtime_method().name() != b"<init>";
        let mut attempt = || -> Known<Datum> {
            let arguments = match evaluator.arguments_of_site(call, has_receiver) {
                Err(Unknown::Varies) if has_receiver && let Some(state) = &self.common_state => {
                    let arguments = evaluator.arguments_of_site(call, false)?;
                    state.iter().try_for_each(|&source| evaluator.require_known(source, call))?;
                    [vec![self.common_receiver()?], arguments].concat()
                }
                found => found?,
            };
            // They are copied first, since a decoder may work in place.
            let shown = arguments.iter().skip(has_receiver.into()).map(|argument| match argument {
                Java::Object(object) if read::is_context(vm, &object.class().name()) => {
                    Ok(Datum::Text(read::CONTEXT.into()))
                }
                _ => Datum::of(vm, argument),
            });
            site.arguments = Some(shown.collect::<Result<_>>()?);
            if let Some(own) =
                evaluator.selected(&self.target, &arguments).ok().and_then(|it| self.members.own(&it))
            {
                match self.members.state.basis_in_call(Source::Method(own)) {
                    Err(doubt) => site.doubt = self.explain(doubt),
                    // An override, or a callback, has state that the passes do not watch.
                    Ok(basis) if !basis.changes.fields.is_subset(&self.changes.fields) => {
                        return Err(Unknown::Varies);
                    }
                    Ok(_) => {}
                }
                evaluator.require_known(Source::Method(own), call)?;
            }
            let result = evaluator.call(call, &self.target, &arguments);
            result.and_then(|result| Datum::of(vm, &result)).map_err(Unknown::Failed)
        };
        outcome::within(self.session, self.limit, || Ok::<_, Error>(attempt())).map_err(Unknown::Failed)?
    }

    /// Why a site with constant arguments has no result.
    fn explain(&self, doubt: Doubt<'d>) -> Option<Text> {
        let name = |method: OwnMethod<'d>| method.named().map(|named| self.original_name(&named));
        let opener = || self.members.state.aliases.references.opener();
        let message = match doubt {
            Doubt::Written(field, Some(writer)) => {
                format!("it depends on {}, which {} may change", field.named()?, name(writer)?)
            }
            Doubt::Written(field, None) if let Some(opener) = opener() => {
                format!("it depends on {}, and {} {OPENS}; {WAY_OUT}", field.named()?, name(opener)?)
            }
            Doubt::Written(field, None) => {
                format!("it depends on {}, which code that is not in view may change", field.named()?)
            }
            Doubt::Reflected(opener) => {
                format!("it reads a field by reflection, and {} {OPENS}; {WAY_OUT}", name(opener)?)
            }
            Doubt::Asked(caller, index, changer) => {
                let asked = caller.dex.method_ref(index).ok()?;
                match changer {
                    Some(changer) => {
                        format!("it depends on {asked}, whose result {} may change", name(changer)?)
                    }
                    None => format!("it depends on {asked}, whose result varies"),
                }
            }
        };
        Some(message.into())
    }

    fn original_name(&self, method: &MethodRef) -> String {
        self.session
            .mapping
            .original_method(&Member::from_dex(&method.class, &method.name, &method.proto.0))
            .as_smali()
    }

    fn common_receiver(&self) -> Result<Java> {
        if let Some(receiver) = self.common_receiver.get() {
            return Ok(receiver.clone());
        }
        let made = target::receiver(self.session, &self.target.class())?;
        Ok(self.common_receiver.get_or_init(|| made.into()).clone())
    }
}

fn changes_by<'d>(members: &Members<'d>, target: &Method, common_state: &[Source<'d>]) -> Changes<'d> {
    let (own, mut all) = (members.own(target).map(Source::Method), Changes::default());
    for basis in own.iter().chain(common_state).filter_map(|&source| members.state.basis_in_call(source).ok())
    {
        all.fields.extend(&basis.changes.fields);
        all.shared_helpers.extend(&basis.changes.shared_helpers);
        all.is_steered |= basis.changes.is_steered;
    }
    all
}

fn in_order<T>(items: &[T], backwards: bool) -> Vec<&T> {
    if backwards { items.iter().rev().collect() } else { items.iter().collect() }
}

/// The fields of the target's receiver, if it has no state or none that a caller can choose.
fn common_state<'d>(members: &Members<'d>, target: &Method) -> Option<Vec<Source<'d>>> {
    let class = target.runtime_method().class();
    (!target.is_static() && class.is_instantiable() && !class.loader().is_boot()).then_some(())?;
    let own = class.self_and_superclasses().filter_map(|class| members.app().class(class.descriptor()));
    let fields: Vec<_> = own.flat_map(app::OwnClass::fields).filter(|field| !field.is_static()).collect();
    let mut constructors = class.methods().iter().filter(|method| method.name() == b"<init>");
    let is_fixed = fields.is_empty() || constructors.all(|constructor| constructor.descriptor() == b"()V");
    (is_fixed && fields.iter().all(|field| field.is_final()))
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
