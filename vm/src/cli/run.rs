//! Carries out a command, in whichever mode.

use std::path::Path;

use dalvik_run::Config;
use dalvik_run::analysis::{App, Detail, Files, Mapping, ScanOptions, Skipped, Verification};

use super::answers::Streams;
use super::arguments::{Command, Kind, Mode};
use super::supervisor::Supervisor;
use super::{Refusal, USAGE_STATUS, answers, bench, call, complain, device, print, refuse, settings, wall};

const WAYS_OUT: &str = " (--grant <folder> allows the files in a folder, and --no-sandbox allows everything)";

/// What a command's files hold, and the settings that they call for.
struct Opened {
    files: Files,
    mapping: Mapping,
    config: Config,
}

/// Ends the process.
pub fn run(command: Command, config: Config) -> ! {
    let supervisor = Supervisor::start(&command.options).unwrap_or_else(|refusal| refuse(refusal));
    let opened =
        prepare(&command, config, supervisor).unwrap_or_else(|refusal| supervisor.exit(refused(refusal)));
    // The first thread's stack has whatever size the system chose, so Java's main thread is another.
    let main =
        std::thread::Builder::new().name("main".to_owned()).stack_size(opened.config.host_stack_size());
    main.spawn(move || supervisor.run(|| dispatch(&command, supervisor, opened).unwrap_or_else(refused)))
        .unwrap_or_else(|cause| refuse(Refusal(format!("cannot start the main thread: {cause}"))));
    supervisor.watch()
}

/// Says why, and returns the exit status.
fn refused(Refusal(cause): Refusal) -> i32 {
    complain(cause);
    USAGE_STATUS
}

/// Opens the files, and raises the sandbox's wall if they call for it, while this is the only thread.
fn prepare(
    command: &Command,
    mut config: Config,
    supervisor: &'static Supervisor,
) -> Result<Opened, Refusal> {
    let (files, rival, mapping) = supervisor.during(|| open(command))??;
    let (all_files, limits) = (|| [&files].into_iter().chain(&rival), &command.options.limits);
    let is_sandboxed_by_default = match command.mode {
        Mode::Call(_) | Mode::Batch | Mode::Scan(_) => true,
        Mode::Main | Mode::Bench(_) | Mode::Compile(_) => all_files().any(Files::has_app),
        Mode::List(_) | Mode::Verify(_) | Mode::WriteDex(_) => false,
    };
    // An app's extension counts here as it does for the sandbox.
    let is_android = command.options.app.android.unwrap_or_else(|| all_files().any(Files::has_app));
    config = supervisor.during(|| device::configure(config, &command.options.app, is_android))??;
    if limits.sandbox || is_sandboxed_by_default && !limits.no_sandbox {
        config = config.sandbox();
        if !matches!(command.mode, Mode::WriteDex(_)) {
            wall::raise(command, is_android, all_files().flat_map(Files::paths))?;
        }
    } else if !limits.grant.is_empty() {
        return Err(Refusal("--grant needs --sandbox; without it, every file is open".to_owned()));
    }
    Ok(Opened { files, mapping, config: config.denial_advice(WAYS_OUT) })
}

/// The class path, the other side of `--against`, and the mapping.
fn open(command: &Command) -> Result<(Files, Option<Files>, Mapping), Refusal> {
    let (target, options) = (&*command.target, &command.options);
    let files = match command.mode {
        Mode::WriteDex(_) => Files::open_file_or_folder(target)?,
        _ => Files::with_class_path((command.kind != Kind::Class).then_some(target), &command.class_path)?,
    };
    // Start scripts name what may not be installed, and `java` says nothing of that.
    let is_worth_a_word = |skipped: &&Skipped| !skipped.is_missing || !matches!(command.mode, Mode::Main);
    for skipped in files.skipped().iter().filter(is_worth_a_word) {
        complain(format_args!("warning: {}; it is left out of the class path", skipped.cause));
    }
    for name in files.damaged() {
        complain(format_args!(
            "warning: {name}: the checksum is wrong; the file has been changed or damaged"
        ));
    }
    let rival = options.bench.against.first().map(Files::open).transpose()?;
    let mapping = options.app.mapping.as_ref().map(Mapping::read).transpose()?.unwrap_or_default();
    if let Some(path) = options.app.mapping.as_ref().filter(|_| mapping.is_empty()) {
        complain(format_args!("warning: {}: the mapping lists no classes", path.display()));
    }
    for folder in options.app.save_dex.iter().chain(&options.app.app_storage) {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Refusal(format!("cannot make the folder {}: {cause}", folder.display())))?;
    }
    command.rewritten().into_iter().try_for_each(|output| files.prepare_output(output))?;
    Ok((files, rival, mapping))
}

