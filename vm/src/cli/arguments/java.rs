//! The options of `java` and `dalvikvm`, such as `-Xmx1g`, `-cp` and `-Dk=v`, which fit no option parser's grammar.

use dalvik_run::Config;

pub struct JavaOption {
    /// Each is as the help shows it. After the name, `<` starts any text, `[:` an optional value, and a space a
    /// value in the next word or, with two dashes, after `=`.
    pub spellings: &'static [&'static str],
    pub help: &'static str,
    pub effect: Effect,
}

#[derive(Clone, Copy)]
pub enum Effect {
    /// It is another spelling of this long option.
    Long(&'static str),
    Size(fn(Config, usize) -> Config),
    Text(fn(Config, &str) -> Config),
    Property,
    HeapPercentage,
    BootPath,
    ModulePath,
    AddModules,
    Jar,
    /// Prints the version as `java` does, and goes on or stops.
    Version {
        to_stdout: bool,
        stops: bool,
    },
    ShowSettings,
    ListModules,
    NoArgumentFiles,
    IgnoreUnknown,
    /// There is only one.
    ChooseVm,
    /// It tunes or opens something that is not here, so a program cannot tell.
    Nothing,
    /// It asks for a report on the VM. The program runs, after a warning that none is written.
    Unwritten,
    /// It asks for behaviour that we lack. The help says which.
    Lacking,
}

const fn option(spellings: &'static [&'static str], help: &'static str, effect: Effect) -> JavaOption {
    JavaOption { spellings, help, effect }
}

/// The first that fits a word counts.
#[rustfmt::skip]
pub const OPTIONS: &[JavaOption] = {
    use Effect::*;
    &[
        option(&["-jar"], "Run the file's Main-Class, with no other class path", Jar),
        option(&["-cp <path>", "-classpath <path>", "-Djava.class.path=<path>"], "The same as --class-path", Long("--class-path")),
        option(&["-D<key>=<value>"], "A system property", Property),
        option(&["-Xmx<size>", "-mx<size>", "-XX:MaxHeapSize=<size>"], "The most heap, such as 512m", Size(Config::max_heap)),
        option(&["-XX:MaxRAMPercentage=<percent>"], "The same as a share of the memory, if there is no -Xmx", HeapPercentage),
        option(&["-Xms<size>", "-ms<size>", "-XX:InitialHeapSize=<size>"], "How much heap may fill before a full collection", Size(Config::initial_heap)),
        option(&["-Xss<size>", "-ss<size>"], "The stack of each thread", Size(Config::stack_size)),
        option(&["-XX:ThreadStackSize=<KiB>"], "The same", Size(|config, size| if size == 0 { config } else { config.stack_size(size.saturating_mul(1024)) })),
        option(&["-XX:MaxMetaspaceSize=<size>"], "About how much memory classes may take; 1g in the sandbox", Size(Config::max_metaspace)),
        option(&["-XX:MaxDirectMemorySize=<size>"], "The most memory in direct buffers", Size(|config, size| config.property("sun.nio.MaxDirectMemorySize", &size.to_string()))),
        option(&["-XX:ActiveProcessorCount=<count>"], "How many processors the program is told of", Size(Config::processors)),
        option(&["-XX:ParallelGCThreads=<count>"], "The most threads that work on a collection", Size(Config::gc_threads)),
        option(&["-XX:+ExitOnOutOfMemoryError"], "A full heap ends the process, with status 3", Text(|config, _| config.exit_on_full_heap())),
        option(&["-Xint[:<kind>]", "-Xusejit:false"], "The same as --jit=off", Long("--jit=off")),
        option(&["-ea[:<name>]", "-enableassertions[:<name>]"], "Turn assertions on", Text(|config, name| config.assertions(name, true))),
        option(&["-da[:<name>]", "-disableassertions[:<name>]"], "Turn assertions off", Text(|config, name| config.assertions(name, false))),
        option(&["-Xcheck:jni"], "Check how native libraries use JNI", Text(|config, _| config.check_jni())),
        option(&["-verbose:gc", "-verbosegc", "-Xlog:gc", "-XX:+PrintGC"], "Print each collection", Text(|config, _| config.verbose_gc())),
        option(&["-verbose:class", "-verbose"], "Print each class that is loaded", Text(|config, _| config.verbose_class())),
        option(&["--module-path <path>", "-p <path>"], "Modules, and folders of them, to search before the class path", ModulePath),
        option(&["-Xbootclasspath/a:<path>"], "More to search before the class path, after a warning", BootPath),
        option(&["--add-modules <names>"], "Check that the library has these modules", AddModules),
        option(&["--list-modules"], "Print the library's modules, and stop", ListModules),
        option(&["-h", "-help", "-?", "-X", "--help-extra"], "The same as --help", Long("--help")),
        option(&["-version"], "Print the version to standard error, and stop", Version { to_stdout: false, stops: true }),
        option(&["-showversion"], "The same, and go on", Version { to_stdout: false, stops: false }),
        option(&["--show-version"], "The same, to standard output", Version { to_stdout: true, stops: false }),
        option(&["-XshowSettings[:<part>]"], "Print the properties and more to standard error, and go on", ShowSettings),
        option(&["--disable-@files"], "A later word that starts with @ names no file of arguments", NoArgumentFiles),
        option(&["-XX:+IgnoreUnrecognizedVMOptions"], "Pass over unknown options that start with -X", IgnoreUnknown),

        option(&["-javaagent:<jar>", "-agentlib:<name>", "-agentpath:<path>", "-Xrun<name>", "-Xplugin:<path>"], "agents and debuggers cannot attach", Lacking),
        option(&[
            "-m <module>", "--module <module>", "--upgrade-module-path <path>", "--patch-module <patch>",
            "--limit-modules <names>", "-d <module>", "--describe-module <module>", "--validate-modules",
            "--show-module-resolution",
        ], "there is no module system; --module-path is searched as a class path, for a class that you name", Lacking),
        option(&["-Xbootclasspath/p:<path>"], "no class of the library can be replaced", Lacking),
        option(&["--source <version>"], "compile the file first", Lacking),
        option(&["--dry-run"], "use --verify to check a file without running it", Lacking),
        option(&["-esa", "-enablesystemassertions"], "the class library is built without its assertions", Lacking),
        option(&["-XX:+CrashOnOutOfMemoryError"], "there are no core dumps; use -XX:+ExitOnOutOfMemoryError", Lacking),
        option(&["-XX:OnError=<command>", "-XX:OnOutOfMemoryError=<command>"], "an error runs no command", Lacking),
        option(&["-XX:StartFlightRecording<settings>", "-Xmethod-trace"], "there is no recorder; see --profile and --trace", Lacking),
        option(&["-Xshare:dump", "-XX:ArchiveClassesAtExit=<file>"], "there are no archives of classes", Lacking),
        option(&["-XX:Flags=<file>", "-XX:VMOptionsFile=<file>"], "name a file of options as @file", Lacking),
        option(&["-Xzygote", "--zygote", "--start-system-server"], "there is no Android system to start", Lacking),

        option(&["-server", "-client"], "", ChooseVm),
        option(&["-Xlog:disable"], "", Nothing),
        option(&[
            "-Xlog[:<what>]", "-Xloggc:<file>", "-verbose:<what>", "-XX:+Print<what>", "-XX:+HeapDump<when>",
        ], "", Unwritten),
        option(&[
            "-XX:<option>", "-Xmn<size>", "-Xmaxf<share>", "-Xminf<share>", "-Xshare:<mode>",
            "-Xmixed", "-Xcomp", "-Xbatch", "-Xnoclassgc", "-Xrs", "-Xdebug", "-Xnoagent", "-Xdiag", "-Xfuture",
            "-Xverify[:<mode>]", "-verify", "-noverify", "-dsa", "-disablesystemassertions", "-splash:<image>",
            "--add-opens <package>", "--add-exports <package>", "--add-reads <module>", "--illegal-access=<mode>",
            "--enable-native-access <modules>", "--sun-misc-unsafe-memory-access=<mode>", "--enable-preview",
        ], "", Nothing),
        // Android's.
        option(&[
            "-Xbootclasspath:<path>", "-Xbootclasspath-locations:<path>", "-Ximage:<file>", "-XXlib:<library>",
            "-Xcompiler:<file>", "-Xcompiler-option <option>", "-Ximage-compiler-option <option>", "-Xusejit:true",
            "-Xjit<option>", "-Xgc:<option>", "-Xdexopt:<mode>", "-Xrelocate", "-Xnorelocate", "-Ximage-dex2oat",
            "-Xnoimage-dex2oat", "-Xdex2oat", "-Xnodex2oat", "-Xjni<option>", "-Xstacktracefile:<file>",
            "-Xtarget-sdk-version:<level>", "-Xhidden-api-policy:<policy>", "--nice-name=<name>", "--application",
        ], "", Nothing),
    ]
};

