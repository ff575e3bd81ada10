//! Opens the class path, boots a VM, and runs the program in it.

use std::path::Path;

use dalvik_core::link::map_file;
use dalvik_core::{Class, Loader, Method, Scope};
use dalvik_dex::descriptor;
use dalvik_dex::input::{ClassPath, Input};
use dalvik_jit::Tier;
use dalvik_run::internal::{Engine, JitMode, Machine, Pattern, describe_thrown};

use super::arguments::Command;
use super::main_class::{self, MAIN_DESCRIPTOR, MAIN_FLAGS};
use super::{Refusal, complain, refuse, stats, verify};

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
        Some(spelling) => main_class::descriptor_for(&spelling),
        None if command.compile_only.is_some() => Vec::new(),
        None => main_class::choose(&inputs[0])?,
    };
    if command.compile_only.is_some() && command.options.jit.mode == JitMode::Off {
        return Err(Refusal("--jit-compile needs the JIT to be on".to_owned()));
    }
    let paths: Vec<_> = inputs.iter().map(|input| input.origin().as_str()).collect();
    let paths = paths.join(":");
    command.options.library.properties.insert(0, ("java.class.path".to_owned(), paths.clone()));
    command.options.library.handle_signals = true;

    let mut machine = Machine::boot(command.options, inputs)?;
    let loader = machine.application;
    machine.enter(|cx| {
        let status = match &command.compile_only {
            Some(pattern) => compile_matching(cx, loader, pattern).map(|()| 0),
            None => find_main(cx, loader, &main_class)
                .map(|main| dalvik_natives::run_main(cx, main, &command.arguments)),
        };
        let status = status.map_err(|Refusal(cause)| Refusal(format!("{paths}: {cause}")))?;
        if command.stats {
            stats::print(cx);
        }
        // Taking the VM apart would only cost time.
        std::process::exit(status)
    })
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

fn classes_of(loader: &Loader) -> impl Iterator<Item = Vec<u8>> {
    main_class::all_classes(loader.path().iter().map(|entry| &entry.input)).into_iter()
}

fn load(cx: &mut Scope<'_>, loader: &'static Loader, class: &[u8]) -> Result<&'static Class, Refusal> {
    let name = descriptor::java_name(class);
    let loaded = cx.try_load_class(loader, class);
    loaded
        .map_err(|thrown| Refusal(format!("cannot load {name}: {}", describe_thrown(cx, thrown))))?
        .ok_or_else(|| {
            let near =
                main_class::nearest(&name, classes_of(loader).map(|class| descriptor::java_name(&class)));
            let hint = if near.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", near.join(" or "))
            };
            Refusal(format!("there is no class {name}{hint}"))
        })
}

fn find_main(cx: &mut Scope<'_>, loader: &'static Loader, class: &[u8]) -> Result<&'static Method, Refusal> {
    let class = load(cx, loader, class)?;
    let main =
        class.find_method(b"main", MAIN_DESCRIPTOR.as_bytes()).filter(|main| main.flags.contains(MAIN_FLAGS));
    main.ok_or_else(|| Refusal(format!("{class} has no public static void main(String[])")))
}

fn compile_matching(cx: &mut Scope<'_>, loader: &'static Loader, pattern: &Pattern) -> Result<(), Refusal> {
    // All classes are loaded first, so that the code can name them. One that fails to load matches nothing.
    let classes: Vec<_> = classes_of(loader).filter_map(|class| load(cx, loader, &class).ok()).collect();
    let methods = classes.iter().flat_map(|class| class.methods());
    let methods: Vec<_> =
        methods.filter(|method| method.code().is_some() && pattern.matches_method(method)).collect();
    if methods.is_empty() {
        return Err(Refusal("no method with code matches the pattern of --jit-compile".to_owned()));
    }
    methods.into_iter().try_for_each(|method| {
        let compiled = Engine::of(cx.runtime()).compiler.compile_now(cx, method, Tier::Full);
        compiled.map_err(|thrown| Refusal(describe_thrown(cx, thrown)))
    })
}
