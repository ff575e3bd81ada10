//! Carries out a command, in whichever mode.

use std::path::Path;

use dalvik_dex::input::{Input, InputKind};
use dalvik_dex::mutf8;
use dalvik_jit::Tier;
use dalvik_run::internal::{Engine, Pattern};
use dalvik_run::{Class, Config, Method, Vm};

use super::answers::Streams;
use super::arguments::{Command, Mode};
use super::mapping::Mapping;
use super::session::{self, Session};
use super::supervisor::Supervisor;
use super::{
    Refusal, USAGE_STATUS, advice, apk, batch, bench, call, class_path, complain, list, main_class, refuse,
    sandbox, scan, stubs, verify, wall,
};

/// What a command's files hold.
struct Files {
    inputs: Vec<Input>,
    /// The class path of the other side of `--against`.
    rivals: Vec<Input>,
    mapping: &'static Mapping,
}

/// Ends the process.
pub fn run(mut command: Command) -> ! {
    let supervisor = Supervisor::start(&command).unwrap_or_else(|refusal| refuse(refusal));
    let files = prepare(&mut command, supervisor).unwrap_or_else(|refusal| supervisor.exit(refused(refusal)));
    // The first thread's stack has whatever size the system chose, so Java's main thread is another.
    let stack_size = dalvik_core::thread::os_stack_size(command.options.runtime.stack_size);
    let main = std::thread::Builder::new().name("main".to_owned()).stack_size(stack_size);
    main.spawn(move || supervisor.run(|| dispatch(&command, supervisor, files).unwrap_or_else(refused)))
        .unwrap_or_else(|cause| refuse(Refusal(format!("cannot start the main thread: {cause}"))));
    supervisor.watch()
}

/// Says why, and returns the exit status.
fn refused(Refusal(cause): Refusal) -> i32 {
    complain(cause);
    USAGE_STATUS
}

/// Opens the files, and raises the sandbox's wall if they call for it, while this is the only thread.
fn prepare(command: &mut Command, supervisor: &'static Supervisor) -> Result<Files, Refusal> {
    let files = supervisor.during(|| open(command))??;
    let all_inputs = || files.inputs.iter().chain(&files.rivals);
    sandbox::choose(command, all_inputs())?;
    if command.options.library.sandbox && !matches!(command.mode, Mode::WriteDex(_)) {
        wall::raise(command, all_inputs())?;
    }
    Ok(files)
}

fn open(command: &Command) -> Result<Files, Refusal> {
    let target = Path::new(&command.target);
    let inputs = match command.mode {
        Mode::WriteDex(_) => class_path::open_file_or_folder(target)?,
        _ => class_path::open((!names_class(command)).then_some(target), &command.class_path)?,
    };
    class_path::warn_of_damage(&inputs);
    let rivals = command.bench.rival_file().map(|file| class_path::open(Some(file), &[])).transpose()?;
    let mapping = command.mapping.as_deref().map(Mapping::read).transpose()?;
    if let Some(folder) = &command.options.library.dex_folder {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Refusal(format!("cannot make the folder {}: {cause}", folder.display())))?;
    }
    Ok(Files {
        inputs,
        rivals: rivals.unwrap_or_default(),
        mapping: Box::leak(Box::new(mapping.unwrap_or_default())),
    })
}

