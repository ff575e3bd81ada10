//! Loading and unloading: the order in which libraries are found, bound, constructed and destroyed.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::image::Image;
use super::object::Object;
use super::{Library, LoadError, Malformed, relocate, system};
use crate::LibraryFile;
use crate::failure::{Outcome, Trap, attempt};
use crate::guest::Guest;
use crate::kernel::{files, memory};
use crate::libc::{self, pthread};
use crate::space::Position;

const RTLD_NOLOAD: u32 = 4;
const RTLD_GLOBAL: u32 = 0x100;
const RTLD_NODELETE: u32 = 0x1000;

pub enum Request<'a> {
    Named(&'a str),
    File(LibraryFile),
    /// A file that is loaded even if its path has been.
    Anew(LibraryFile),
}

/// What stops a library from being bound.
pub enum Refusal {
    Malformed(Malformed),
    Trapped(Trap),
}

impl From<Malformed> for Refusal {
    fn from(cause: Malformed) -> Refusal {
        Refusal::Malformed(cause)
    }
}

impl From<Trap> for Refusal {
    fn from(trap: Trap) -> Refusal {
        Refusal::Trapped(trap)
    }
}

/// The inner error is for `dlerror`, and the outer one ends the call.
type Loading<T> = Outcome<Result<T, LoadError>>;

/// Loads a library for the embedder, or for `dlopen` with its flags.
pub fn open(g: &mut Guest, request: Request, flags: u32) -> Loading<Library> {
    pthread::with_linker_lock(g, |g| {
        let linker = &g.process.linker;
        let loaded_before = linker.loads.load(Ordering::Relaxed);
        let opened = obtain(g, request, None, flags & RTLD_NOLOAD == 0).and_then(|root| match root {
            Ok(root) => {
                // A constructor may close some other library, which must not unload this one.
                root.state.lock().opened += 1;
                let prepared = prepare(g, &root, loaded_before);
                root.state.lock().opened -= u64::from(!matches!(prepared, Ok(Ok(()))));
                Ok(prepared?.map(|()| Library(root)))
            }
            Err(error) => Ok(Err(error)),
        });
        match &opened {
            Ok(Ok(Library(root))) => {
                root.state.lock().is_permanent |= flags & RTLD_NODELETE != 0;
                if flags & RTLD_GLOBAL != 0 {
                    linker
                        .group(root)
                        .iter()
                        .for_each(|object| object.state.lock().is_global = object.is_in_app);
                }
            }
            _ => {
                let mut new = linker.all();
                new.retain(|object| object.id > loaded_before && object.is_in_app);
                new.iter().for_each(|object| object.state.lock().is_permanent = false);
                new = linker.unused();
                new.retain(|object| object.id > loaded_before);
                linker.remove(g, &new);
            }
        }
        opened
    })
}

/// Loads what a library needs, binds all that is new, and runs constructors.
fn prepare(g: &mut Guest, root: &Arc<Object>, loaded_before: u64) -> Loading<()> {
    let linker = &g.process.linker;
    let malformed =
        |object: &Object, cause| Ok(Err(LoadError::Malformed { path: object.path.clone(), cause }));
    let mut new = Vec::new();
    let mut last = loaded_before;
    while let Some(object) = linker.find(|object| object.id > last) {
        let names = match object.needed_names(g.memory) {
            Ok(names) => names,
            Err(cause) => return malformed(&object, cause),
        };
        for name in names {
            g.check_stop()?;
            match obtain(g, Request::Named(&name), Some(&object), true)? {
                Ok(needed) => object.state.lock().needed.push(needed.id),
                Err(error) => return Ok(Err(error)),
            }
        }
        last = object.id;
        new.push(object);
    }
    let scope = linker.scope(Some(root));
    for object in new.iter().rev() {
        match relocate::relocate(g, object, &scope) {
            Ok(()) => {}
            Err(Refusal::Malformed(cause)) => return malformed(object, cause),
            Err(Refusal::Trapped(trap)) => return Err(trap),
        }
    }
    construct(g, root).map(Ok)
}

