//! Each long option: its name, its value, its help, and its effect on a VM.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser, ValueHint};
use clap_complete::Shell;
use dalvik_run::analysis::{Detail, Verification};
use dalvik_run::microbench::{self, Rival};
use dalvik_run::{Config, JitDump, JitLog, JitMode, JitOption, JitPart};

use super::values::{choice, number, parameter, seconds};

const USAGE: &str = "\
dalvik-run [options] <file> [args...]
       dalvik-run [options] -cp <file[:file...]> <class> [args...]
       dalvik-run [options] -jar <file> [args...]";

#[derive(Default, Parser)]
#[command(name = "dalvik-run", about = "Runs DEX programs on Linux, with an optimizing JIT.")]
#[command(override_usage = USAGE, args_override_self = true, disable_help_flag = true, disable_version_flag = true)]
pub struct Options {
    /// A DEX, APK, bundle, AAR, JAR, ZIP or class file, or a folder of DEX files; with -cp, a class. Options come before it
    #[arg(value_name = "file", value_hint = ValueHint::AnyPath)]
    pub target: Option<OsString>,
    /// For the program, or for the method
    #[arg(value_name = "args", trailing_var_arg = true)]
    pub arguments: Vec<OsString>,
    #[command(flatten)]
    pub modes: Modes,
    #[command(flatten)]
    pub program: Program,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub app: App,
    #[command(flatten)]
    pub watch: Watch,
    #[command(flatten)]
    pub bench: Bench,
    #[command(flatten)]
    pub jit: Jit,
    #[command(flatten)]
    pub tests: Tests,
    #[command(flatten)]
    pub about: About,
}

// At most one is given. Each is a list, so that a repeat can be refused too.
#[derive(Args, Default)]
#[command(next_help_heading = "In place of running its main method")]
pub struct Modes {
    /// Call one method with the args, and print its result
    #[arg(long, value_name = "method")]
    pub call: Vec<String>,
    /// Answer calls from standard input, one JSON object a line
    #[arg(long, action = ArgAction::Append, num_args = 0, default_missing_value = "true")]
    pub batch: Vec<bool>,
    /// Evaluate every call of a method, of those that match a pattern, or else of whatever decodes strings
    #[arg(long, value_name = "method", num_args = 0..=1, default_missing_value = "")]
    pub scan: Vec<String>,
    /// Measure methods, as JMH does
    #[arg(long, value_name = "pattern")]
    pub bench: Vec<String>,
    /// List classes and methods, or disassemble them; a pattern may follow the file
    #[arg(long, value_name = "code", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = choice([("", Detail::Names), ("code", Detail::Code)]), hide_possible_values = true)]
    pub list: Vec<Detail>,
    /// Verify every class, or list what the file lacks too
    #[arg(long, value_name = "missing", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = choice([("", Verification::Faults), ("missing", Verification::FaultsAndMissing)]))]
    #[arg(hide_possible_values = true)]
    pub verify: Vec<Verification>,
    /// Translate a JAR or class files to DEX; with --scan, write the code with its strings decoded
    #[arg(long, value_name = "out.dex|folder")]
    pub write_dex: Vec<PathBuf>,
    /// Compile these methods of the file, and run nothing
    #[arg(long, value_name = "pattern")]
    pub jit_compile: Vec<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "The program")]
