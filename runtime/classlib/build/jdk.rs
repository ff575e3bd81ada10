//! Finds a JDK 17. `runtime/classlib/with-jdk` looks in the same places.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Result, files_under, user_folder};

const NOT_FOUND: &str = "no JDK 17 was found; it is needed to build, though not to run.
Install one that has javac and a jmods folder:
    Debian, Ubuntu:  apt-get install openjdk-17-jdk-headless
    conda-forge:     micromamba create -n jdk17 -c conda-forge openjdk=17
or run `runtime/classlib/with-jdk cargo build`, which installs it. To name one, set DALVIK_RUN_JDK to its home.";

pub struct Jdk {
    home: PathBuf,
    pub version: String,
}

impl Jdk {
    pub fn find() -> Result<Jdk> {
        println!("cargo::rerun-if-env-changed=DALVIK_RUN_JDK");
        if let Some(home) = env::var_os("DALVIK_RUN_JDK").filter(|home| !home.is_empty()) {
            let unfit = format!("DALVIK_RUN_JDK is {home:?}, which is not a JDK 17 with javac and jmods");
            return Ok(Jdk::at(home.into()).ok_or(unfit)?);
        }
        println!("cargo::rerun-if-env-changed=JAVA_HOME");
        let path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&path).filter_map(|folder| {
            Some(folder.join("javac").canonicalize().ok()?.parent()?.parent()?.to_owned())
        });
        let mut installed: Vec<_> =
            fs::read_dir("/usr/lib/jvm").into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        installed.sort();
        let own = user_folder("XDG_DATA_HOME", ".local/share").map(|folder| folder.join("jdk/lib/jvm"));
        let named = env::var_os("JAVA_HOME").map(PathBuf::from);
        Ok(named.into_iter().chain(on_path).chain(installed).chain(own).find_map(Jdk::at).ok_or(NOT_FOUND)?)
    }

    fn at(home: PathBuf) -> Option<Jdk> {
        let jdk = Jdk { version: version(&home)?, home };
        let is_17 = jdk.version.split(['.', '-', '+']).next() == Some("17");
        (is_17 && jdk.javac().is_file() && jdk.jmod("java.base").is_file()).then_some(jdk)
    }

    pub fn javac(&self) -> PathBuf {
        self.home.join("bin/javac")
    }

    /// The names of all its modules.
    pub fn modules(&self) -> Result<Vec<String>> {
        let files = files_under(&self.home.join("jmods"))?;
        let name = |file: &PathBuf| Some(file.file_name()?.to_str()?.strip_suffix(".jmod")?.to_owned());
        Ok(files.iter().filter_map(name).collect())
    }

    pub fn jmod(&self, module: &str) -> PathBuf {
        self.home.join(format!("jmods/{module}.jmod"))
    }
}

fn version(home: &Path) -> Option<String> {
    let release = fs::read_to_string(home.join("release")).ok()?;
    Some(release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim_matches('"').to_owned())
}
