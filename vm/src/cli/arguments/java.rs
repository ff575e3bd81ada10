//! Java's options, such as `-Xmx1g`, `-cp` and `-Dk=v`, which fit no option parser's grammar.

use dalvik_run::Config;

use super::values::size;

/// An option with one dash.
pub struct JavaOption {
    /// The first is the one that the help leads with.
    pub names: &'static [&'static str],
    /// How the help shows its value. After a name, `[:` starts an optional value and `<` any text; a space means
    /// the next word.
    pub value: &'static str,
    pub help: &'static str,
    pub effect: Effect,
}

pub enum Effect {
    /// It is another spelling of this long option.
    Long(&'static str),
    Size(fn(Config, usize) -> Config),
    Text(fn(Config, &str) -> Config),
}

const fn option(
    names: &'static [&'static str],
    value: &'static str,
    help: &'static str,
    effect: Effect,
) -> JavaOption {
    JavaOption { names, value, help, effect }
}

#[rustfmt::skip]
pub const OPTIONS: &[JavaOption] = {
    use Effect::{Long, Size, Text};
    &[
        option(&["-cp", "-classpath"], " <path>", "The same as --class-path", Long("--class-path")),
        option(&["-D"], "<key>=<value>", "A system property", Text(property)),
        option(&["-Xmx"], "<size>", "The most heap, such as 512m", Size(Config::max_heap)),
        option(&["-Xms"], "<size>", "How much heap may fill before a full collection", Size(Config::initial_heap)),
        option(&["-Xss"], "<size>", "The stack of each thread", Size(Config::stack_size)),
        option(&["-XX:MaxMetaspaceSize="], "<size>", "About how much memory classes may take; 1g in the sandbox", Size(Config::max_metaspace)),
        option(&["-Xint"], "", "The same as --jit=off", Long("--jit=off")),
        option(&["-ea", "-enableassertions"], "[:<name>]", "Turn assertions on", Text(|config, name| config.assertions(name, true))),
        option(&["-da", "-disableassertions"], "[:<name>]", "Turn assertions off", Text(|config, name| config.assertions(name, false))),
        option(&["-verbose:gc"], "", "Print each collection", Text(|config, _| config.verbose_gc())),
        option(&["-verbose:class", "-verbose"], "", "Print each class that is loaded", Text(|config, _| config.verbose_class())),
        option(&["-h", "-help", "-?"], "", "The same as --help", Long("--help")),
        option(&["-version"], "", "The same as --version", Long("--version")),
    ]
};

fn property(config: Config, text: &str) -> Config {
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    config.property(key, value)
}

/// The option that a word spells, and the value that is attached to it.
pub fn find(word: &str) -> Option<(&'static JavaOption, &str)> {
    OPTIONS.iter().find_map(|option| {
        let value = option.names.iter().find_map(|name| match word.strip_prefix(name)? {
            rest if rest.is_empty() || option.value.starts_with('<') => Some(rest),
            rest => rest.strip_prefix(':').filter(|_| option.value.starts_with("[:")),
        });
        Some((option, value?))
    })
}

impl JavaOption {
    pub fn takes_next_word(&self) -> bool {
        self.value.starts_with(' ')
    }

    /// `None` if the value is no size, and should be.
    pub fn apply(&self, config: Config, value: &str) -> Option<Config> {
        match self.effect {
            Effect::Long(_) => Some(config),
            Effect::Size(set) => Some(set(config, size(value)?)),
            Effect::Text(set) => Some(set(config, value)),
        }
    }
}
