//! `--scan`: finds each call of a method, works out its arguments, and makes it as that caller.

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
mod program;
mod references;
mod sites;
mod slice;
mod state;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use app::OwnMethod;
use callers::Callers;
use code::Code;
use dalvik_dex::DexFile;
use dalvik_dex::code::Pc;
use dalvik_dex::flow::TypeFlow;
use dalvik_dex::model::MethodRef;
use dalvik_jit::ir::{Graph, Value};
use dalvik_run::{Error, Exception, Method, Result, Value as Java};
use evaluate::{Evaluator, Known, Unknown};
use members::Members;
use program::Unlinked;
use rustc_hash::FxHashMap;
use sites::CallingMethod;
pub use sites::find_callers;
use state::{Doubt, Source};

use super::answers::{self, Streams};
use super::call::{self, read, show, target};
use super::json::{self, Escape};
use super::mapping::Member;
use super::session::Session;
use super::{Refusal, complain};

/// For each site, unless an option says otherwise. One that never returns must not hold up the rest.
const DEFAULT_LIMIT: Duration = Duration::from_secs(10);

/// How many methods pass between the two threads at a time.
const BATCH_SIZE: usize = 32;
/// As on the compiler's thread. Only the pages that are used cost anything.
const BUILDER_STACK_SIZE: usize = 256 << 20;

struct Scan {
    session: Session,
    target: Method,
    members: Members,
    limit: Option<Duration>,
    /// If any instance of the target's class will do for any other: what decides its state, and the one that is used.
    common_state: Option<Vec<Source>>,
    common_receiver: OnceCell<Java>,
}

type Found = (&'static DexFile, CallingMethod);

/// The members of a site's line.
struct Answer {
    /// Where it is, and its arguments if they are known.
    site: String,
    outcome: String,
    is_result: bool,
}

const NOT_CONSTANT: &str = r#""error":"not constant""#;

/// Returns the exit status.
pub fn run(
    session: Session,
    streams: &Streams,
    spelling: &str,
    stubs: &[Method],
    limit: Option<Duration>,
) -> Result<i32, Refusal> {
    let target = session.method(spelling)?;
    answers::forbid_exit(session, stubs)?;
    let members = Members::new(session, &target, stubs)?;
    let (common_state, common_receiver) = (common_state(&members, &target), OnceCell::new());
    let scan = Scan {
        session,
        target,
        members,
        limit: limit.or(Some(DEFAULT_LIMIT)),
        common_state,
        common_receiver,
    };
    let wanted = scan.target.runtime_method();
    let is_wanted = |named: &MethodRef| {
        *named.proto.0 == *wanted.descriptor()
            && scan.members.method(named).is_some_and(|method| members::is_same(&method, &scan.target))
    };
    let mut found: Vec<Found> = Vec::new();
    for &dex in &scan.members.app().files {
        found.extend(find_callers(dex, wanted.name(), is_wanted)?.into_iter().map(|calling| (dex, calling)));
    }
    if found.is_empty() {
        complain(format_args!(
            "{}: nothing calls {}",
            session.input().origin(),
            session.describe(&scan.target)
        ));
    }
    call::finish(session.vm, scan.report(&found, streams)?.map(|()| 0))
}

/// All that can be done for a calling method with no VM.
struct Prepared<'a> {
    found: &'a Found,
    method: Result<Unlinked<'static>, String>,
    graph: Option<Graph>,
}

impl<'a> Prepared<'a> {
    fn new(found: &'a Found) -> Self {
        let method = Unlinked::new(found.0, found.1.method);
        let graph = method.as_ref().ok().and_then(|method| method.graph(None));
        Self { found, method, graph }
    }
}

/// A graph, and its calls by their addresses.
struct Built<'a> {
    evaluator: Evaluator<'a>,
    calls: FxHashMap<Pc, Value>,
}

impl Scan {
    /// Answers for every site, in order. The inner error is the end of the VM.
    fn report(&self, found: &[Found], streams: &Streams) -> Result<Result<()>, Refusal> {
        let print = |answer: Answer| streams.answer(&(answer.site + &answer.outcome));
        if !self.keeps_state() {
            return self.answer_all(found, false, print);
        }
        // Only running it tells a cache from a key that moves on with each call.
        let mut passes = [Vec::new(), Vec::new()];
        for (answers, backwards) in passes.iter_mut().zip([false, true]) {
            let keep = |answer| {
                answers.push(answer);
                Ok(true)
            };
            if let ended @ Err(_) = self.answer_all(found, backwards, keep)? {
                return Ok(ended);
            }
        }
        let [first, second] = passes;
        let differ = |(one, other): (&Answer, &Answer)| {
            (one.is_result || other.is_result) && one.outcome != other.outcome
        };
        let order_matters = first.iter().zip(second.iter().rev()).any(differ);
        for mut answer in first {
            if order_matters && answer.is_result {
                answer.outcome = NOT_CONSTANT.to_owned();
            }
            if !print(answer)? {
                break;
            }
        }
        Ok(Ok(()))
    }

    /// Whether the target changes any state that its own results depend on.
    fn keeps_state(&self) -> bool {
        let own = self.members.own(&self.target).map(Source::Method);
        let mut sources = own.iter().chain(self.common_state.iter().flatten());
        sources
            .any(|&source| self.members.state.basis_in_call(source).is_ok_and(|it| it.is_changed_by_decoder))
    }

