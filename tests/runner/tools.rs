//! The command line's tools: `--call`, `--list`, `--profile` and `--bench`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

/// Stand-ins for JMH's types, as far as `Tools.java` uses them. Like the real one, this `Blackhole` is of no use
/// outside JMH.
#[rustfmt::skip]
const JMH: &[(&str, &str, &str)] = &[
    ("annotations", "@interface Benchmark", ""),
    ("annotations", "@interface Fork", "int value();"),
    ("annotations", "@interface Measurement", "int iterations(); int time(); java.util.concurrent.TimeUnit timeUnit();"),
    ("annotations", "@interface OperationsPerInvocation", "int value();"),
    ("annotations", "@interface Param", "String[] value();"),
    ("annotations", "@interface Setup", "Level value() default Level.Trial;"),
    ("annotations", "@interface State", "Scope value();"),
    ("annotations", "@interface TearDown", "Level value() default Level.Trial;"),
    ("annotations", "@interface Threads", "int value();"),
    ("annotations", "@interface Warmup", "int iterations(); int time(); java.util.concurrent.TimeUnit timeUnit();"),
    ("annotations", "enum Level", "Trial, Iteration, Invocation"),
    ("annotations", "enum Scope", "Benchmark, Thread"),
    ("infra", "class Blackhole", "public void consume(Object o) { throw new Error(); } public static void consumeCPU(long n) { throw new Error(); }"),
];

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tools");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, source: &str| {
        let file = format!("{name}.java");
        std::fs::write(folder.join(&file), source).map(|()| file).unwrap()
    };
    let mut sources = vec![write("Tools", include_str!("sources/Tools.java"))];
    for (package, declaration, body) in JMH {
        let (kind, name) = declaration.split_once(' ').unwrap();
        let retention = if kind == "@interface" { "@Retention(RetentionPolicy.RUNTIME)" } else { "" };
        let source = format!(
            "package org.openjdk.jmh.{package}; import java.lang.annotation.*; {retention} public {declaration} {{ {body} }}"
        );
        sources.push(write(name, &source));
    }
    process::succeed(Command::new("javac").current_dir(&folder).args(["-d", "classes"]).args(sources))
        .unwrap();
    process::succeed(Command::new("jar").current_dir(&folder).args(["-cf", "app.jar", "-C", "classes", "."]))
        .unwrap();
    folder
});

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("a private method is called", "--call demo.Calc.shout app.jar ho 0x3", 0, "hohoho\n", ""),
    ("a library method is called", "--call Ljava/lang/Math;->pow(DD)D app.jar 10 10", 0, "1.0E10\n", ""),
    ("arguments choose an overload", "--call demo.Calc.kind app.jar 5000000000", 0, "long\n", ""),
    ("types choose an overload", "--call demo.Calc.kind(long) app.jar 5", 0, "long\n", ""),
    ("an ambiguous overload is refused", "--call demo.Calc.kind app.jar 5", 2, "", "ambiguous"),
    ("arrays go in and out as JSON", r#"--call demo.Calc.echo app.jar hex:00ff [["\""],null] [1,"NaN"] GREEN"#, 0, "[\"hex:00ff\",[[\"\\\"\"],null],[1.0,\"NaN\"],\"GREEN\",7]\n", ""),
    ("an array that holds itself is refused", "--call demo.Calc.itself app.jar", 2, "", "holds itself"),
    ("an unreadable argument is named", "--call demo.Calc.shout app.jar ho three", 2, "", "argument 2: 'three' cannot be read as int"),
    ("too few arguments list the method", "--call demo.Calc.shout app.jar ho", 2, "", "shout(java.lang.String, int)"),
    ("a mistyped method gets the nearest", "--call demo.Calc.shuot app.jar", 2, "", "did you mean shout?"),
    ("a receiver is constructed", "--call demo.Counter.add app.jar 2", 0, "42\n", ""),
    ("a singleton is the receiver", "--call demo.Registry.name app.jar", 0, "the one\n", ""),
    ("a call that throws gives 1", "--call demo.Calc.fail app.jar", 1, "", "Exception in thread \"main\" java.lang.IllegalStateException: no way\n\tat demo.Calc.fail"),
    ("a call that exits gives its status", "--call demo.Calc.leave app.jar", 42, "", ""),
    ("a call's threads are not waited for", "--call demo.Calc.linger app.jar", 0, "1\n", ""),
    ("a call is traced", "--trace *.shout --call demo.Calc.shout app.jar a 2", 0, "aa\n", "-> demo.Calc.shout(\"a\", 2)"),
    ("a call is sandboxed", "--sandbox --call demo.Calc.look app.jar", 1, "", "SecurityException"),
    ("a call times out", "--timeout 0.2 --call demo.Calc.spin app.jar", 124, "", "stopped after 0.2 seconds"),
    ("a pattern narrows the list", "--list app.jar shout", 0, "demo.Calc\n  private static java.lang.String shout(java.lang.String,int)\n", ""),
    ("a mistyped pattern gets the nearest", "--list app.jar Countre", 2, "", "did you mean demo.Counter"),
    ("DEX cannot be written to a missing folder", "--write-dex missing/app.dex app.jar", 2, "", "missing/app.dex: No such file"),
    ("two modes are refused", "--list --verify app.jar", 2, "", "--list cannot be combined with --verify"),
    ("a mistyped option gets the nearest", "--sandbx app.jar", 2, "", "did you mean --sandbox?"),
    ("a benchmark's option needs a benchmark", "--forks 2 app.jar", 2, "", "only for --bench"),
    ("a benchmark that throws gives 1", "--bench Calc.fail app.jar", 1, "", "demo.Calc.fail failed: java.lang.IllegalStateException: no way"),
    ("a benchmark asks for its arguments", "--bench chain app.jar", 2, "", "it needs long after the file"),
    ("a benchmark is sandboxed", "--sandbox --bench Calc.look app.jar", 1, "", "SecurityException"),
    ("a benchmark times out", "--timeout 1 --bench Calc.spin app.jar", 124, "", "stopped after"),
    ("parameters of one name must agree", "--bench Torn app.jar", 2, "", "@Param size has two lists of values"),
    ("a nested class is found by its own name", "--bench Inner app.jar", 2, "", "@Param size has two lists of values"),
    ("an unknown parameter is refused", "--bench Annotated --param sise=1 app.jar", 2, "", "did you mean size?"),
];

