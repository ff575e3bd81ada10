//! The process that holds a VM, and runs each program in it twice, each time in a new class loader.

use std::error::Error;
use std::io::{BufRead, Read};

use dalvik_core::{Class, Held, Method, Scope, Throws, Value};
use dalvik_dex::input::Input;
use dalvik_dex::model;
use dalvik_engine::machine::{Machine, MachineOptions, describe_thrown};
use dalvik_engine::{Engine, JitMode, JitSettings, Pattern};

use super::exhaustion::{Ballast, may_swallow_errors, with_stack_left};
use super::observe::{self, Ending, Outcome};
use super::snapshot::Snapshot;
use super::word;
use crate::program::{CALLS, ENTRY, MAIN_CLASS, arguments};
use crate::random::Random;
use crate::settings::{Settings, Tweak};

/// Small, so that a reduced program that recurses or allocates without end is soon found out.
const STACK_SIZE: usize = 512 << 10;
const HEAP_SIZE: usize = 64 << 20;

/// How often one call is tried with too little stack or heap.
const MOST_ATTEMPTS: u64 = 16;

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
    /// These two are tries of the compiled copy.
    ran_out_of_stack: u64,
    ran_out_of_heap: u64,
}

fn counts(machine: &Machine, calls: &Calls) -> String {
    let statistics = machine.compiler().statistics();
    let totals = [
        ("calls that returned", calls.returned),
        ("calls that threw", calls.threw),
        ("calls that ran out of stack", calls.ran_out_of_stack),
        ("calls that ran out of heap", calls.ran_out_of_heap),
        ("methods compiled", statistics.compiled_methods),
        ("loop entries compiled", statistics.loop_compilations),
        ("methods declined", statistics.declined_methods),
        ("compilations failed", statistics.failures),
        ("deoptimizations", statistics.deoptimizations),
        ("collections", machine.runtime.heap.statistics().collections),
        ("parallel collections", machine.runtime.heap.statistics().parallel_collections),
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
    cx.runtime().heap.force_parallel(false);
    let reference = Run::load(cx, file, JitSettings { mode: JitMode::Off, ..JitSettings::default() })?;
    let mut expected = Vec::new();
    for call in 0..CALLS {
        let outcome = reference.outcome(cx, |cx| reference.call(cx, settings.seed, call));
        match outcome.ending {
            Ending::Return => calls.returned += 1,
            Ending::Exception | Ending::Untraced => calls.threw += 1,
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
    cx.runtime().heap.force_parallel(settings.has(Tweak::Parallel));
    let mut random = Random::new(settings.seed);
    let chosen_call = random.between(0, CALLS - 1);
    for (call, expected) in (0..).zip(expected) {
        let trial = Trial { run: &compiled, seed: settings.seed, call, expected };
        if settings.has(Tweak::Parallel) && call == chosen_call {
            cx.collect_garbage();
        }
        if settings.has(Tweak::Collect) {
            let most = random.pick(&[100, 400, 2000]);
            cx.collect_after(random.between(0, most) as usize);
        }
        let verdict = cx.nested(|cx| {
            if settings.has(Tweak::Overflow) && random.one_in(5) {
                calls.ran_out_of_stack += trial.short_of_stack(cx, &mut random)?;
            }
            // A thread that ends for want of heap would leave the others waiting.
            if settings.has(Tweak::FullHeap) && call == chosen_call && !compiled.has_threads {
                calls.ran_out_of_heap += cx.nested(|cx| trial.short_of_heap(cx, &mut random))?;
            }
            trial.check(&compiled.outcome(cx, |cx| trial.call(cx)), "")
        });
        if let Err(difference) = verdict {
            return Ok(format!("{} in call {call}{difference}", word::DIFFER));
        }
    }
    Ok(word::AGREE.to_owned())
}

/// One call of the compiled copy. An error says how it differed from the interpreter's.
struct Trial<'a> {
    run: &'a Run,
    seed: u64,
    call: i32,
    expected: Vec<String>,
}

impl Trial<'_> {
    fn call<'s>(&self, cx: &mut Scope<'s>) -> Throws<Value<'s>> {
        self.run.call(cx, self.seed, self.call)
    }

    fn check(&self, found: &Outcome, circumstance: &str) -> Result<(), String> {
        match self.expected.iter().zip(&found.lines).find(|(expected, found)| expected != found) {
            Some((expected, found)) => {
                Err(format!("{circumstance}, expected `{expected}` but found `{found}`"))
            }
            None => Ok(()),
        }
    }

    /// Makes the call by `attempt`, which has more room each time, until it ends in no `Error`. Each time is undone,
    /// and must have left no lock held. Gives the number of errors.
    fn until_it_fits(
        &self,
        cx: &mut Scope<'_>,
        circumstance: &str,
        before: &Snapshot<'_>,
        mut attempt: impl for<'s> FnMut(&mut Scope<'s>) -> Throws<Value<'s>>,
    ) -> Result<u64, String> {
        for errors in 0..MOST_ATTEMPTS {
            let mut found = self.run.outcome(cx, &mut attempt);
            before.restore(cx);
            if cx.lock_depth() != 0 {
                return Err(format!("{circumstance}, a lock is still held after `{}`", found.lines[0]));
            }
            // An exception goes without its stack trace if there is no room for that.
            if found.ending == Ending::Untraced && self.expected[0].starts_with(&found.lines[0]) {
                found.lines[0].clone_from(&self.expected[0]);
            }
            if found.ending != Ending::Error {
                let checked =
                    if self.run.may_swallow_errors { Ok(()) } else { self.check(&found, circumstance) };
                return checked.map(|()| errors);
            }
        }
        Ok(MOST_ATTEMPTS)
    }

    fn short_of_stack(&self, cx: &mut Scope<'_>, random: &mut Random) -> Result<u64, String> {
        let (before, step, mut room) = (Snapshot::of(cx, &self.run.main), random.pick(&[128, 512, 2048]), 0);
        self.until_it_fits(cx, " with little stack", &before, |cx| {
            room += random.between(1, step) as usize;
            with_stack_left(cx, room, |cx| self.call(cx))
        })
    }

    fn short_of_heap(&self, cx: &mut Scope<'_>, random: &mut Random) -> Result<u64, String> {
        let (before, step) = (Snapshot::of(cx, &self.run.main), random.pick(&[32, 128, 512]));
        let mut ballast = Ballast::fill_heap(cx).ok_or(", the heap is full before it")?;
        self.until_it_fits(cx, " with little heap", &before, |cx| {
            ballast.release(cx, random.between(0, step) as usize);
            self.call(cx)
        })
    }
}

