//! The dynamic linker: which libraries are loaded, and where their symbols are.

mod dynamic;
mod error;
mod image;
pub mod libdl;
mod load;
mod object;
mod packed;
mod relocate;
pub mod system;
pub mod tls;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dalvik_arm64::{HWCAP, HWCAP2, Memory};
use elf::abi;
pub use error::{LoadError, Malformed};
use image::Image;
use load::Refusal;
pub(crate) use load::{Request, open};
use object::{Definition, Object};
use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::space::{Space, untagged};
use crate::{Place, libc};

const MAX_LIBRARIES: usize = 1024;
/// All the names of missing imports together may be this long.
const MAX_MISSING_TEXT: usize = 16 << 20;

/// A library that the embedder has loaded, and which stays loaded.
#[derive(Clone)]
pub struct Library(Arc<Object>);

impl Library {
    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn name(&self) -> &str {
        self.0.name()
    }
}

impl PartialEq for Library {
    fn eq(&self, other: &Library) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Library {}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.path()).finish()
    }
}

#[derive(Default)]
struct Missing {
    names: Vec<Arc<str>>,
    indices: FxHashMap<Arc<str>, usize>,
    text: usize,
}

pub(crate) struct Linker {
    /// In the order of their ids. It changes only under the guest's lock, [`libc::pthread::with_linker_lock`].
    objects: RwLock<Vec<Arc<Object>>>,
    loads: AtomicU64,
    missing: Mutex<Missing>,
}

impl Linker {
    pub fn new(space: &Arc<Space>) -> Outcome<Linker> {
        let linker =
            Linker { objects: RwLock::default(), loads: AtomicU64::new(0), missing: Mutex::default() };
        for (path, image) in system::map_all(space)? {
            linker.add(&space.memory, path, false, image).expect("the system's libraries are well formed");
        }
        Ok(linker)
    }

    pub fn describe(&self, memory: &Memory, address: u64) -> Place {
        let mut place = Place { address, library: None, symbol: None, is_in_app: false };
        if let Some(object) = self.holding(address) {
            let offset = untagged(address).wrapping_sub(object.image.bias);
            place.symbol = object.symbols.holding(memory, offset).and_then(|symbol| {
                let name = object.symbols.string(memory, symbol.st_name.into()).ok()?;
                Some((String::from_utf8_lossy(&name).into_owned(), offset.wrapping_sub(symbol.st_value)))
            });
            place.library = Some((object.name().into(), offset));
            place.is_in_app = object.is_in_app;
        } else if let system::Entry::Missing(index) = system::entry(address) {
            place.symbol = self.missing_name(index).map(|name| (name, 0));
        } else if let system::Entry::OfHost(_) = system::entry(address) {
            place.library = Some(("libart.so".into(), 0));
        }
        place
    }

    pub fn app_library_name(&self, address: u64) -> Option<String> {
        self.holding(address).filter(|object| object.is_in_app).map(|object| object.name().into())
    }

    /// The name of the app's library that has this path.
    pub fn app_library_at(&self, path: &[u8]) -> Option<String> {
        self.find(|object| object.is_in_app && object.path.as_bytes() == path).map(|it| it.name().into())
    }

    pub fn missing_name(&self, index: usize) -> Option<String> {
        self.missing.lock().names.get(index).map(|name| name.to_string())
    }

    /// Keeps the library that holds an address from being unloaded.
    pub fn pin(&self, address: u64) {
        if let Some(object) = self.holding(address) {
            object.state.lock().is_permanent = true;
        }
    }

    /// An address for an import that nothing defines, which fails when it is used.
    fn missing_address(&self, name: String) -> Result<u64, Malformed> {
        let mut missing = self.missing.lock();
        if let Some(&index) = missing.indices.get(name.as_str()) {
            return Ok(system::missing_function(index));
        }
        let (index, name) = (missing.names.len(), Arc::<str>::from(name));
        if index == system::MAX_MISSING || missing.text > MAX_MISSING_TEXT {
            return Err(Malformed::TooMany("missing imports"));
        }
        missing.text += name.len();
        missing.names.push(Arc::clone(&name));
        missing.indices.insert(name, index);
        Ok(system::missing_function(index))
    }

