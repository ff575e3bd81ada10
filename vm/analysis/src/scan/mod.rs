//! `--scan`: finds each call of a method, works out its arguments, and makes it as that caller.

mod callers;
mod changes;
mod evaluate;
mod library;
mod members;
mod program;
mod sites;

use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use callers::Callers;
use changes::Code;
use dalvik_dex::code::Pc;
use dalvik_dex::flow::TypeFlow;
use dalvik_dex::model::MethodRef;
use dalvik_dex::{AccessFlags, DexFile};
use dalvik_jit::ir::{Graph, Op, Value};
use dalvik_run::{Error, Exception, Method, Result, Value as Java};
use evaluate::{Evaluator, Known, Unknown};
use members::Members;
use program::Unlinked;
use rustc_hash::FxHashMap;
use sites::CallingMethod;
pub use sites::find_callers;

use super::answers::{self, Streams};
use super::call::{self, read, show, target};
use super::json::{self, Escape};
use super::mapping::Member;
use super::session::Session;
use super::{Refusal, class_path, complain};

/// For each site, unless an option says otherwise. One that never returns must not hold up the rest.
const DEFAULT_LIMIT: Duration = Duration::from_secs(10);

/// How many methods pass between the two threads at a time.
const BATCH_SIZE: usize = 32;
/// As on the compiler's thread. Only the pages that are used cost anything.
const BUILDER_STACK_SIZE: usize = 256 << 20;

struct Scan {
    session: Session,
    target: Method,
    members: Rc<Members>,
    limit: Option<Duration>,
}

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
    let members = Members::new(session, [&target].into_iter().chain(stubs).cloned().collect())?;
    let scan = Scan { session, target, members, limit: limit.or(Some(DEFAULT_LIMIT)) };
    let wanted = scan.target.runtime_method();
    let is_wanted = |named: &MethodRef| {
        *named.proto.0 == *wanted.descriptor()
            && scan.members.method(named).is_some_and(|method| members::is_same(&method, &scan.target))
    };
    let files = class_path::dex_files(session.input(), &mut complain);
    let mut found: Vec<(&DexFile, CallingMethod)> = Vec::new();
    for dex in &files {
        let dex: &DexFile = dex;
        found.extend(find_callers(dex, wanted.name, is_wanted)?.into_iter().map(|calling| (dex, calling)));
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
    dex: &'a DexFile,
    calling: &'a CallingMethod,
    method: Result<Unlinked<'a>, String>,
    graph: Option<Graph>,
}

impl<'a> Prepared<'a> {
    fn new(dex: &'a DexFile, calling: &'a CallingMethod) -> Self {
        let method = Unlinked::new(dex, calling.method);
        let graph = method.as_ref().ok().and_then(|method| method.graph(None));
        Self { dex, calling, method, graph }
    }
}

/// A graph, and its calls by their addresses.
struct Built<'a> {
    evaluator: Evaluator<'a>,
    calls: FxHashMap<Pc, Value>,
}

impl Scan {
    /// Answers for every site, in order. The inner error is the end of the VM.
    fn report(&self, found: &[(&DexFile, CallingMethod)], streams: &Streams) -> Result<Result<()>, Refusal> {
        std::thread::scope(|scope| -> Result<Result<()>, Refusal> {
            // Building graphs is half the work, so another thread keeps a few batches ahead.
            let (sender, batches) = mpsc::sync_channel::<Vec<Prepared>>(4);
            let prepare = move || {
                for batch in found.chunks(BATCH_SIZE) {
                    let batch = batch.iter().map(|(dex, calling)| Prepared::new(dex, calling));
                    if sender.send(batch.collect()).is_err() {
                        break;
                    }
                }
            };
            let builder = std::thread::Builder::new().name("scan".to_owned()).stack_size(BUILDER_STACK_SIZE);
            builder.spawn_scoped(scope, prepare)?;
            for Prepared { dex, calling, method, graph } in batches.into_iter().flatten() {
                let callers = Callers::new(self.session, dex, calling)?;
                for answer in self.answers(&callers, &method, graph) {
                    match answer {
                        Ok(answer) if streams.answer(&answer)? => {}
                        ended => return Ok(ended.map(drop)),
                    }
                }
            }
            Ok(Ok(()))
        })
    }

