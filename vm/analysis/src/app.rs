//! An app in a VM of its own.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use dalvik_api::{Class, Config, Error, Exception, Field, Method, Object, Result, Vm};
use dalvik_engine::inside::{InsideMethod, InsideVm};
use dalvik_engine::{Engine, Pattern};
use dalvik_jit::Tier;

use crate::session::Session;
use crate::{
    Batch, Caller, Files, Mapping, Rewritten, ScanOptions, Site, StubFunction, Target, Text, advice, missing,
    read, scan, stubs,
};

/// An app in a VM of its own, which ends when this is dropped.
///
/// A member is spelt `a.b.C.name`, `a.b.C.name(int,a.b.D)` or `La/b/C;->name(I)V`, in the original names of the
/// mapping.
pub struct App {
    vm: Vm,
    session: Arc<Session>,
}

impl App {
    /// Runs a file in the sandbox, and as on a device if it is an APK or a bundle.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Files::open(path)?, Config::new().sandbox(), Mapping::default())
    }

    /// Runs files with just these settings, so ask for [`Config::sandbox`] unless you wrote the app. They come
    /// before the class path of `config`.
    pub fn new(files: Files, config: Config, mapping: Mapping) -> Result<Self> {
        let vm = Vm::new(files.add_to(config))?;
        let session = Arc::new(Session::new(&vm, mapping)?);
        if session.is_android {
            missing::install(&session)?;
        }
        advice::install(&session)?;
        Ok(Self { vm, session })
    }

    /// Has `listener` told what a person should know, and is no result: the [hint](Self::hint) after an uncaught
    /// exception, a missing part of the platform, a class that a scan cannot read, or a method that it finds no call of. Any Java thread may call it.
    pub fn on_remark(&self, listener: impl Fn(&str) + Send + Sync + 'static) {
        *self.session.listener.lock() = Some(Arc::new(listener));
    }

    /// Its VM, which knows only the obfuscated names.
    pub fn vm(&self) -> &Vm {
        &self.vm
    }

    /// What it was given to restore names with.
    pub fn mapping(&self) -> &Mapping {
        &self.session.mapping
    }

    /// A class, in any spelling of [`Vm::class`].
    pub fn class(&self, spelling: &str) -> Result<Class> {
        self.session.class(spelling)
    }

    /// The one method that is spelt so.
    pub fn method(&self, spelling: &str) -> Result<Method> {
        self.session.method(spelling)
    }

    /// A field, spelt `a.b.C.name`, or `a.b.C.name:int` if several have the name.
    pub fn field(&self, spelling: &str) -> Result<Field> {
        Ok(self.session.field(spelling)?.1)
    }

    /// An `android.content.Context` that knows the APK. It needs [`Config::android`].
    pub fn context(&self) -> Result<Object> {
        match self.session.is_android {
            true => read::context(&self.vm),
            false => {
                Err(Error::Mismatch("there is a Context only in a VM that looks like a device".to_owned()))
            }
        }
    }

    /// The overloads that are spelt so, to be called with arguments in text.
    pub fn target(&self, spelling: &str) -> Result<Target<'_>> {
        Target::find(&self.session, spelling)
    }

    /// The same for a method of an object, spelt `name` or `name(int,a.b.D)`.
    pub fn target_of(&self, object: &Object, member: &str) -> Result<Target<'_>> {
        Target::of_object(&self.session, object, member)
    }

    /// A field of an object, spelt `name` or `name:int`.
    pub fn field_of(&self, object: &Object, member: &str) -> Result<Field> {
        self.session.field_of(object, member)
    }

    /// A method to pose as. It need not exist.
    pub fn caller(&self, spelling: &str) -> Result<Caller<'_>> {
        Caller::named(&self.session, spelling)
    }

    /// Makes methods do nothing. Each stub is `<method>`, to return zero, false or null, or `<method>=<value>`.
    ///
    /// A method or a field that the platform lacks is made, with its class if need be. All of one class must be named in
    /// one call, before the program uses that class.
    pub fn stub(&self, stubs: &[impl AsRef<str>]) -> Result<()> {
        stubs::install(&self.session, &stubs.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }

    /// As [`Self::stub`], with a function in each method's place, which is given the receiver first. A scan takes its
    /// result to depend on the arguments alone.
    pub fn stub_with(&self, stubs: Vec<(String, Box<StubFunction>)>) -> Result<()> {
        stubs::install_functions(&self.session, stubs)
    }

    /// The classes and members of the platform that the program has wanted in vain, since this or an answer last told.
    pub fn take_missing(&self) -> Vec<Text> {
        self.session.missing.lock().take()
    }

    /// The stubs that would get past an exception, if any would, as options of the command.
    pub fn hint(&self, exception: &Exception) -> Option<String> {
        advice::for_exception(&self.session, exception)
    }

    /// Makes `System.exit` throw from now on, so that one call cannot end the VM for the rest.
    pub fn forbid_exit(&self) -> Result<()> {
        crate::outcome::forbid_exit(&self.session)
    }

    /// Something to answer requests in JSON, where `limit` is for a request that gives none. From now on,
    /// `System.exit` throws.
    pub fn batch(&self, limit: Option<Duration>) -> Result<Batch<'_>> {
        Batch::new(&self.session, limit)
    }

    /// Finds each call of a method in the first file, works out its arguments, and makes it as that caller. In place
    /// of one method there may be a pattern, as for [`Config::trace`].
    ///
    /// `take` gets the sites in order, for as long as it wants more. From now on, `System.exit` throws.
    pub fn scan(
        &self,
        spelling: &str,
        options: ScanOptions,
        mut take: impl FnMut(Site) -> ControlFlow<()>,
    ) -> Result<()> {
        scan::run(&self.session, Some(spelling), options, &mut take)
    }

    /// The same for the methods that turn constants into text, starting with the one that reveals most.
    pub fn find_decoders(
        &self,
        options: ScanOptions,
        mut take: impl FnMut(Site) -> ControlFlow<()>,
    ) -> Result<()> {
        scan::run(&self.session, None, options, &mut take)
    }

    /// Scans for what is spelt, or else finds the decoders, and gives the first file's code with the strings in place
    /// of their calls. It does all of that even if `take` has had enough.
    pub fn rewrite(
        &self,
        spelling: Option<&str>,
        options: ScanOptions,
        mut take: impl FnMut(Site) -> ControlFlow<()>,
    ) -> Result<Rewritten> {
        scan::rewrite(&self.session, spelling, options, &mut take)
    }

    /// Compiles the methods of its files that match a pattern of [`Config::trace`], and returns how many there are.
    pub fn compile(&self, pattern: &str) -> Result<usize> {
        let (vm, pattern) = (&self.vm, Pattern::new(pattern));
        // All classes are loaded first, so that the code can name them. One that fails to load matches nothing.
        let classes: Vec<_> =
            vm.loader().class_names().iter().filter_map(|name| vm.class(name).ok()).collect();
        let mut methods: Vec<_> = classes.iter().flat_map(Class::methods).collect();
        methods.retain(|method| {
            method.runtime_method().code().is_some() && pattern.matches_method(method.runtime_method())
        });
        vm.with_scope(|cx, _| {
            let compiler = &Engine::of(cx.runtime()).compiler;
            methods
                .iter()
                .try_for_each(|method| compiler.compile_now(cx, method.runtime_method(), Tier::Full))
        })?;
        Ok(methods.len())
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("App").field(&self.vm.loader()).finish()
    }
}