const BRIEFLY: &str = "--forks 1 --iterations 2 --iteration-time 0.02";

fn run(arguments: &str, status: i32) -> process::Output {
    let output = dalvik_run(&FILES, &arguments.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(output.status, Some(status), "{}", output.stderr);
    output
}

fn results(output: &process::Output) -> Vec<Value> {
    serde_json::from_str(&output.stdout).unwrap()
}

fn bytes(result: &Value) -> f64 {
    result["secondaryMetrics"]["gc.alloc.rate.norm"]["score"].as_f64().unwrap()
}

fn code_is_listed_as_smali() {
    let listing = run("--list=code app.jar Counter.add", 0).stdout;
    assert!(listing.contains(".method add(I)I") && listing.contains("Ldemo/Counter;->count:I"), "{listing}");
    assert!(!listing.contains("<init>"), "{listing}");
}

fn written_dex_satisfies_dexdump_and_runs() {
    run("--write-dex written.dex app.jar", 0);
    run("--write-dex written classes", 0);
    run("--write-dex lone.dex classes/demo/Counter.class", 0);
    for (file, method) in [("written.dex", "shout"), ("written/classes.dex", "shout"), ("lone.dex", "add")] {
        let dump = Command::new("dexdump").arg("-d").arg(FILES.join(file)).output().unwrap();
        assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
        assert!(String::from_utf8_lossy(&dump.stdout).contains(&format!(": '{method}'")));
        run(&format!("--verify {file}"), 0);
    }
    assert_eq!(run("--call demo.Calc.shout written.dex ho 2", 0).stdout, "hoho\n");
    assert!(
        run("--write-dex again.dex written.dex", 2).stderr.contains("written.dex: it has no class files")
    );
}

fn a_profile_outlives_a_timeout() {
    run("--profile=spin.svg --timeout 2 --call demo.Calc.spin app.jar", 124);
    assert!(std::fs::read_to_string(FILES.join("spin.svg")).unwrap().contains("<title>demo.Calc.spin: "));
}

fn a_result_is_allocated_though_nothing_uses_it() {
    let [small, large] = [2, 12].map(|length| {
        results(&run(&format!("--bench allocate {BRIEFLY} --format=json app.jar {length}"), 0))
    });
    assert!(bytes(&small[0]) >= 16.0, "{small:?}");
    assert_eq!((bytes(&large[0]) - bytes(&small[0])).round(), 80.0);
}

fn an_argument_is_not_folded() {
    let found =
        results(&run(&format!("--bench chain --against-interpreter {BRIEFLY} --format=json app.jar 3"), 0));
    assert_eq!([&found[0]["params"]["side"], &found[1]["params"]["side"]], ["JIT", "interpreter"]);
    // No CPU makes 1,000 dependent multiplications in less.
    assert!(found[0]["primaryMetric"]["score"].as_f64().unwrap() > 200.0, "{found:?}");
}

fn two_files_stand_side_by_side() {
    std::fs::copy(FILES.join("app.jar"), FILES.join("old.jar")).unwrap();
    let table = run(&format!("--bench chain --against old.jar {BRIEFLY} app.jar 3"), 0).stdout;
    let [heading, row] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(heading.contains("app.jar") && heading.ends_with("old.jar is"), "{table}");
    assert!(row.starts_with("demo.Plain.chain") && row.matches('±').count() == 2, "{table}");
}

fn annotations_are_honoured() {
    let output = run("--bench Annotated,Plain --format=json app.jar", 0);
    let [small, large] = &results(&output)[..] else { panic!("{}", output.stdout) };
    assert_eq!(
        [&small["benchmark"], &small["params"], &small["forks"]],
        [&json!("demo.Annotated.fill"), &json!({"size": "100"}), &json!(2)]
    );
    assert_eq!(small["primaryMetric"]["rawData"][1].as_array().unwrap().len(), 3);
    assert_eq!((bytes(large) - bytes(small)).round(), 100.0 * 8.0 / 4.0);
    assert_eq!(output.stderr.matches("4 iterations true\n").count(), 4, "{}", output.stderr);
    assert!(output.stderr.contains("@Threads is ignored"), "{}", output.stderr);
}

pub fn trials() -> Vec<Trial> {
    let checks: [(&str, fn()); 7] = [
        ("code is listed as smali", code_is_listed_as_smali),
        ("written DEX satisfies dexdump and runs", written_dex_satisfies_dexdump_and_runs),
        ("a profile outlives a timeout", a_profile_outlives_a_timeout),
        ("a result is allocated though nothing uses it", a_result_is_allocated_though_nothing_uses_it),
        ("an argument is not folded", an_argument_is_not_folded),
        ("two files stand side by side", two_files_stand_side_by_side),
        ("annotations are honoured", annotations_are_honoured),
    ];
    let checks = checks.map(|(name, check)| {
        Trial::test(format!("command-line::{name}"), move || {
            check();
            Ok(())
        })
    });
    CASES.iter().map(|case| trial(&FILES, case)).chain(checks).collect()
}