    /// Gives each answer to `take`, for as long as that wants more.
    fn answer_all(
        &self,
        found: &[Found],
        backwards: bool,
        mut take: impl FnMut(Answer) -> Result<bool, Refusal>,
    ) -> Result<Result<()>, Refusal> {
        let found = in_order(found, backwards);
        std::thread::scope(|scope| -> Result<Result<()>, Refusal> {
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
            builder.spawn_scoped(scope, prepare)?;
            for Prepared { found: &(dex, ref calling), method, graph } in batches.into_iter().flatten() {
                let callers = Callers::new(self.session, dex, calling)?;
                let own = OwnMethod { dex, encoded: calling.method };
                for answer in self.answers(&callers, own, &method, graph, backwards) {
                    match answer {
                        Ok(answer) => {
                            if !take(answer)? {
                                return Ok(Ok(()));
                            }
                        }
                        Err(ended) => return Ok(Err(ended)),
                    }
                }
            }
            Ok(Ok(()))
        })
    }

    /// The answer for each site of one method.
    fn answers<'a>(
        &'a self,
        callers: &'a Callers<'a>,
        own: OwnMethod,
        method: &'a Result<Unlinked<'static>, String>,
        graph: Option<Graph>,
        backwards: bool,
    ) -> impl Iterator<Item = Result<Answer>> {
        let caller = json::ascii(&self.original_name(&callers.named));
        // What is known of an initializer refers to the instructions of one graph of it.
        let code = match own.name() {
            b"<clinit>" => self.members.state.aliases.code(own),
            _ => graph.map(|graph| Rc::new(Code::new(own, graph))),
        };
        let mut whole = code.map(|code| self.build(callers, code));
        in_order(&callers.calling.calls, backwards).into_iter().map(move |call| {
            let mut site = format!(r#""caller":{caller},"offset":{},"#, call.pc);
            let outcome = match (method, whole.as_mut().filter(|whole| whole.calls.contains_key(&call.pc))) {
                (Err(fault), _) => {
                    Err(Unknown::Failed(Exception::new("java.lang.VerifyError", fault).into()))
                }
                (_, Some(whole)) => self.evaluate(whole, call.pc, &mut site),
                // It is behind a branch that is never taken, or in a handler for an error that is not modelled.
                (Ok(method), None) => match method.graph(Some(start_of_run(&method.flow, call.pc))) {
                    Some(part) => self.evaluate(
                        &mut self.build(callers, Rc::new(Code::new(own, part))),
                        call.pc,
                        &mut site,
                    ),
                    None => Err(Unknown::Varies),
                },
            };
            let is_result = outcome.is_ok();
            let outcome = match outcome {
                Ok(result) => format!(r#""result":{result}"#),
                Err(Unknown::Varies) => NOT_CONSTANT.to_owned(),
                Err(Unknown::Failed(error)) => answers::failure(self.session, error, self.limit)?,
            };
            Ok(Answer { site, outcome, is_result })
        })
    }

    fn build<'a>(&'a self, callers: &'a Callers<'a>, code: Rc<Code>) -> Built<'a> {
        let calls = code.calls().filter_map(|call| Some((code.graph.position(call)?.pc, call))).collect();
        Built { evaluator: Evaluator::new(&self.members, code, callers), calls }
    }

    /// Adds the arguments to `site` once they are known, and returns the result.
    fn evaluate(&self, Built { evaluator, calls }: &mut Built, pc: Pc, site: &mut String) -> Known<String> {
        let (vm, &call) = (self.session.vm, calls.get(&pc).ok_or(Unknown::Varies)?);
        let has_receiver = !self.target.is_static() && self.target.runtime_method().name() != b"<init>";
        let mut attempt = || -> Known<String> {
            let arguments = match evaluator.arguments_of_site(call, has_receiver) {
                Err(Unknown::Varies) if has_receiver && let Some(state) = &self.common_state => {
                    let arguments = evaluator.arguments_of_site(call, false)?;
                    state.iter().try_for_each(|&source| evaluator.require_known(source, call))?;
                    [vec![self.common_receiver()?], arguments].concat()
                }
                found => found?,
            };
            // They are written first, since a decoder may work in place.
            let shown = arguments.iter().skip(has_receiver.into()).map(|argument| match argument {
                Java::Object(object) if read::is_context(vm, &object.class().name()) => {
                    Ok(json::ascii(read::CONTEXT))
                }
                _ => show::json(vm, argument, Escape::NonAscii),
            });
            *site += &format!(r#""args":[{}],"#, shown.collect::<Result<Vec<_>>>()?.join(","));
            if let Some(own) =
                evaluator.selected(&self.target, &arguments).ok().and_then(|it| self.members.own(&it))
            {
                let doubt = self.members.state.basis_in_call(Source::Method(own)).err();
                site.extend(doubt.and_then(|doubt| self.explain(doubt)));
                evaluator.require_known(Source::Method(own), call)?;
            }
            let result = evaluator.call(call, &self.target, &arguments);
            result.and_then(|result| show::json(vm, &result, Escape::NonAscii)).map_err(Unknown::Failed)
        };
        answers::within(self.session, self.limit, || Ok::<_, Error>(attempt())).map_err(Unknown::Failed)?
    }

    /// The member that says why a site with constant arguments has no result.
    fn explain(&self, Doubt { field, writer }: Doubt) -> Option<String> {
        let field = field.named()?;
        let writer = writer.and_then(OwnMethod::named).map(|writer| self.original_name(&writer));
        let message = format!(
            "it depends on {field}, which {} may change",
            writer.as_deref().unwrap_or("code that is not in view")
        );
        Some(format!(r#""message":{},"#, json::ascii(&message)))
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

fn in_order<T>(items: &[T], backwards: bool) -> Vec<&T> {
    if backwards { items.iter().rev().collect() } else { items.iter().collect() }
}

/// The fields of the target's receiver, if it has no state or none that a caller can choose.
fn common_state(members: &Members, target: &Method) -> Option<Vec<Source>> {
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