pub struct Program {
    /// The class whose main method is run
    #[arg(long, value_name = "class")]
    pub main: Option<String>,
    /// More DEX files, archives and class folders, joined by colons
    #[arg(long, value_name = "path", value_hint = ValueHint::AnyPath)]
    pub class_path: Option<OsString>,
    /// Neither start from what earlier runs have learned, nor keep anything for later ones
    #[arg(long)]
    pub no_cache: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop, whatever the program is doing
    #[arg(long, value_name = "seconds", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Deny files, network, processes, the environment and raw memory; the default for --call, --batch and --scan,
    /// and for an APK or bundle
    #[arg(long, overrides_with = "no_sandbox")]
    pub sandbox: bool,
    /// Let the program do all that you may
    #[arg(long)]
    pub no_sandbox: bool,
    /// Let a sandboxed program use the files in a folder; repeatable
    #[arg(long, value_name = "folder", value_hint = ValueHint::DirPath)]
    pub grant: Vec<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Calling into an app")]
pub struct App {
    /// The method, static initializer or arm64 import does nothing and returns the value; what is missing is made; repeatable
    #[arg(long, value_name = "method[=value]")]
    pub stub: Vec<String>,
    /// With --call: stack traces show this method as the caller
    #[arg(long, value_name = "method")]
    pub caller: Option<String>,
    /// Use the original names of an R8 or ProGuard mapping
    #[arg(long, value_name = "file")]
    pub mapping: Option<PathBuf>,
    /// Give a device's answers; on by default for an APK or a bundle
    #[arg(long, value_name = "on|off", num_args = 0..=1, require_equals = true, default_missing_value = "on")]
    #[arg(value_parser = choice([("on", true), ("off", false)]), hide_possible_values = true)]
    pub android: Option<bool>,
    /// Change the device's properties by a file, in the form of build.prop or of getprop's output
    #[arg(long, value_name = "file")]
    pub device: Option<PathBuf>,
    /// Keep the app's private files and preferences in a folder; by default they last for the run
    #[arg(long, value_name = "folder", value_hint = ValueHint::DirPath)]
    pub app_storage: Option<PathBuf>,
    /// The limit for each request of --batch, and each site of --scan (there, 10)
    #[arg(long, value_name = "seconds", value_parser = seconds)]
    pub call_timeout: Option<Duration>,
    /// Have --scan take it that native code, loaded code and unnamed reflection change none of the app's fields
    #[arg(long)]
    pub closed_world: bool,
    /// Keep a copy of each DEX file that the program loads for itself
    #[arg(long, value_name = "folder", value_hint = ValueHint::DirPath)]
    pub save_dex: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Watching it run")]
pub struct Watch {
    /// Print each call of these methods, with its arguments and result
    #[arg(long, value_name = "pattern")]
    trace: Option<String>,
    /// Write a flame graph, to profile.svg by default; a .txt file gets folded stacks
    #[arg(long, value_name = "file", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "profile.svg")]
    pub profile: Option<PathBuf>,
    /// At exit, print figures as the last line of standard error
    #[arg(long, value_name = "form", value_parser = choice([("json", Format::Json)]))]
    pub stats: Option<Format>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    Json,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "With --bench, over any JMH annotations")]
pub struct Bench {
    /// Fresh VMs for each benchmark; 3
    #[arg(long, value_name = "count", value_parser = number::<NonZeroU32>("a count above 0"))]
    forks: Option<NonZeroU32>,
    /// Iterations of warm-up; by default, until the JIT has settled
    #[arg(long, value_name = "count", value_parser = number::<u32>("a count"))]
    warmup: Option<u32>,
    /// Measured iterations in each fork; 5
    #[arg(long, value_name = "count", value_parser = number::<NonZeroU32>("a count above 0"))]
    iterations: Option<NonZeroU32>,
    /// The length of each; 0.2
    #[arg(long, value_name = "seconds", value_parser = seconds)]
    iteration_time: Option<Duration>,
    /// The values of a @Param field; repeatable
    #[arg(long, value_name = "name=a,b,...", value_parser = parameter)]
    param: Vec<(String, Vec<String>)>,
    /// Measure another file too, side by side
    #[arg(long, value_name = "file")]
    pub against: Vec<PathBuf>,
    /// Measure the interpreter too, side by side
    #[arg(long, action = ArgAction::Append, num_args = 0, default_missing_value = "true")]
    pub against_interpreter: Vec<bool>,
    /// How the results are printed; the JSON is JMH's
    #[arg(long, value_name = "form", value_parser = choice([("table", Format::Table), ("json", Format::Json)]))]
    pub format: Option<Format>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Seeing the JIT work")]
pub struct Jit {
    /// With off it only interprets; eager compiles at once, for testing
    #[arg(long, value_name = "mode")]
    #[arg(value_parser = choice([("on", JitMode::On), ("off", JitMode::Off), ("eager", JitMode::Eager)]))]
    pub jit: Option<JitMode>,
    /// Report on these, joined by commas
    #[arg(long, value_name = "what", value_delimiter = ',', value_parser = choice([
        ("compile", JitLog::Compilations),
        ("passes", JitLog::Passes),
        ("deopt", JitLog::Deoptimizations),
        ("inlining", JitLog::Inlining),
        ("class-inlining", JitLog::ClassInlining),
    ]))]
    jit_log: Vec<JitLog>,
    /// Print the IR after each pass, or the machine code
    #[arg(long, value_name = "form", value_delimiter = ',', value_parser = choice([
        ("text", JitDump::Text),
        ("dot", JitDump::Graphviz),
        ("cfg", JitDump::Cfg),
        ("asm", JitDump::Assembly),
    ]))]
    jit_dump: Vec<JitDump>,
    /// Log and dump only these methods
    #[arg(long, value_name = "pattern")]
    jit_show: Option<String>,
    /// List compiled code in /tmp/perf-PID.map, for perf
    #[arg(long)]
    pub perf_map: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "For testing the VM; any release may change the --jit ones")]
