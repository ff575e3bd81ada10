//! What the command says about itself. All of it comes from the definitions of the options.

use std::collections::BTreeSet;

use clap::CommandFactory;

use super::java::{self, Effect, JavaOption};
use super::options::{About, Options};

const CLOSING: &str = "\
@<file> stands for the options in a file. CLASSPATH, JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS are read
as java reads them, and the tuning and module options of java and dalvikvm are accepted.

A <pattern> is a name such as a.b.C.method, with * for any text, or several joined by commas.

Examples:
  dalvik-run -Xmx256m app.apk input.txt
  dalvik-run --list app.apk decrypt
  dalvik-run --timeout 5 --call a.b.Secrets.decrypt app.apk hex:00ff 3
  dalvik-run --call 'a.b.Calc.scale(long,int[])' app.dex 0xff '[1,2]'
  dalvik-run --scan --write-dex readable app.apk
  dalvik-run --stub java.lang.System.loadLibrary --scan a.b.Secrets.decrypt app.apk
  dalvik-run --bench Calc.fib --against old.dex new.dex 20
  dalvik-run --profile=flames.svg app.jar

Exit status: the program's own; 1 for an uncaught exception, a failed benchmark or a fault that
--verify found; 2 for a usage error or a file that cannot be loaded; 124 when --timeout expires.";

/// The text that an option has asked for, if one has. Under the name of a Java launcher, the version is `java`'s.
pub fn text(about: &About, is_alias: bool) -> Option<String> {
    let mut bytes = Vec::new();
    match about {
        About { help: true, .. } => return Some(described().render_help().to_string()),
        About { version: true, .. } if is_alias => return Some(java_version(true)),
        About { version: true, .. } => return Some(format!("dalvik-run {}\n", version())),
        About { licenses: true, .. } => {
            let licenses = dalvik_run::licenses();
            return Some(licenses.map(|(title, text)| format!("===== {title} =====\n\n{text}\n")).collect());
        }
        About { man_page: true, .. } => {
            let page = clap_mangen::Man::new(described().version(env!("CARGO_PKG_VERSION")));
            page.render(&mut bytes).expect("a vector takes any write");
        }
        About { completions, .. } => {
            clap_complete::generate((*completions)?, &mut Options::command(), "dalvik-run", &mut bytes)
        }
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn version() -> String {
    let library = dalvik_run::library_version();
    format!("{}, with the class library of OpenJDK {library}", env!("CARGO_PKG_VERSION"))
}

/// In the lines that scripts look for: those of `java --version` if `is_plain`, and else of `java -version`.
pub fn java_version(is_plain: bool) -> String {
    let (library, own) = (dalvik_run::library_version(), env!("CARGO_PKG_VERSION"));
    let release = if is_plain { library.to_owned() } else { format!("version \"{library}\"") };
    format!(
        "openjdk {release}\nOpenJDK Runtime Environment (build {library})\ndalvik-run 64-Bit VM (build {own}, mixed mode)\n"
    )
}

pub fn modules() -> String {
    let version = dalvik_run::library_version();
    let lines: BTreeSet<_> =
        dalvik_run::library_modules().map(|name| format!("{name}@{version}\n")).collect();
    lines.into_iter().collect()
}

/// With what only a reader needs.
fn described() -> clap::Command {
    let has_effect = |option: &&JavaOption| {
        !matches!(option.effect, Effect::ChooseVm | Effect::Nothing | Effect::Unwritten | Effect::Lacking)
    };
    let line = |option: &JavaOption| format!("  {:<35}  {}\n", option.spellings[0], option.help);
    let java_options: String = java::OPTIONS.iter().filter(has_effect).map(line).collect();
    Options::command().after_help(format!("As java spells them:\n{java_options}\n{CLOSING}"))
}