/// Runs the constructors that have not run, each library's after those of the libraries that it needs.
fn construct(g: &mut Guest, root: &Arc<Object>) -> Outcome {
    let begin = |object: &Arc<Object>| !std::mem::replace(&mut object.state.lock().is_constructed, true);
    let mut path: Vec<_> = Some(Arc::clone(root)).filter(begin).map(|root| (root, 0)).into_iter().collect();
    while let Some((object, next)) = path.pop() {
        let needed = object.state.lock().needed.get(next).copied();
        match needed {
            Some(id) => {
                path.push((object, next + 1));
                path.extend(g.process.linker.by_id(id).filter(begin).map(|needed| (needed, 0)));
            }
            None => object.construct(g, libc::environment::main_arguments(g)?)?,
        }
    }
    Ok(())
}

/// Finds a library among those that are loaded, or else maps it.
fn obtain(
    g: &mut Guest,
    request: Request,
    needed_by: Option<&Object>,
    may_load: bool,
) -> Loading<Arc<Object>> {
    let (linker, space) = (&g.process.linker, &g.process.space);
    let not_found = |name: &str| {
        Ok(Err(LoadError::NotFound { name: name.into(), needed_by: needed_by.map(|by| by.path.clone()) }))
    };
    let (file, may_share) = match request {
        Request::File(file) => (file, true),
        Request::Anew(file) => (file, false),
        Request::Named(given) => {
            let name = system::name_in(given).unwrap_or(given);
            if let Some(loaded) = linker.find(|object| object.answers_to(name)) {
                return Ok(Ok(loaded));
            }
            match find_file(g, given, needed_by)? {
                Some(file) => (file, true),
                None => {
                    let Some(mapped) = system::map_empty(space, name) else { return not_found(given) };
                    let added = mapped.and_then(|(path, image)| linker.add(g.memory, path, false, image));
                    return Ok(added.map_err(|cause| LoadError::Malformed { path: given.into(), cause }));
                }
            }
        }
    };
    if let Some((archive, _)) = file.path.split_once("!/") {
        _ = attempt(memory::show_in_maps(g, archive))?;
    }
    match linker.find(|object| may_share && object.path == file.path) {
        Some(loaded) => Ok(Ok(loaded)),
        None if !may_load => not_found(&file.path),
        None => Ok(Image::map(space, &file.path, &file.bytes, Position::Anywhere)
            .and_then(|image| linker.add(g.memory, file.path.clone(), true, image))
            .map_err(|cause| LoadError::Malformed { path: file.path, cause })),
    }
}

fn find_file(g: &mut Guest, name: &str, needed_by: Option<&Object>) -> Outcome<Option<LibraryFile>> {
    let paths = match needed_by {
        _ if name.contains('/') => vec![name.to_owned()],
        Some(object) => object.run_path(g.memory).map(|folder| format!("{folder}/{name}")).collect(),
        None => Vec::new(),
    };
    if let Some(file) = g.host.find_library(name) {
        return Ok(Some(file));
    }
    for path in paths {
        if let Ok(bytes) = attempt(files::read_whole(g, path.as_bytes()))? {
            return Ok(Some(LibraryFile { path, bytes }));
        }
    }
    Ok(None)
}

/// Undoes one `dlopen`, and unloads what nothing uses any more.
pub fn close(g: &mut Guest, object: &Object) -> Outcome {
    pthread::with_linker_lock(g, |g| {
        {
            let mut state = object.state.lock();
            state.opened = state.opened.saturating_sub(1);
        }
        let unused = g.process.linker.unused();
        let was_constructed = |object: &&Arc<Object>| std::mem::take(&mut object.state.lock().is_constructed);
        let destroyed = unused.iter().filter(was_constructed).try_for_each(|object| object.destroy(g));
        g.process.linker.remove(g, &unused);
        destroyed
    })
}