/// Returns the exit status.
fn dispatch(command: &Command, supervisor: &'static Supervisor, opened: Opened) -> Result<i32, Refusal> {
    let Command { options, arguments, .. } = command;
    let in_vm = |opened, body: &Body<'_>| in_vm(command, supervisor, opened, body);
    match &command.mode {
        Mode::Main => {
            let class = main_class(command, &opened)?;
            let missing = opened.files.skipped().iter().filter(|skipped| skipped.is_missing);
            let notes: String = missing.map(|skipped| format!("\n  {}", skipped.cause)).collect();
            in_vm(as_launched(command, opened), &|app| {
                let class = app.class(&class).map_err(|cause| Refusal(cause.with_causes() + &notes))?;
                Ok(app.vm().run_main(&class, arguments)?)
            })
        }
        Mode::Call(method) => {
            in_vm(opened, &|app| call::run(app, method, options.app.caller.as_deref(), arguments))
        }
        Mode::Batch => {
            let streams = Streams::take()?;
            in_vm(opened, &|app| {
                // After a signal's shutdown hooks, a batch that waits for a request would not see its VM halt.
                let halt = app.vm().class("java.lang.Shutdown")?.method("halt0")?.typed::<(i32,), ()>()?;
                halt.replace(move |(status,)| supervisor.exit(status))?;
                answers::batch(app, &streams, options.app.call_timeout)
            })
        }
        Mode::Scan(method) => {
            let streams = Streams::take()?;
            let how =
                ScanOptions { limit: options.app.call_timeout, is_closed_world: options.app.closed_world };
            in_vm(opened, &|app| answers::scan(app, &streams, method.as_deref(), how, command.rewritten()))
        }
        Mode::Compile(pattern) => in_vm(opened, &|app| match app.compile(pattern)? {
            0 => Err(Refusal("no method with code matches the pattern of --jit-compile".to_owned())),
            _ => Ok(0),
        }),
        Mode::Bench(pattern) => bench::run(command, pattern, &opened.config, supervisor),
        Mode::List(detail) => list(&opened, *detail, arguments.first().map(String::as_str)),
        Mode::WriteDex(output) => Ok(opened.files.write_dex(output).map(|()| 0)?),
        Mode::Verify(verification) => verify(&opened.files, *verification),
    }
}

fn main_class(command: &Command, Opened { files, mapping, .. }: &Opened) -> Result<String, Refusal> {
    let refuse = |cause: &str| Err(Refusal(format!("{}: {cause}", command.target.display())));
    match (&command.options.program.main, command.kind) {
        (Some(spelling), _) => Ok(spelling.clone()),
        (_, Kind::Class) => Ok(command.target.to_string_lossy().into_owned()),
        (_, Kind::Jar) if files.manifest_attribute("Launcher-Agent-Class").is_some() => {
            refuse("its manifest has a Launcher-Agent-Class, and agents cannot attach")
        }
        (_, Kind::Jar) if files.manifest_attribute("Main-Class").is_none() && !files.has_app() => {
            refuse("no main manifest attribute; without -jar, its classes are searched for a main method")
        }
        _ => Ok(files.main_class(mapping)?),
    }
}

/// With the properties in which `java` tells a program how it was started.
fn as_launched(command: &Command, opened: Opened) -> Opened {
    let class_path: Vec<_> = opened.files.entries().map(Path::to_string_lossy).collect();
    let words: Vec<_> = [command.target.to_string_lossy()]
        .into_iter()
        .chain(command.arguments.iter().map(Into::into))
        .collect();
    let config = opened.config.property("java.class.path", &class_path.join(":"));
    Opened { config: config.property("sun.java.command", &words.join(" ")), ..opened }
}

/// What a mode does with its VM. It returns the exit status.
type Body<'a> = dyn Fn(&App) -> Result<i32, Refusal> + 'a;

/// Boots the process's one VM, and runs `body` in it.
fn in_vm(
    command: &Command,
    supervisor: &'static Supervisor,
    Opened { files, mapping, config }: Opened,
    body: &Body<'_>,
) -> Result<i32, Refusal> {
    let (names, options) = (files.names().collect::<Vec<_>>().join(":"), &command.options.app);
    let cache = dalvik_run::user_cache_folder().filter(|_| !command.options.program.no_cache);
    let config = cache.into_iter().map(|cache| cache.join("runs")).fold(config, Config::cache_folder);
    let config = config.handle_signals().exit_process_by(|status| supervisor.exit(status));
    let app = supervisor.keep(App::new(files, config, mapping)?);
    app.on_remark(|remark| complain(remark));
    let stub_and_run = || {
        command.launch.show_settings.iter().try_for_each(|option| settings::show(app.vm(), option))?;
        app.stub(&options.stub)?;
        body(app)
    };
    let status = match supervisor.profile() {
        Some(profile) => profile.sample_during(app.vm(), app.mapping(), stub_and_run)?,
        None => stub_and_run(),
    };
    status
        .map_err(|Refusal(cause)| Refusal(if names.is_empty() { cause } else { format!("{names}: {cause}") }))
}

fn list(
    Opened { files, mapping, .. }: &Opened,
    detail: Detail,
    wanted: Option<&str>,
) -> Result<i32, Refusal> {
    let listing = files.list(mapping)?;
    listing.faults().iter().for_each(complain);
    listing.describe(wanted, detail, print)?;
    Ok(if listing.faults().is_empty() { 0 } else { USAGE_STATUS })
}

fn verify(files: &Files, verification: Verification) -> Result<i32, Refusal> {
    let verdict = files.verify(verification)?;
    verdict.faults.iter().for_each(complain);
    verdict.missing.iter().for_each(|name| print(&format!("{name}\n")));
    Ok(i32::from(!verdict.faults.is_empty()))
}
