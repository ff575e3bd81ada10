//! What the command says about itself. All of it comes from the definitions of the options.

use clap::CommandFactory;

use super::java;
use super::options::{About, Options};

const CLOSING: &str = "\
A <pattern> is a name such as a.b.C.method, with * for any text, or several joined by commas.

Examples:
  dalvik-run -Xmx256m app.apk input.txt
  dalvik-run --list app.apk decrypt
  dalvik-run --timeout 5 --call a.b.Secrets.decrypt app.apk hex:00ff 3
  dalvik-run --call 'a.b.Calc.scale(long,int[])' app.dex 0xff '[1,2]'
  dalvik-run --stub java.lang.System.loadLibrary --scan a.b.Secrets.decrypt app.apk
  dalvik-run --bench Calc.fib --against old.dex new.dex 20
  dalvik-run --profile=flames.svg app.jar

Exit status: the program's own; 1 for an uncaught exception, a failed benchmark or a fault that
--verify found; 2 for a usage error or a file that cannot be loaded; 124 when --timeout expires.";

/// The text that an option has asked for, if one has.
pub fn text(about: &About) -> Option<String> {
    let mut bytes = Vec::new();
    match about {
        About { help: true, .. } => return Some(described().render_help().to_string()),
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

/// With what only a reader needs.
fn described() -> clap::Command {
    let line = |option: &java::JavaOption| {
        format!("  {:<35}  {}\n", option.names.join(", ") + option.value, option.help)
    };
    let java_options: String = java::OPTIONS.iter().map(line).collect();
    Options::command().after_help(format!("As java spells them:\n{java_options}\n{CLOSING}"))
}