impl Effect {
    /// Whether `java` hands such an option to its VM, where a program can ask for it.
    pub fn is_for_vm(self) -> bool {
        use Effect::*;
        match self {
            Long(name) => name != "--class-path",
            ChooseVm | Jar | Version { .. } | ShowSettings | ListModules | NoArgumentFiles => false,
            _ => true,
        }
    }
}

/// Where an option's value is.
pub enum Value<'a> {
    None,
    Attached(&'a [u8]),
    /// In the next word. The help calls it this.
    Next(&'static str),
}

/// The option that a word spells.
pub fn find(word: &[u8]) -> Option<(&'static JavaOption, Value<'_>)> {
    OPTIONS.iter().find_map(|option| Some((option, option.spellings.iter().find_map(|it| fit(it, word))?)))
}

fn fit<'a>(spelling: &'static str, word: &'a [u8]) -> Option<Value<'a>> {
    let (name, value) = spelling.split_at(spelling.find([' ', '<', '[']).unwrap_or(spelling.len()));
    match (value.as_bytes(), word.strip_prefix(name.as_bytes())?) {
        ([b'<', ..], rest) | ([b'[', ..], [b':', rest @ ..]) => Some(Value::Attached(rest)),
        ([b' ', ..], [b'=', rest @ ..]) if name.starts_with("--") => Some(Value::Attached(rest)),
        ([b' ', ..], []) => Some(Value::Next(value.trim_matches([' ', '<', '>']))),
        (_, []) => Some(Value::None),
        _ => None,
    }
}