pub struct Tests {
    /// Compile only these methods
    #[arg(long, value_name = "pattern")]
    jit_only: Option<String>,
    /// Never inline these methods; repeatable
    #[arg(long, value_name = "pattern")]
    jit_no_inline: Vec<String>,
    /// Leave out passes, or quick, full or loop-entry code
    #[arg(long, value_name = "names", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = choice(JitPart::all().map(|part| (part.name(), part))))]
    jit_disable: Vec<JitPart>,
    /// The register allocator
    #[arg(long, value_name = "name")]
    #[arg(value_parser = choice([("linear-scan", false), ("spill-all", true)]))]
    jit_allocator: Option<bool>,
    /// The instructions that compiled code may use
    #[arg(long, value_name = "name", value_parser = choice([("native", false), ("sse2", true)]))]
    jit_cpu: Option<bool>,
    /// Deoptimize at random points
    #[arg(long, value_name = "seed", value_parser = number::<u64>("a number"))]
    jit_deoptimize: Option<u64>,
    /// Check the graph after each pass, and each register allocation
    #[arg(long)]
    jit_check: bool,
    /// Room for compiled code, up to the default of 256m
    #[arg(long, value_name = "size")]
    #[arg(value_parser = |text: &str| Config::parse_size(text).ok_or("needs a size, such as 64m"))]
    jit_cache: Option<usize>,
    /// Make the compiler panic on these methods
    #[arg(long, value_name = "pattern")]
    jit_panic: Option<String>,
    /// Collect after every 64 KiB allocated
    #[arg(long)]
    gc_stress: bool,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Print this, and stop")]
pub struct About {
    /// This help
    #[arg(long)]
    pub help: bool,
    /// The versions of the VM and of its class library
    #[arg(long)]
    pub version: bool,
    /// A folder for JAVA_HOME, whose bin/java is this command
    #[arg(long)]
    pub java_home: bool,
    /// The licences of the class library
    #[arg(long)]
    pub licenses: bool,
    /// The manual page, for man
    #[arg(long)]
    pub man_page: bool,
    /// The script with which a shell completes this command
    #[arg(long, value_name = "shell")]
    pub completions: Option<Shell>,
}

impl Options {
    /// Adds all that does not depend on the files.
    pub fn configure(&self, mut config: Config) -> Config {
        let Self { limits, app, watch, jit, tests, .. } = self;
        config = limits.grant.iter().fold(config, Config::grant_folder);
        config = app.android.into_iter().fold(config, Config::android);
        config = app.app_storage.iter().fold(config, Config::app_storage);
        config = app.save_dex.iter().fold(config, Config::save_dex);
        config = watch.trace.as_deref().into_iter().fold(config, Config::trace);
        config = jit.jit.into_iter().fold(config, Config::jit);
        config = jit.options().chain(tests.options()).fold(config, Config::jit_option);
        if tests.gc_stress { config.gc_stress() } else { config }
    }
}

impl Jit {
    fn options(&self) -> impl Iterator<Item = JitOption> {
        let logs = self.jit_log.iter().copied().map(JitOption::Log);
        logs.chain(self.jit_dump.iter().copied().map(JitOption::Dump))
            .chain(self.jit_show.clone().map(JitOption::Show))
            .chain(self.perf_map.then_some(JitOption::PerfMap))
    }
}

impl Tests {
    fn options(&self) -> impl Iterator<Item = JitOption> {
        let single = [
            self.jit_only.clone().map(JitOption::Only),
            (self.jit_allocator == Some(true)).then_some(JitOption::SpillAll),
            (self.jit_cpu == Some(true)).then_some(JitOption::OnlySse2),
            self.jit_deoptimize.map(JitOption::Deoptimize),
            self.jit_check.then_some(JitOption::Check),
            self.jit_cache.map(JitOption::CacheSize),
            self.jit_panic.clone().map(JitOption::Panic),
        ];
        let never_inlined = self.jit_no_inline.iter().cloned().map(JitOption::NoInline);
        let disabled = self.jit_disable.iter().copied().map(JitOption::Disable);
        single.into_iter().flatten().chain(never_inlined).chain(disabled)
    }
}

impl Bench {
    pub fn options(&self) -> microbench::Options {
        let mut options = microbench::Options::default();
        options.forks = self.forks.map(NonZeroU32::get);
        options.warmup_iterations = self.warmup;
        options.iterations = self.iterations.map(NonZeroU32::get);
        options.iteration_time = self.iteration_time;
        options.parameters = self.param.iter().cloned().collect();
        let interpreter = self.against_interpreter.first().map(|_| Rival::Interpreter);
        options.rival = self.against.first().cloned().map(Rival::File).or(interpreter);
        options
    }
}