/// Returns the exit status.
fn dispatch(command: &Command, supervisor: &'static Supervisor, files: Files) -> Result<i32, Refusal> {
    let Files { inputs, mapping, .. } = files;
    let in_vm = |inputs, body: &Body<'_>| in_vm(command, supervisor, mapping, inputs, body);
    match &command.mode {
        Mode::Main => {
            let class = match &command.main_class {
                Some(spelling) => spelling.clone(),
                None if names_class(command) => command.target.to_string_lossy().into_owned(),
                None => {
                    let found = main_class::choose(&inputs[0])?;
                    mapping.original_class(&session::java_name(&mutf8::decode_lossy(&found))).to_owned()
                }
            };
            in_vm(inputs, &|session, _| {
                Ok(session.vm.run_main(&session.class(&class)?, &command.arguments)?)
            })
        }
        Mode::Call(method) => in_vm(inputs, &|session, _| {
            call::run(session, method, command.caller.as_deref(), &command.arguments)
        }),
        Mode::Batch => {
            let streams = Streams::take()?;
            in_vm(inputs, &|session, stubs| {
                // After a signal's shutdown hooks, a batch that waits for a request would not see its VM halt.
                let halt = session.vm.class("java.lang.Shutdown")?.method("halt0")?.typed::<(i32,), ()>()?;
                halt.replace(move |(status,)| supervisor.exit(status))?;
                batch::run(session, &streams, stubs, command.call_timeout)
            })
        }
        Mode::Scan(method) => {
            let streams = Streams::take()?;
            in_vm(inputs, &|session, stubs| scan::run(session, &streams, method, stubs, command.call_timeout))
        }
        Mode::Compile(pattern) => {
            in_vm(inputs, &|session, _| compile_matching(session.vm, pattern).map(|()| 0))
        }
        Mode::Bench(pattern) => bench::run(command, pattern, supervisor),
        Mode::List(detail) => {
            list::run(&inputs[0], mapping, *detail, command.arguments.first().map(String::as_str))
        }
        Mode::WriteDex(output) => super::write_dex::run(&inputs[0], output).map(|()| 0),
        Mode::Verify(verification) => verify::run(&inputs, *verification),
    }
}

/// Whether a class of the class path stands in place of a file.
fn names_class(command: &Command) -> bool {
    let target = Path::new(&command.target);
    let has_file_extension =
        target.extension().is_some_and(|end| ["dex", "apk", "jar", "zip"].iter().any(|known| end == *known));
    matches!(command.mode, Mode::Main)
        && !command.class_path.is_empty()
        && command.main_class.is_none()
        && !(has_file_extension || target.is_file())
}

/// What a mode does with its VM, given the methods that have been stubbed. It returns the exit status.
type Body<'a> = dyn Fn(Session, &[Method]) -> Result<i32, Refusal> + 'a;

/// Boots the process's one VM, and runs `body` in it.
fn in_vm(
    command: &Command,
    supervisor: &'static Supervisor,
    mapping: &'static Mapping,
    inputs: Vec<Input>,
    body: &Body<'_>,
) -> Result<i32, Refusal> {
    let paths = inputs.iter().map(|input| input.origin().as_str()).collect::<Vec<_>>().join(":");
    let calls_into_app = matches!(command.mode, Mode::Call(_) | Mode::Batch | Mode::Scan(_))
        && matches!(inputs[0].kind(), InputKind::Apk | InputKind::Bundle);
    let mut options = command.options.clone();
    options.library.handle_signals = true;
    options.runtime.android = command.android.unwrap_or(calls_into_app);
    let is_android = options.runtime.android;
    let vm = supervisor.keep(Vm::new(Config::from_parts(options, inputs))?, mapping);
    let session = Session { vm, mapping, loader: vm.with_scope(|_, loader| Ok(loader))? };
    let prepare_and_run = || {
        if !mapping.is_empty() {
            session.loader.original_names.get_or_init(|| Box::new(mapping));
        }
        if let Some(entry) = session.loader.path().first().filter(|_| is_android) {
            apk::install(vm, &entry.input)?;
        }
        advice::install(session)?;
        body(session, &stubs::install(session, &command.stubs)?)
    };
    supervisor
        .profile(vm, mapping, prepare_and_run)?
        .map_err(|Refusal(cause)| Refusal(format!("{paths}: {cause}")))
}

fn compile_matching(vm: &Vm, pattern: &Pattern) -> Result<(), Refusal> {
    // All classes are loaded first, so that the code can name them. One that fails to load matches nothing.
    let classes: Vec<_> = vm.loader().class_names().iter().filter_map(|name| vm.class(name).ok()).collect();
    let mut methods: Vec<_> = classes.iter().flat_map(Class::methods).collect();
    methods.retain(|method| {
        method.runtime_method().code().is_some() && pattern.matches_method(method.runtime_method())
    });
    if methods.is_empty() {
        return Err(Refusal("no method with code matches the pattern of --jit-compile".to_owned()));
    }
    Ok(vm.with_scope(|cx, _| {
        let (base, compiler) = (cx.base(), &Engine::of(cx.runtime()).compiler);
        methods.iter().try_for_each(|method| {
            compiler.compile_now(cx, base.method(method.runtime_method().word), Tier::Full)
        })
    })?)
}
