//! The cost of a call from the host into compiled code, and from Java to the host, beside JNI's on HotSpot.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dalvik_bench::{Outcome, compile, jni_headers, run, sources};
use dalvik_run::{Config, Vm};

const ROUNDS: usize = 20;
const CALLS: i32 = 1_000_000;

fn nanoseconds_per_call(mut round: impl FnMut() -> dalvik_run::Result<i32>) -> Outcome<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        assert_eq!(round()?, CALLS);
        best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS));
    }
    Ok(best)
}

fn measure_ours(classes: &Path) -> Outcome<[f64; 2]> {
    let vm = Vm::new(Config::new().class_path(classes))?;
    let calls = vm.class("Calls")?;
    calls.method("hostAdd")?.typed()?.replace(|(a, b): (i32, i32)| Ok(a + b))?;
    let add = calls.method("add")?.typed::<(i32, i32), i32>()?;
    let call_host = calls.method("callHost")?.typed::<(i32,), i32>()?;
    Ok([
        nanoseconds_per_call(|| (0..CALLS).try_fold(0, |sum, _| add.call((sum, 1))))?,
        nanoseconds_per_call(|| call_host.call((CALLS,)))?,
    ])
}

fn measure_jni(sources: &Path, classes: &Path) -> Outcome<Vec<f64>> {
    let (home, program) = (dalvik_tests::jdk_home(), classes.join("jni"));
    let server = home.join("lib/server").display().to_string();
    let paths =
        [jni_headers(&home), [format!("{server}/libjvm.so"), format!("-Wl,-rpath,{server}")]].concat();
    run(Command::new("cc").arg("-O2").arg(sources.join("jni.c")).args(paths).arg("-o").arg(&program))?;
    let printed = run(Command::new(program).args([
        format!("-Djava.class.path={}", classes.display()),
        ROUNDS.to_string(),
        CALLS.to_string(),
    ]))?;
    Ok(printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

fn main() -> Outcome<()> {
    let sources = sources("calls");
    let classes = compile(&sources, "")?;
    let (ours, jni) = (measure_ours(&classes)?, measure_jni(&sources, &classes)?);
    println!("{:14}{:>12}{:>12}{:>8}", "", "dalvik-run", "JNI", "ratio");
    for (name, (ours, jni)) in ["host to Java", "Java to host"].into_iter().zip(ours.into_iter().zip(jni)) {
        println!("{name:14}{ours:>9.1} ns{jni:>9.1} ns{:>8.2}", ours / jni);
    }
    Ok(())
}
