//! The process that holds a VM, and runs each program in it twice, each time in a new class loader.

use std::error::Error;
use std::io::{BufRead, Read};

use dalvik_core::{Class, Method, Scope, Value};
use dalvik_dex::input::Input;
use dalvik_run::internal::{Engine, JitMode, JitSettings, Machine, MachineOptions, Pattern, describe_thrown};

use super::observe::{self, Ending};
use super::word;
use crate::program::{CALLS, ENTRY, MAIN_CLASS, arguments};
use crate::random::Random;
use crate::settings::{Settings, Tweak};

/// Small, so that a reduced program that recurses or allocates without end is soon found out.
const STACK_SIZE: usize = 512 << 10;
const HEAP_SIZE: usize = 256 << 20;

/// Answers the requests on standard input until it ends. With `log`, compilations are reported and dumped.
pub fn serve(log: bool) -> Result<(), Box<dyn Error + Send + Sync>> {
    std::panic::set_hook(Box::new(move |panic| {
        let place =
            panic.location().map_or_else(String::new, |place| format!("{}:{}", place.file(), place.line()));
        let message = panic.payload_as_str().unwrap_or_default();
        if log {
            eprintln!("{message}");
        }
        println!("{} {place} {}", word::PANIC, message.lines().next().unwrap_or_default());
        // The VM would go on after a panic of its compiler, but that is a failure here.
        std::process::exit(101);
    }));
    let mut options = MachineOptions::default();
    (options.runtime.stack_size, options.runtime.max_heap) = (STACK_SIZE, HEAP_SIZE);
    // The library is profiled and may be inlined, but has no code of its own: the reference must be interpreted.
    (options.jit.mode, options.jit.only) = (JitMode::Eager, Some(Pattern::new(String::new())));
    let mut machine = Machine::boot(options, Vec::new())?;
    println!("{}", word::READY);

    let mut calls = Calls::default();
    let (mut requests, mut line) = (std::io::stdin().lock(), String::new());
    while requests.read_line(&mut line)? > 0 {
        match Vec::from_iter(line.split_whitespace())[..] {
            [word::RUN, settings, length] => {
                let (settings, mut file) = (settings.parse()?, vec![0; length.parse()?]);
                requests.read_exact(&mut file)?;
                let verdict = machine.enter(|cx| compare(cx, &file, &settings, log, &mut calls));
                println!("{}", verdict.unwrap_or_else(|cause| format!("{} {cause}", word::UNUSABLE)));
            }
            [word::COUNTS] => println!("{} {}", word::COUNTS, counts(&machine, &calls)),
            _ => return Err(format!("unknown request: {line}").into()),
        }
        line.clear();
    }
    Ok(())
}

/// How the interpreted calls ended. A program that mostly throws leaves much of its code untested.
#[derive(Default)]
struct Calls {
    returned: u64,
    threw: u64,
}

fn counts(machine: &Machine, calls: &Calls) -> String {
    let statistics = machine.compiler().statistics();
    let totals = [
        ("calls that returned", calls.returned),
        ("calls that threw", calls.threw),
        ("methods compiled", statistics.compiled_methods),
        ("loop entries compiled", statistics.loop_compilations),
        ("methods declined", statistics.declined_methods),
        ("compilations failed", statistics.failures),
        ("deoptimizations", statistics.deoptimizations),
        ("collections", machine.runtime.heap.statistics().collections),
    ];
    let totals = totals.into_iter().map(|(name, count)| format!("[{name}]={count}"));
    Vec::from_iter(totals.chain(statistics.fired.iter().map(|(name, count)| format!("{name}={count}"))))
        .join("\t")
}

/// Gives the line to answer with, or why the program is unusable.
fn compare(
    cx: &mut Scope<'_>,
    file: &[u8],
    settings: &Settings,
    log: bool,
    calls: &mut Calls,
) -> Result<String, String> {
    let reference = Run::load(cx, file, JitSettings { mode: JitMode::Off, ..JitSettings::default() })?;
    let mut expected = Vec::new();
    for call in 0..CALLS {
        let outcome = cx.nested(|cx| reference.call(cx, settings.seed, call));
        match outcome.ending {
            Ending::Return => calls.returned += 1,
            Ending::Exception => calls.threw += 1,
            Ending::Error => return Err(outcome.lines.join("; ")),
        }
        expected.push(outcome.lines);
    }
    println!("{}", word::INTERPRETED);

    let mut jit = settings.for_compiler();
    if log {
        (jit.log.compilations, jit.log.deoptimizations, jit.options.listing) = (true, true, true);
        jit.options.dump = Some(dalvik_jit::DumpFormat::Text);
    }
    let compiled = Run::load(cx, file, jit)?;
    let mut random = Random::new(settings.seed);
    for (call, expected) in (0..).zip(expected) {
        if settings.has(Tweak::Collect) {
            let most = random.pick(&[100, 400, 2000]);
            cx.runtime()
                .heap
                .collect_after(&cx.thread().context.allocation, random.between(0, most) as usize);
        }
        let found = cx.nested(|cx| compiled.call(cx, settings.seed, call)).lines;
        if let Some((expected, found)) =
            expected.iter().zip(&found).find(|(expected, found)| expected != found)
        {
            return Ok(format!("{} in call {call}, expected `{expected}` but found `{found}`", word::DIFFER));
        }
    }
    Ok(word::AGREE.to_owned())
}

/// One copy of a program, with static fields and compiled code of its own.
struct Run {
    main: &'static Class,
    entry: &'static Method,
    /// A letter for each parameter.
    parameters: Vec<u8>,
}

impl Run {
    fn load(cx: &mut Scope<'_>, file: &[u8], jit: JitSettings) -> Result<Run, String> {
        let loader = cx.runtime().new_loader();
        loader.delegate_natively(cx.runtime().boot_loader());
        Engine::of(cx.runtime()).compiler.configure(loader, jit);
        let input = Input::from_bytes(file.to_vec(), "the program").map_err(|cause| cause.to_string())?;
        let main = cx
            .linked(cx.add_to_path(loader, input))
            .and_then(|()| cx.load_class(loader, MAIN_CLASS.as_bytes()));
        let main = main
            .and_then(|main| cx.initialize(main).map(|()| main))
            .map_err(|thrown| describe_thrown(cx, thrown))?;
        let entry =
            main.methods().iter().find(|method| method.is_static() && method.name == ENTRY.as_bytes());
        let entry = entry.ok_or_else(|| format!("{main} has no static method {ENTRY}"))?;
        let parameters = Vec::from_iter(
            dalvik_dex::descriptor::parameters(entry.descriptor()).map(|parameter| parameter[0]),
        );
        if parameters.iter().any(|letter| matches!(letter, b'L' | b'[')) {
            return Err(format!("{entry} takes an object"));
        }
        Ok(Run { main, entry, parameters })
    }

    fn call(&self, cx: &mut Scope<'_>, seed: u64, call: i32) -> observe::Outcome {
        let value = |(letter, bits): (&u8, u64)| match letter {
            b'J' => Value::Long(bits as i64),
            b'F' => Value::Float(f32::from_bits(bits as u32)),
            b'D' => Value::Double(f64::from_bits(bits)),
            _ => Value::Int(bits as i32),
        };
        let arguments =
            Vec::from_iter(self.parameters.iter().zip(arguments(seed, call, &self.parameters)).map(value));
        let result = cx.call(self.entry, &arguments);
        observe::outcome(cx, result, self.main)
    }
}
