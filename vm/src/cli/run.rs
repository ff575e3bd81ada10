//! Opens the class path, boots a VM, and runs the program in it.

use std::path::Path;
use std::time::Duration;

use dalvik_core::link::map_file;
use dalvik_dex::input::{ClassPath, Input};
use dalvik_dex::mutf8;
use dalvik_jit::Tier;
use dalvik_run::internal::{Engine, Pattern};
use dalvik_run::{Class, Config, JitMode, Vm};

use super::arguments::Command;
use super::{Refusal, complain, main_class, refuse, stats, verify};

const TIMEOUT_STATUS: i32 = 124;

/// Ends the process.
pub fn run(command: Command) {
    // The first thread's stack has whatever size the system chose, so Java's main thread is another.
    let stack_size = dalvik_core::thread::os_stack_size(command.options.runtime.stack_size);
    let main = std::thread::Builder::new().name("main".to_owned()).stack_size(stack_size).spawn(|| {
        match run_on_this_thread(command) {
            Ok(never) => match never {},
            Err(refusal) => refuse(refusal),
        }
    });
    match main.map(std::thread::JoinHandle::join) {
        Ok(joined) => joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => refuse(Refusal(format!("cannot start the main thread: {cause}"))),
    }
}

fn run_on_this_thread(mut command: Command) -> Result<std::convert::Infallible, Refusal> {
    let (inputs, named_class) = open_class_path(&command)?;
    if let Some(verification) = command.verify {
        if named_class.is_some() {
            return Err(Refusal("--verify takes a file, not a class".to_owned()));
        }
        std::process::exit(verify::run(&inputs, verification)?);
    }
    let main_class = match named_class.or(command.main_class.take()) {
        Some(spelling) => spelling,
        None if command.compile_only.is_some() => String::new(),
        None => mutf8::decode_lossy(&main_class::choose(&inputs[0])?).into_owned(),
    };
    if command.compile_only.is_some() && command.options.jit.mode == JitMode::Off {
        return Err(Refusal("--jit-compile needs the JIT to be on".to_owned()));
    }
    let paths = inputs.iter().map(|input| input.origin().as_str()).collect::<Vec<_>>().join(":");
    command.options.library.handle_signals = true;

    // Taking the VM apart would only cost time.
    let vm = Box::leak(Box::new(Vm::new(Config::from_parts(command.options, inputs))?));
    if let Some(limit) = command.timeout {
        end_after(limit, vm, command.stats)?;
    }
    let status = match &command.compile_only {
        Some(pattern) => compile_matching(vm, pattern).map(|()| 0),
        None => vm
            .class(&main_class)
            .and_then(|class| vm.run_main(&class, &command.arguments))
            .map_err(Refusal::from),
    };
    let status = status.map_err(|Refusal(cause)| Refusal(format!("{paths}: {cause}")))?;
    if command.stats {
        stats::print(&vm.statistics());
    }
    std::process::exit(status)
}

/// The inputs, the program's file first if there is one, and the class if one was named in place of a file.
fn open_class_path(command: &Command) -> Result<(Vec<Input>, Option<String>), Refusal> {
    let (mut class_path, target) = (ClassPath::new(map_file), Path::new(&command.target));
    let looks_like_file = target.is_file()
        || target
            .extension()
            .is_some_and(|end| ["dex", "apk", "jar", "zip"].iter().any(|known| end == *known));
    let is_class = command.class_path.is_some() && command.main_class.is_none() && !looks_like_file;
    if !is_class {
        class_path.add_program(target)?;
    }
    for entry in command.class_path.iter().flatten() {
        add_entry(&mut class_path, entry)?;
    }
    let inputs = class_path.into_inputs();
    for dex in inputs.iter().flat_map(Input::dex_files).filter(|dex| !dex.checksum_is_right()) {
        complain(format_args!(
            "warning: {}: the checksum is wrong; the file has been changed or damaged",
            dex.origin()
        ));
    }
    Ok((inputs, is_class.then(|| command.target.to_string_lossy().into_owned())))
}

/// As in `java`, an empty entry is the current folder, and `folder/*` is the JARs in a folder.
fn add_entry(class_path: &mut ClassPath, entry: &Path) -> Result<(), Refusal> {
    fn or_current(path: &Path) -> &Path {
        if path.as_os_str().is_empty() { Path::new(".") } else { path }
    }

    let Some(folder) = entry.parent().filter(|_| entry.ends_with("*")).map(or_current) else {
        return Ok(class_path.add_path(or_current(entry))?);
    };
    let listing = folder.read_dir().map_err(|cause| Refusal(format!("{}: {cause}", folder.display())))?;
    let mut jars: Vec<_> = listing.flatten().map(|file| file.path()).collect();
    jars.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jar")));
    jars.sort();
    Ok(jars.iter().try_for_each(|jar| class_path.add_path(jar))?)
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

/// Ends the process once `limit` has passed, whatever the program is doing.
fn end_after(limit: Duration, vm: &'static Vm, stats: bool) -> Result<(), Refusal> {
    std::thread::Builder::new().name("timeout".to_owned()).spawn(move || {
        std::thread::sleep(limit);
        complain(format_args!("stopped after {} seconds", limit.as_secs_f64()));
        if stats {
            // The main thread prints the figures when it finds that the VM has halted.
            vm.halt(TIMEOUT_STATUS);
            std::thread::sleep(Duration::from_secs(1));
        }
        std::process::exit(TIMEOUT_STATUS)
    })?;
    Ok(())
}
