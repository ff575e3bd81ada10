//! Carries out Java's options.

use std::env::split_paths;
use std::path::{Path, PathBuf};

use dalvik_run::Config;

use super::java::Effect;
use super::sorted::{Given, Sorted};
use super::{manual, unknown_option};
use crate::cli::{Refusal, complain};

/// What Java's options ask for, besides a VM's settings.
#[derive(Default)]
pub struct Launch {
    pub is_jar: bool,
    /// What is searched before the class path.
    pub first_entries: Vec<PathBuf>,
    module_path: Option<String>,
    /// `-XshowSettings`, as it was spelt.
    pub show_settings: Option<String>,
    /// What is printed before all else.
    pub stdout: String,
    pub stderr: String,
    /// Whether that is all.
    pub stops: bool,
}

impl Launch {
    pub fn new(sorted: &Sorted, mut config: Config) -> Result<(Self, Config), Refusal> {
        let is_lenient = sorted.java.iter().any(|given| matches!(given.option.effect, Effect::IgnoreUnknown));
        if let Some(word) = sorted.unknown.first().filter(|_| !is_lenient) {
            return Err(unknown_option(word));
        }
        let for_vm = sorted.java.iter().filter(|given| given.option.effect.is_for_vm());
        config = for_vm.map(Given::as_one_word).fold(config, Config::input_argument);
        // `-Xmx` overrides a percentage wherever it stands.
        let mut all: Vec<_> = sorted.java.iter().collect();
        all.sort_by_key(|given| !matches!(given.option.effect, Effect::HeapPercentage));
        let module_path = all.iter().rfind(|given| matches!(given.option.effect, Effect::ModulePath));
        let mut launch =
            Self { module_path: module_path.map(|given| given.value.clone()), ..Self::default() };
        for given in all {
            config = launch.apply(given, config)?;
        }
        launch.first_entries.extend(launch.module_path.iter().flat_map(split_paths).flat_map(modules_in));
        Ok((launch, config))
    }

    fn apply(
        &mut self,
        Given { option, word, value, .. }: &Given,
        config: Config,
    ) -> Result<Config, Refusal> {
        let lacking = |cause: &str| Refusal(format!("{word} is not supported: {cause}"));
        match option.effect {
            Effect::Size(set) => {
                let sizeless = || Refusal(format!("{word} has no valid size, such as 512m"));
                return Ok(set(config, Config::parse_size(value).ok_or_else(sizeless)?));
            }
            Effect::Text(set) => return Ok(set(config, value)),
            Effect::Property => {
                return match value.split_once('=').unwrap_or((value, "")) {
                    // Running without the one that was asked for would leave the program unconfined.
                    ("java.security.manager", class) if !["allow", "disallow"].contains(&class) => {
                        Err(lacking("there is no security policy; see --sandbox"))
                    }
                    ("com.sun.management.jmxremote.port", _) => Err(lacking(
                        "there is no management agent; start a JMXConnectorServer in the program",
                    )),
                    (key, value) => Ok(config.property(key, value)),
                };
            }
            Effect::HeapPercentage => {
                let percent = value.parse().ok().filter(|&percent| percent > 0.0 && percent <= 100.0);
                let percent: f64 =
                    percent.ok_or_else(|| Refusal(format!("{word} has no valid percentage")))?;
                return Ok(config.max_heap_share(percent / 100.0));
            }
            // It may name any module of the path, and all of those are searched.
            Effect::AddModules if self.module_path.is_some() => {}
            Effect::AddModules => {
                if let Some(name) = value.split(',').find(|name| !name.is_empty() && !has_module(name)) {
                    return Err(Refusal(format!("--add-modules: the class library has no module {name}")));
                }
            }
            Effect::BootPath => {
                complain(format_args!(
                    "warning: {word} goes on the class path: the boot loader has only the library"
                ));
                self.first_entries.extend(split_paths(value));
            }
            Effect::Jar => self.is_jar = true,
            Effect::Version { to_stdout, stops } => {
                *(if to_stdout { &mut self.stdout } else { &mut self.stderr }) =
                    manual::java_version(to_stdout);
                self.stops |= stops;
            }
            Effect::ShowSettings => self.show_settings = Some(word.clone()),
            Effect::ListModules => (self.stdout, self.stops) = (manual::modules(), true),
            Effect::Unwritten => {
                complain(format_args!("warning: {word} is ignored: there is no such report"))
            }
            Effect::Lacking => return Err(lacking(option.help)),
            Effect::Long(_)
            | Effect::ChooseVm
            | Effect::ModulePath
            | Effect::NoArgumentFiles
            | Effect::IgnoreUnknown
            | Effect::Nothing => {}
        }
        Ok(config)
    }
}

/// An entry of a module path is a module, or a folder of them.
fn modules_in(entry: PathBuf) -> Vec<PathBuf> {
    let is_unpacked = |folder: &Path| folder.join("module-info.class").is_file();
    let Some(listing) = entry.read_dir().ok().filter(|_| !is_unpacked(&entry)) else { return vec![entry] };
    let mut modules: Vec<_> = listing.flatten().map(|file| file.path()).collect();
    modules.retain(|file| file.extension().is_some_and(|end| end == "jar") || is_unpacked(file));
    modules.sort();
    modules
}

fn has_module(name: &str) -> bool {
    // `java.se` has no classes, and only requires the others.
    let sets = ["ALL-DEFAULT", "ALL-SYSTEM", "ALL-MODULE-PATH", "java.se"];
    sets.into_iter().chain(dalvik_run::library_modules()).any(|known| known == name)
}