    fn add(
        &self,
        memory: &Memory,
        path: String,
        is_in_app: bool,
        image: Image,
    ) -> Result<Arc<Object>, Malformed> {
        let mut objects = self.objects.write();
        if objects.len() == MAX_LIBRARIES {
            return Err(Malformed::TooMany("libraries"));
        }
        let id = self.loads.fetch_add(1, Ordering::Relaxed) + 1;
        let object = Arc::new(Object::new(memory, id, path, is_in_app, image)?);
        objects.push(Arc::clone(&object));
        Ok(object)
    }

    fn all(&self) -> Vec<Arc<Object>> {
        self.objects.read().clone()
    }

    fn find(&self, test: impl Fn(&Object) -> bool) -> Option<Arc<Object>> {
        self.objects.read().iter().find(|object| test(object)).cloned()
    }

    fn by_id(&self, id: u64) -> Option<Arc<Object>> {
        self.find(|object| object.id == id)
    }

    fn holding(&self, address: u64) -> Option<Arc<Object>> {
        self.find(|object| object.holds(untagged(address)))
    }

    /// A library, then those that it needs, breadth first.
    fn group(&self, root: &Arc<Object>) -> Vec<Arc<Object>> {
        let (mut group, mut seen) = (vec![Arc::clone(root)], FxHashSet::from_iter([root.id]));
        let mut next = 0;
        while let Some(needed) = group.get(next).map(|object| object.state.lock().needed.clone()) {
            group.extend(needed.into_iter().filter(|&id| seen.insert(id)).filter_map(|id| self.by_id(id)));
            next += 1;
        }
        group
    }

    /// Where the symbols of a library's group are looked for. The system's libraries come last in any case, since a
    /// device has them all loaded.
    fn scope(&self, root: Option<&Arc<Object>>) -> Vec<Arc<Object>> {
        let all = self.all();
        let global = all.iter().filter(|object| object.state.lock().is_global).cloned();
        let systems = all.iter().filter(|object| !object.is_in_app).cloned();
        let mut seen = FxHashSet::default();
        let group = root.map_or(Vec::new(), |root| self.group(root));
        global.chain(group).chain(systems).filter(|object| seen.insert(object.id)).collect()
    }

    /// Those that nothing keeps loaded, each before those that it has loaded.
    fn unused(&self) -> Vec<Arc<Object>> {
        let all = self.all();
        let is_root = |object: &&Arc<Object>| {
            let state = object.state.lock();
            state.opened > 0 || state.is_permanent
        };
        let mut work: Vec<u64> = all.iter().filter(is_root).map(|object| object.id).collect();
        let mut kept = FxHashSet::default();
        while let Some(id) = work.pop() {
            if let Some(object) = self.by_id(id).filter(|_| kept.insert(id)) {
                let state = object.state.lock();
                work.extend(state.needed.iter().chain(&state.used));
            }
        }
        all.into_iter().filter(|object| !kept.contains(&object.id)).collect()
    }

    fn remove(&self, g: &Guest, unused: &[Arc<Object>]) {
        self.objects.write().retain(|object| !unused.iter().any(|gone| gone.id == object.id));
        unused.iter().for_each(|object| libc::exit::forget_handlers_in(g, &object.image.pages.range));
    }
}

pub(crate) fn symbol_of(g: &mut Guest, library: &Library, name: &[u8]) -> Outcome<Option<u64>> {
    symbol_in(g, &g.process.linker.group(&library.0), name)
}

fn symbol_in(g: &mut Guest, scope: &[Arc<Object>], name: &[u8]) -> Outcome<Option<u64>> {
    let Some(found) = Definition::find(g.memory, scope, name) else { return Ok(None) };
    Ok(Some(match found.symbol.st_symtype() {
        abi::STT_TLS => tls::address(g, found.object.id, found.symbol.st_value)?,
        abi::STT_GNU_IFUNC => choose(g, found.address())?,
        _ => found.address(),
    }))
}

/// Calls an ifunc's resolver, which is told what the processor has.
fn choose(g: &mut Guest, resolver: u64) -> Outcome<u64> {
    const HAS_SECOND_ARGUMENT: u64 = 1 << 62;
    let features = g.allocate(24)?;
    g.at(features).set_all(0, &[24, HWCAP, HWCAP2])?;
    let chosen = g.call(resolver, &[HWCAP | HAS_SECOND_ARGUMENT, features]);
    g.free(features)?;
    chosen
}
