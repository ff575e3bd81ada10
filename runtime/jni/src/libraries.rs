//! The libraries that a VM has loaded, each for one class loader.

use std::sync::Arc;

use dalvik_core::{Class, Handle, Loader, Scope, Throws};
use dalvik_known::Known;
use parking_lot::Mutex;

use crate::env::Env;
use crate::references::Reference;
use crate::side::{Code, Machine, Outgoing};
use crate::{Jni, archives, binding, functions, guest, host, shared_references};

#[derive(Default)]
pub struct Libraries(Mutex<Vec<Arc<Library>>>);

struct Library {
    path: String,
    /// Our weak reference to its `ClassLoader`.
    loader: Reference,
    image: Image,
}

enum Image {
    Host(host::Library),
    Guest(guest::Library),
}

impl Library {
    fn is_of(&self, cx: &Scope<'_>, loader: Handle<'_>) -> bool {
        shared_references(cx.runtime()).own.get(self.loader) == Some(cx.get(loader).raw())
    }

    fn find(&self, cx: &mut Scope<'_>, symbol: &str) -> Throws<Option<Code>> {
        let (machine, address) = match &self.image {
            // The dynamic linker's lock may be held by a thread that is waiting for Java.
            Image::Host(image) => (Machine::Host, cx.blocking(|| image.find(symbol))),
            Image::Guest(image) => (Machine::Guest, image.find(cx, symbol)?),
        };
        Ok(address.map(|address| Code { machine, address }))
    }

    /// Calls `JNI_OnLoad` or `JNI_OnUnload`, if the library has it.
    fn notify(&self, cx: &mut Scope<'_>, symbol: &str) -> Throws<Option<i32>> {
        let (Some(code), env) = (self.find(cx, symbol)?, Env::of(cx)) else { return Ok(None) };
        let vm = if code.machine == Machine::Host { env.host.java_vm() } else { guest::java_vm(cx)? };
        let mark = env.locals.enter();
        let returned = binding::call(cx, code, &[vm, 0].map(Outgoing::General));
        env.locals.leave(mark);
        returned.map(|returned| Some(returned.general as i32))
    }
}

/// The processor that an ELF file is for, if that is not one whose code can run here.
fn foreign_processor(header: &[u8]) -> Option<&'static str> {
    match processor(header)? {
        libc::EM_X86_64 | libc::EM_AARCH64 => None,
        libc::EM_ARM => Some("32-bit ARM (armeabi-v7a)"),
        libc::EM_386 => Some("32-bit x86"),
        _ => Some("another processor"),
    }
}

fn processor(header: &[u8]) -> Option<u16> {
    header.strip_prefix(b"\x7fELF")?.get(14..16)?.try_into().ok().map(u16::from_le_bytes)
}

impl Libraries {
    /// The first of the symbols that any library of the loader has.
    pub fn find(&self, cx: &mut Scope<'_>, loader: &Loader, symbols: &[&str]) -> Throws<Option<Code>> {
        let Some(loader) = loader.object().map(|object| cx.root_global(object)) else { return Ok(None) };
        let own: Vec<_> = self.0.lock().iter().filter(|library| library.is_of(cx, loader)).cloned().collect();
        let mut pairs = symbols.iter().flat_map(|symbol| own.iter().map(move |library| (library, symbol)));
        pairs.find_map(|(library, symbol)| library.find(cx, symbol).transpose()).transpose()
    }

    /// Says whether it has loaded a library that must be [unloaded](Self::unload) after its loader. No other thread is
    /// loading that path.
    pub fn load<'s>(
        &self,
        cx: &mut Scope<'s>,
        caller: Option<&'s Class>,
        loader: Handle<'s>,
        path: &str,
    ) -> Throws<bool> {
        let known = self.0.lock().iter().find(|library| library.path == path).cloned();
        if let Some(library) = known {
            let message = format_args!("Native Library {path} already loaded in another classloader");
            return if library.is_of(cx, loader) {
                Ok(false)
            } else {
                Err(cx.throw_new(Known::UnsatisfiedLinkError, message))
            };
        }
        // What the library's own start calls must take it for the program's, and find classes as that would.
        let on_stack =
            cx.java_frames().map(|frame| frame.method).find(|method| Some(method.class()) == caller);
        match on_stack.map(|method| cx.keep(method)) {
            Some(method) => cx.on_behalf_of(method, |cx| self.load_anew(cx, loader, path)),
            None => self.load_anew(cx, loader, path),
        }
    }

    fn load_anew<'s>(&self, cx: &mut Scope<'s>, loader: Handle<'s>, path: &str) -> Throws<bool> {
        let image = Self::open(cx, loader, path)?;
        let reference =
            shared_references(cx.runtime()).own.add(cx.get(loader).raw()).and_then(Reference::decode);
        let reference = reference.ok_or_else(|| cx.throw_out_of_memory("too many native libraries"))?;
        let library = Arc::new(Library { path: path.to_owned(), loader: reference, image });
        self.0.lock().push(Arc::clone(&library));
        let started = library.notify(cx, "JNI_OnLoad").and_then(|version| match version {
            Some(version) if !functions::is_known_version(version) => {
                let message = match (&library.image, version) {
                    (Image::Guest(_), -1) => format!("JNI_ERR returned from JNI_OnLoad in \"{path}\""),
                    _ => format!("unsupported JNI version 0x{version:08X} required by {path}"),
                };
                Err(cx.throw_new(Known::UnsatisfiedLinkError, message))
            }
            _ => Ok(matches!(library.image, Image::Host(_))
                && !cx.loader_of(Some(loader))?.group().is_permanent()),
        });
        if started.is_err() {
            self.remove(cx, path);
            // It may have registered natives before it failed.
            if let Image::Host(image) = &library.image {
                image.keep_mapped();
            }
        }
        started
    }

    fn open<'s>(cx: &mut Scope<'s>, loader: Handle<'s>, path: &str) -> Throws<Image> {
        let is_packed = archives::resolve(cx, loader, path).is_some();
        let header = if is_packed { Vec::new() } else { host::read_header(cx, path)? };
        if is_packed || processor(&header) == Some(libc::EM_AARCH64) {
            let bytes = archives::read(cx, loader, path)?;
            return guest::Library::open(cx, path, &bytes).map(Image::Guest);
        }
        if let Some(processor) = foreign_processor(&header) {
            let message = format_args!(
                "{path} is for {processor}, and dalvik-run runs libraries for x86-64 Linux and arm64-v8a"
            );
            return Err(cx.throw_new(Known::UnsatisfiedLinkError, message));
        }
        if Jni::of(cx.runtime()).is_sandboxed {
            return Err(cx.throw_denial(format_args!("access to native libraries, such as {path}")));
        }
        host::Library::open(cx, path).map(Image::Host)
    }

    fn remove(&self, cx: &Scope<'_>, path: &str) -> Option<Arc<Library>> {
        let library = self.0.lock().extract_if(.., |library| library.path == path).next()?;
        shared_references(cx.runtime()).own.delete(library.loader);
        Some(library)
    }

    /// For a library whose loader has been collected.
    pub fn unload(&self, cx: &mut Scope<'_>, path: &str) -> Throws<()> {
        let Some(library) = self.remove(cx, path) else { return Ok(()) };
        let notified = library.notify(cx, "JNI_OnUnload");
        cx.blocking(|| drop(library));
        notified.map(drop)
    }
}
