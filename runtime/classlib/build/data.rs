//! What the library needs besides code: service lists, files of the JDK's home, and licences.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use dalvik_classlib_image::{ImageBuilder, TableId};
use dalvik_dex::descriptor::java_name;

use crate::Result;
use crate::jmod::Module;

const SERVICES: &str = "META-INF/services/";

const HOME_FILES: [&str; 9] = [
    "conf/logging.properties",
    "conf/net.properties",
    "conf/security/java.policy",
    "conf/security/java.security",
    "lib/security/blocked.certs",
    "lib/security/cacerts",
    "lib/security/default.policy",
    "lib/security/public_suffix_list.dat",
    "lib/tzdb.dat",
];

pub fn add(image: &mut ImageBuilder, modules: &[Module]) -> Result<()> {
    for file in modules.iter().flat_map(|module| module.files_in("classes/")) {
        if file.name.starts_with("META-INF/") && !file.name.starts_with(SERVICES) {
            image.add_file(TableId::Resources, file.name, &file.read()?);
        }
    }
    for (service, providers) in services(modules)? {
        image.add_file(TableId::Resources, &format!("{SERVICES}{service}"), providers.as_bytes());
    }
    for file in modules.iter().flat_map(|module| HOME_FILES.into_iter().filter_map(|path| module.file(path)))
    {
        image.add_file(TableId::HomeFiles, file.name, &file.read()?);
    }
    add_notices(image, modules)
}

/// With no module system, `ServiceLoader` finds providers in lists of them.
fn services(modules: &[Module]) -> Result<BTreeMap<String, String>> {
    let mut lists = BTreeMap::<String, String>::new();
    for description in modules.iter().filter_map(|module| module.file("classes/module-info.class")) {
        for service in dalvik_dexer::module_services(&description.read()?)? {
            let lines = service.providers.iter().map(|provider| java_name(provider) + "\n");
            lists.entry(java_name(&service.interface)).or_default().extend(lines);
        }
    }
    Ok(lists)
}

/// Modules repeat the JDK's own licence, which is kept once.
fn add_notices(image: &mut ImageBuilder, modules: &[Module]) -> Result<()> {
    image.add_file(TableId::Notices, "NOTICE.md", &fs::read("NOTICE.md")?);
    let mut seen = HashSet::new();
    for module in modules {
        for file in module.files_in("legal/").filter(|file| seen.insert(file.fingerprint())) {
            let title = format!("{}/{}", module.name, file.name);
            image.add_file(TableId::Notices, &title, String::from_utf8_lossy(&file.read()?).as_bytes());
        }
    }
    Ok(())
}