    /// The members of the answer for each site of one method.
    fn answers<'a>(
        &'a self,
        callers: &'a Callers<'a>,
        method: &'a Result<Unlinked<'a>, String>,
        graph: Option<Graph>,
    ) -> impl Iterator<Item = Result<String>> {
        let named = Member::from_dex(&callers.named.class, &callers.named.name, &callers.named.proto.0);
        let caller = json::ascii(&self.session.mapping.original_method(&named).as_smali());
        let mut whole =
            method.as_ref().ok().zip(graph).map(|(method, graph)| self.build(callers, method, graph));
        callers.calling.calls.iter().map(move |call| {
            let mut members = format!(r#""caller":{caller},"offset":{},"#, call.pc);
            let outcome = match (method, whole.as_mut().filter(|whole| whole.calls.contains_key(&call.pc))) {
                (Err(fault), _) => {
                    Err(Unknown::Failed(Exception::new("java.lang.VerifyError", fault).into()))
                }
                (_, Some(whole)) => self.evaluate(whole, call.pc, &mut members),
                // It is behind a branch that is never taken, or in a handler for an error that is not modelled.
                (Ok(method), None) => match method.graph(Some(start_of_run(&method.flow, call.pc))) {
                    Some(part) => {
                        self.evaluate(&mut self.build(callers, method, part), call.pc, &mut members)
                    }
                    None => Err(Unknown::Varies),
                },
            };
            match outcome {
                Ok(()) => Ok(members),
                Err(Unknown::Varies) => Ok(members + r#""error":"not constant""#),
                Err(Unknown::Failed(error)) => {
                    Ok(members + &answers::failure(self.session, error, self.limit)?)
                }
            }
        })
    }

    fn build<'a>(&self, callers: &'a Callers<'a>, method: &Unlinked<'a>, graph: Graph) -> Built<'a> {
        let code = Code::new(&self.members, method, graph);
        let calls = code.instructions.iter().filter(|&&value| matches!(code.graph.op(value), Op::Call(_)));
        let calls = calls.filter_map(|&call| Some((code.graph.position(call)?.pc, call))).collect();
        Built { evaluator: Evaluator::new(code, callers), calls }
    }

    /// Adds the arguments to `members` once they are known, and then the result.
    fn evaluate(&self, Built { evaluator, calls }: &mut Built, pc: Pc, members: &mut String) -> Known<()> {
        let (vm, &call) = (self.session.vm, calls.get(&pc).ok_or(Unknown::Varies)?);
        let mut attempt = || -> Known<()> {
            let arguments = evaluator.arguments_of_site(call)?;
            let has_receiver = !self.target.is_static() && self.target.runtime_method().name != b"<init>";
            let receiver = has_receiver.then(|| self.receiver(evaluator, call)).transpose()?;
            // They are written first, since a decoder may work in place.
            let shown = arguments.iter().map(|argument| match argument {
                Java::Object(object) if read::is_context(vm, &object.class().name()) => {
                    Ok(json::ascii(read::CONTEXT))
                }
                _ => show::json(vm, argument, Escape::NonAscii),
            });
            *members += &format!(r#""args":[{}],"#, shown.collect::<Result<Vec<_>>>()?.join(","));
            let arguments: Vec<_> = receiver.into_iter().chain(arguments).collect();
            let result = evaluator
                .call(call, &self.target, &arguments)
                .and_then(|result| show::json(vm, &result, Escape::NonAscii));
            *members += &format!(r#""result":{}"#, result.map_err(Unknown::Failed)?);
            Ok(())
        };
        answers::within(self.session, self.limit, || Ok::<_, Error>(attempt())).map_err(Unknown::Failed)?
    }

    fn receiver(&self, evaluator: &mut Evaluator, call: Value) -> Known<Java> {
        let class = self.target.class();
        match evaluator.receiver_of_site(call) {
            Err(Unknown::Varies) if are_all_alike(self.target.runtime_method().class) => {
                Ok(target::receiver(self.session, &class)?.into())
            }
            found => found,
        }
    }
}

/// Whether any instance of a class will do for any other: it has no state, or none that a caller can choose.
fn are_all_alike(class: &'static dalvik_core::Class) -> bool {
    let own = class.self_and_superclasses().filter(|class| !class.loader.is_boot());
    let mut fields = own.flat_map(dalvik_core::Class::instance_fields).peekable();
    let mut constructors = class.methods().iter().filter(|method| method.name == b"<init>");
    let is_fixed =
        fields.peek().is_none() || constructors.all(|constructor| constructor.descriptor() == b"()V");
    class.is_instantiable()
        && !class.loader.is_boot()
        && is_fixed
        && fields.all(|field| field.flags.contains(AccessFlags::FINAL))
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
