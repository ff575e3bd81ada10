//! The library's resources. Those of its modules are in `lib/modules`, with the signatures of their classes.

use dalvik_classlib_image::jimage::Jimage;
pub use dalvik_classlib_image::jimage::Stored;
use dalvik_classlib_image::{MODULES_FILE, TableId};

use crate::{contents, home_file};

/// The path in a `jrt:/` URL of a resource such as `java/lang/Object.class`. It starts with the module, if the
/// resource is in one; a list of services is not.
pub fn locate_resource(name: &str) -> Option<String> {
    if contents(TableId::Resources, name).is_some() {
        return Some(name.to_owned());
    }
    let modules = modules_file();
    let module =
        modules.modules_with(name.rsplit_once('/')?.0).find(|module| modules.file(module, name).is_some())?;
    Some(format!("{module}/{name}"))
}

/// What is at such a path.
pub fn resource(path: &str) -> Option<Stored<'static>> {
    let in_module = || path.split_once('/').and_then(|(module, name)| modules_file().file(module, name));
    contents(TableId::Resources, path).map(Stored::Plain).or_else(in_module)
}

fn modules_file() -> Jimage<'static> {
    Jimage::open(home_file(MODULES_FILE).expect("the build writes it"))
}
