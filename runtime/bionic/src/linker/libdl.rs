//! `libdl.so`

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustix::io::Errno;

use super::object::Object;
use super::{Request, load, tls};
use crate::LibraryFile;
use crate::failure::{Outcome, attempt};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};
use crate::kernel::files;
use crate::libc::{self, pthread};
use crate::thread::block;

const RTLD_DEFAULT: u64 = 0;
const RTLD_NEXT: u64 = u64::MAX;
/// The handle of `dlopen(NULL)`. Like all handles it is odd, and no address.
const PROGRAM: u64 = 1;
const ERROR_ROOM: u64 = 1024;

pub fn register(t: &mut Table) {
    t.add("dlopen", |g: &mut Guest, name: Text, flags: u32| android_dlopen_ext(g, name, flags, 0));
    t.add("android_dlopen_ext", android_dlopen_ext);
    t.add("dlsym dlvsym", dlsym);
    t.add("dlclose", dlclose);
    t.add("dladdr", dladdr);
    t.add("dl_iterate_phdr", dl_iterate_phdr);
    t.add("dlerror", |g: &mut Guest| {
        Ok(Text(if g.thread.locals.has_linker_error.take() { g.own(block::LINKER_ERROR) } else { 0 }))
    });
    t.add("__tls_get_addr", |g: &mut Guest, index: u64| {
        tls::address(g, g.at(index).get(0)?, g.at(index).get(8)?)
    });
}

fn refuse(g: &Guest, message: String) -> Outcome<Pointer> {
    g.put_string_within(g.own(block::LINKER_ERROR), ERROR_ROOM, message.as_bytes())?;
    g.thread.locals.has_linker_error.set(true);
    Ok(Pointer(0))
}

fn by_handle(g: &Guest, handle: u64) -> Option<Arc<Object>> {
    g.process.linker.by_id(handle >> 1).filter(|_| handle & 1 == 1)
}

fn android_dlopen_ext(g: &mut Guest, Text(name): Text, flags: u32, options: u64) -> Outcome<Pointer> {
    const RESERVED_ADDRESS: u64 = 1;
    const USE_DESCRIPTOR: u64 = 0x10;
    const USE_OFFSET: u64 = 0x20;
    const FORCE_LOAD: u64 = 0x40;
    if name == 0 {
        return Ok(Pointer(PROGRAM));
    }
    let (path, options) = (g.text(name)?, g.at(options));
    let wishes: u64 = if options.address == 0 { 0 } else { options.get(0)? };
    if wishes & RESERVED_ADDRESS != 0 {
        return refuse(g, "dlopen failed: ANDROID_DLEXT_RESERVED_ADDRESS is not supported".into());
    }
    let request = if wishes & USE_DESCRIPTOR != 0 {
        let offset = if wishes & USE_OFFSET != 0 { options.get(32)? } else { 0 };
        let bytes = match attempt(files::read_descriptor_from(g, options.get(28)?, offset))? {
            Ok(bytes) => bytes,
            Err(errno) => return refuse(g, unreadable(&path, errno)),
        };
        let file = LibraryFile { path: path.clone(), bytes };
        if wishes & FORCE_LOAD != 0 { Request::Anew(file) } else { Request::File(file) }
    } else {
        Request::Named(&path)
    };
    match load::open(g, request, flags)? {
        Ok(library) => Ok(Pointer(library.0.id << 1 | 1)),
        Err(error) => refuse(g, format!("dlopen failed: {error}")),
    }
}

fn unreadable(path: &str, errno: Errno) -> String {
    format!("dlopen failed: cannot read \"{path}\": {}", libc::errors::message(errno.raw_os_error()))
}

fn dlsym(g: &mut Guest, handle: u64, Text(name): Text) -> Outcome<Pointer> {
    if name == 0 {
        return refuse(g, "dlsym failed: symbol name is null".into());
    }
    let (linker, name) = (&g.process.linker, g.string(name)?);
    let caller = linker.holding(g.regs().x(30));
    let scope = match handle {
        RTLD_DEFAULT => linker.scope(caller.as_ref()),
        PROGRAM => linker.scope(None),
        RTLD_NEXT => {
            let mut scope = linker.scope(caller.as_ref());
            let own = caller.and_then(|caller| scope.iter().position(|object| object.id == caller.id));
            scope.split_off(own.map_or(0, |own| own + 1))
        }
        _ => match by_handle(g, handle) {
            Some(object) => linker.group(&object),
            None => return refuse(g, format!("dlsym failed: invalid handle: {handle:#x}")),
        },
    };
    if let Some(address) = super::symbol_in(g, &scope, &name)? {
        return Ok(Pointer(address));
    }
    let name = String::from_utf8_lossy(&name).into_owned();
    let stub = g.host.stub(&name).and_then(|_| linker.missing_address(name.clone()).ok());
    stub.map_or_else(|| refuse(g, format!("undefined symbol: {name}")), |address| Ok(Pointer(address)))
}

fn dlclose(g: &mut Guest, handle: u64) -> Outcome<i32> {
    match by_handle(g, handle) {
        Some(object) => load::close(g, &object).map(|()| 0),
        None if handle == PROGRAM => Ok(0),
        None => refuse(g, format!("dlclose failed: invalid handle: {handle:#x}")).map(|_| -1),
    }
}

fn dladdr(g: &mut Guest, address: u64, info: u64) -> Outcome<bool> {
    let Some(object) = g.process.linker.holding(address) else { return Ok(false) };
    let (bias, symbols) = (object.image.bias, &object.symbols);
    let [name, start] = match symbols.holding(g.memory, address.wrapping_sub(bias)) {
        Some(symbol) => [symbols.string_address(symbol.st_name.into()), bias.wrapping_add(symbol.st_value)],
        None => [0, 0],
    };
    g.at(info).set_all(0, &[g.constant(&object.path)?, object.image.pages.range.start, name, start])?;
    Ok(true)
}

/// C++ and Rust find their unwinding tables this way, for each frame of each exception.
fn dl_iterate_phdr(g: &mut Guest, callback: u64, data: u64) -> Outcome<i32> {
    const INFO_SIZE: u64 = 64;
    let info = g.allocate(INFO_SIZE)?;
    let result = pthread::with_linker_lock(g, |g| {
        let (objects, loads) = (g.process.linker.all(), g.process.linker.loads.load(Ordering::Relaxed));
        for object in &objects {
            let (image, unloads) = (&object.image, loads - objects.len() as u64);
            let module = image.segment(elf::abi::PT_TLS).map_or(0, |_| object.id);
            let storage = g.thread.tls_blocks.borrow().get(module).unwrap_or(0);
            let (name, count) = (g.constant(&object.path)?, image.segments.len() as u64);
            g.at(info)
                .set_all(0, &[image.bias, name, image.headers, count, loads, unloads, module, storage])?;
            match g.call(callback, &[info, INFO_SIZE, data])? as i32 {
                0 => {}
                answer => return Ok(answer),
            }
        }
        Ok(0)
    });
    g.free(info)?;
    result
}
