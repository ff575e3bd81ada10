//! The files that stay within reach, by Landlock.

use std::fs::File;
use std::path::{Path, PathBuf};

use dalvik_run::perf_map_path;
use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use walkdir::WalkDir;

use crate::cli::arguments::{Command, Mode};

/// The newest whose rights have been tried. An older kernel enforces those that it has.
const VERSION: ABI = ABI::V6;

/// A class folder may be a whole home, and looking through that would hold up the start.
const MOST_SEARCHED_FOR_LINKS: usize = 20_000;

/// What the VM and the C library read for themselves.
const SYSTEM_FILES: &[&str] = &[
    "/dev/null",
    "/dev/random",
    "/dev/urandom",
    "/etc/localtime",
    "/etc/timezone",
    "/usr/share/zoneinfo",
    "/proc/self/auxv",
    "/proc/self/cgroup",
    "/proc/self/mountinfo",
    "/proc/self/statm",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    // For the names in a panic's backtrace.
    "/proc/self/exe",
];

pub fn restrict<'a>(
    command: &Command,
    storage: Option<&Path>,
    inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), RulesetError> {
    let options = &command.options;
    let mut rules = Ruleset::default();
    if !options.limits.grant.is_empty() {
        // The first Landlock lets no file move between folders, so there the wall would break the grant.
        let needing_moves =
            rules.set_compatibility(CompatLevel::SoftRequirement).handle_access(AccessFs::Refer)?;
        rules = needing_moves.set_compatibility(CompatLevel::BestEffort);
    }
    let mut rules =
        rules.handle_access(AccessFs::from_all(VERSION))?.scope(Scope::from_all(VERSION))?.create()?;
    let mut allow = |path: &Path, access: BitFlags<AccessFs>| {
        // Landlock takes no rule for a pipe, and needs none.
        _ = (&mut rules).add_rules(path_beneath_rules([path], access));
    };

    let (read, write) = (AccessFs::ReadFile | AccessFs::ReadDir, AccessFs::WriteFile | AccessFs::Truncate);
    SYSTEM_FILES.iter().for_each(|path| allow(Path::new(path), read));
    inputs.flat_map(places_of).for_each(|path| allow(&path, read));
    if matches!(command.mode, Mode::Bench(_)) {
        // Each fork opens the class path again.
        let starred = command.class_path.iter().filter(|entry| entry.ends_with("*"));
        starred.for_each(|entry| allow(&entry.with_file_name("."), AccessFs::ReadDir.into()));
    }
    for folder in options.limits.grant.iter().map(PathBuf::as_path).chain(storage) {
        allow(folder, AccessFs::from_all(VERSION) & !AccessFs::Execute);
    }
    options.app.save_dex.iter().for_each(|folder| allow(folder, write | AccessFs::MakeReg));
    command.rewritten().inspect(|output| allow(output, write | AccessFs::MakeReg));
    options.watch.profile.iter().for_each(|file| allow(file, write));
    // The compiler reports a map that it cannot write.
    if options.jit.perf_map && File::options().create(true).append(true).open(perf_map_path()).is_ok() {
        allow(&perf_map_path(), write);
    }
    rules.restrict_self()?;
    Ok(())
}

/// An input's path and, since build tools make class folders of them, the links in it.
fn places_of(input: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = Some(input).filter(|path| path.is_dir());
    let entries = folder.into_iter().flat_map(|folder| WalkDir::new(folder).follow_links(true).min_depth(1));
    let links = entries.take(MOST_SEARCHED_FOR_LINKS).flatten().filter(|entry| entry.path_is_symlink());
    [input.to_owned()].into_iter().chain(links.map(|link| link.into_path()))
}