/// One copy of a program, with static fields and compiled code of its own.
struct Run {
    main: Held<Class>,
    entry: Held<Method>,
    /// A letter for each parameter.
    parameters: Vec<u8>,
    may_swallow_errors: bool,
    has_threads: bool,
}

impl Run {
    fn load(cx: &mut Scope<'_>, file: &[u8], jit: JitSettings) -> Result<Run, String> {
        let loader = cx.runtime().new_loader();
        loader.delegate_natively(cx.runtime().boot_loader());
        Engine::of(cx.runtime()).compiler.configure(loader, jit);
        let input = Input::from_bytes(file.to_vec(), "the program").map_err(|cause| cause.to_string())?;
        let main = cx
            .or_throw(cx.add_to_path(loader, input))
            .and_then(|()| cx.load_class(loader, MAIN_CLASS.as_bytes()));
        let main = main
            .and_then(|main| cx.initialize(main).map(|()| main))
            .map_err(|thrown| describe_thrown(cx, thrown))?;
        let entry =
            main.methods().iter().find(|method| method.is_static() && method.name() == ENTRY.as_bytes());
        let entry = entry.ok_or_else(|| format!("{main} has no static method {ENTRY}"))?;
        let parameters = Vec::from_iter(
            dalvik_dex::descriptor::parameters(entry.descriptor()).map(|parameter| parameter[0]),
        );
        if parameters.iter().any(|letter| matches!(letter, b'L' | b'[')) {
            return Err(format!("{entry} takes an object"));
        }
        let classes = main.definition().expect("it is from the file").dex.file.to_model();
        let classes = classes.map_err(|cause| cause.to_string())?;
        let is_thread = |class: &model::Class| {
            class.superclass.as_ref().is_some_and(|name| *name == "Ljava/lang/Thread;")
        };
        let (may_swallow_errors, has_threads) =
            (classes.iter().any(may_swallow_errors), classes.iter().any(is_thread));
        Ok(Run {
            main: cx.runtime().hold(main),
            entry: cx.runtime().hold(entry),
            parameters,
            may_swallow_errors,
            has_threads,
        })
    }

    fn outcome(
        &self,
        cx: &mut Scope<'_>,
        call: impl for<'s> FnOnce(&mut Scope<'s>) -> Throws<Value<'s>>,
    ) -> Outcome {
        cx.nested(|cx| {
            let result = call(cx);
            observe::outcome(cx, result, &self.main)
        })
    }

    fn call<'s>(&self, cx: &mut Scope<'s>, seed: u64, call: i32) -> Throws<Value<'s>> {
        let value = |(letter, bits): (&u8, u64)| match letter {
            b'J' => Value::Long(bits as i64),
            b'F' => Value::Float(f32::from_bits(bits as u32)),
            b'D' => Value::Double(f64::from_bits(bits)),
            _ => Value::Int(bits as i32),
        };
        let arguments =
            Vec::from_iter(self.parameters.iter().zip(arguments(seed, call, &self.parameters)).map(value));
        cx.call(&self.entry, &arguments)
    }
}
