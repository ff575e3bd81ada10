//! The options that steer the JIT.

use dalvik_jit::x64::{Allocator, Features};
use dalvik_jit::{DumpFormat, Options};
use dalvik_run::internal::{JitMode, JitSettings, Pattern};
use lexopt::{Parser, ValueExt};

use super::Refusal;
use super::arguments::{choose, unknown_option};

type Setter = fn(&mut JitSettings);

const LOGS: &[(&str, Setter)] = &[
    ("compile", |jit| jit.log.compilations = true),
    ("passes", |jit| (jit.log.pass_times, jit.options.measure) = (true, true)),
    ("deopt", |jit| jit.log.deoptimizations = true),
    ("inlining", |jit| jit.options.log_inlining = true),
    ("class-inlining", |jit| jit.options.log_class_inlining = true),
];

const DUMPS: &[(&str, Setter)] = &[
    ("text", |jit| jit.options.dump = Some(DumpFormat::Text)),
    ("dot", |jit| jit.options.dump = Some(DumpFormat::Graphviz)),
    ("cfg", |jit| jit.options.dump = Some(DumpFormat::Cfg)),
    ("asm", |jit| jit.options.listing = true),
];

pub fn apply(jit: &mut JitSettings, name: &str, parser: &mut Parser) -> Result<(), Refusal> {
    let mut value = || parser.value().and_then(ValueExt::string);
    match name {
        "jit" => {
            jit.mode = choose(
                name,
                &value()?,
                &[("on", JitMode::On), ("off", JitMode::Off), ("eager", JitMode::Eager)],
            )?
        }
        "jit-log" => value()?.split(',').try_for_each(|what| choose(name, what, LOGS).map(|set| set(jit)))?,
        "jit-dump" => {
            value()?.split(',').try_for_each(|form| choose(name, form, DUMPS).map(|set| set(jit)))?
        }
        "jit-show" => jit.log.only = Some(Pattern::new(value()?)),
        "perf-map" => jit.log.perf_map = true,
        "jit-only" => jit.only = Some(Pattern::new(value()?)),
        "jit-no-inline" => jit.never_inline.push(Pattern::new(value()?)),
        "jit-panic" => jit.panic_on = Some(Pattern::new(value()?)),
        "jit-disable" => value()?.split(',').try_for_each(|part| disable(jit, part))?,
        "jit-allocator" => {
            let allocators = [("linear-scan", Allocator::LinearScan), ("spill-all", Allocator::SpillAll)];
            jit.options.back_end.allocator = choose(name, &value()?, &allocators)?;
        }
        "jit-cpu" => {
            jit.options.back_end.features =
                choose(name, &value()?, &[("native", Features::detect()), ("sse2", Features::empty())])?
        }
        "jit-deoptimize" => {
            let seed = value()?;
            let refusal = |_| Refusal(format!("--{name} takes a number, not '{seed}'"));
            jit.options.forced_deoptimization = Some(seed.parse().map_err(refusal)?);
        }
        "jit-check" => (jit.options.check, jit.options.back_end.check_allocation) = (true, true),
        _ => return Err(unknown_option(&format!("--{name}"))),
    }
    Ok(())
}

fn disable(jit: &mut JitSettings, part: &str) -> Result<(), Refusal> {
    let settings: [(&str, Setter); 3] = [
        ("quick", |jit| jit.quick = false),
        ("full", |jit| jit.full = false),
        ("loop-entry", |jit| jit.loop_entry = false),
    ];
    let passes = Options::pass_names().into_iter().map(|pass| (pass, None));
    let choices: Vec<_> = settings.into_iter().map(|(name, set)| (name, Some(set))).chain(passes).collect();
    match choose("jit-disable", part, &choices)? {
        Some(set) => set(jit),
        None => jit.options.disabled_passes.push(part.to_owned()),
    }
    Ok(())
}
