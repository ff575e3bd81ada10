//! An app, and each thing that Python can ask of it.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use dalvik_run::analysis::{self, Argument, Files, Mapping, ScanOptions};
use dalvik_run::{Config, Error, Field, Object, Result, Value};
use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PySlice};

use crate::convert::{self, Copied, Handle};
use crate::errors;
use crate::scan::{self, Found, Scan};
use crate::stubs::{self, Buffers, Raised};
use crate::worker::Worker;

const WAYS_OUT: &str = " (grant=[folder] allows the files in a folder, and sandbox=False allows everything)";

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    path: PathBuf,
    class_path: Vec<PathBuf>,
    mapping: Option<PathBuf>,
    sandbox: bool,
    android: Option<bool>,
    device: String,
    storage: Option<PathBuf>,
    grant: Vec<PathBuf>,
    max_heap: Option<usize>,
}

impl Settings {
    fn open(self) -> Result<analysis::App> {
        let files = Files::with_class_path(Some(&self.path), &self.class_path)?;
        if let Some(skipped) = files.skipped().iter().find(|skipped| skipped.is_missing) {
            return Err(Error::Input(skipped.cause.clone()));
        }
        let mut config = if self.sandbox { Config::new().sandbox() } else { Config::new() };
        config = config.denial_advice(WAYS_OUT).device(&self.device)?;
        config = self.android.into_iter().fold(config, Config::android);
        config = self.storage.into_iter().fold(config, Config::app_storage);
        config = self.grant.into_iter().fold(config, Config::grant_folder);
        config = self.max_heap.into_iter().fold(config, Config::max_heap);
        let app = analysis::App::new(
            files,
            config,
            self.mapping.map(Mapping::read).transpose()?.unwrap_or_default(),
        )?;
        app.forbid_exit().map(|()| app)
    }
}

#[pyclass(frozen, module = "dalvik_run._native")]
pub struct App {
    /// `None` once it is closed.
    app: Mutex<Option<Arc<analysis::App>>>,
    worker: Worker,
    /// `threading.get_ident`, and what that gives on the main thread.
    main_thread: (Py<PyAny>, u64),
    raised: Arc<Raised>,
}

fn stack_size() -> usize {
    Config::new().host_stack_size()
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let limit = seconds.map(Duration::try_from_secs_f64).transpose();
    limit.map_err(|cause| PyValueError::new_err(format!("timeout: {cause}")))
}

fn scan_options(closed_world: bool, timeout: Option<f64>) -> PyResult<ScanOptions> {
    Ok(ScanOptions { limit: duration(timeout)?, is_closed_world: closed_world })
}

fn object_of(handle: Option<&Bound<'_, Handle>>) -> Option<Object> {
    handle.map(|handle| handle.get().0.clone())
}

fn field(app: &analysis::App, object: Option<&Object>, member: &str) -> Result<(Field, Option<Object>)> {
    let field = object.map_or_else(|| app.field(member), |object| app.field_of(object, member))?;
    let holder = object.filter(|_| !field.is_static()).cloned();
    Ok((field, holder))
}

impl App {
    fn open_app(&self) -> PyResult<Arc<analysis::App>> {
        self.app.lock().clone().ok_or_else(errors::closed)
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&analysis::App) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (app, (current_thread, main_thread)) = (self.open_app()?, &self.main_thread);
        let result = if current_thread.call0(py)?.extract::<u64>(py)? == *main_thread {
            let shared = Arc::clone(&app);
            self.worker.run(py, Some(&app.vm().interrupter()), move || job(&shared))?
        } else {
            py.detach(|| job(&app))
        };
        let result = result
            .map_err(|error| self.raised.behind(&error).unwrap_or_else(|| errors::raise(py, &app, error)));
        // If it has been closed meanwhile, this waits for threads that may need the GIL.
        py.detach(|| drop(app));
        result
    }
}

#[pymethods]
impl App {
    #[new]
    fn new(py: Python<'_>, settings: Settings) -> PyResult<Self> {
        let (worker, threading) = (Worker::start(stack_size())?, py.import("threading")?);
        let app = worker.run(py, None, || settings.open())?.map_err(errors::plain)?;
        let main_thread = threading.call_method0("main_thread")?.getattr("ident")?.extract()?;
        let main_thread = (threading.getattr("get_ident")?.unbind(), main_thread);
        Ok(Self { app: Mutex::new(Some(app.into())), worker, main_thread, raised: Arc::default() })
    }

    fn close(&self, py: Python<'_>) {
        let app = self.app.lock().take();
        py.detach(|| app.into_iter().for_each(|app| app.vm().halt(0)));
    }

    fn on_remark(&self, listener: Py<PyAny>) -> PyResult<()> {
        self.open_app()?.on_remark(move |remark| {
            Python::try_attach(|py| {
                listener.call1(py, (remark,)).map_err(|error| error.write_unraisable(py, None)).ok()
            });
        });
        Ok(())
    }

    fn class_name(&self, py: Python<'_>, spelling: String) -> PyResult<String> {
        self.run(py, move |app| Ok(app.mapping().original_class(&app.class(&spelling)?.name()).to_owned()))
    }

    /// Raises if there is no such method.
    fn find_method(
        &self,
        py: Python<'_>,
        receiver: Option<&Bound<'_, Handle>>,
        member: String,
    ) -> PyResult<()> {
        let receiver = object_of(receiver);
        self.run(py, move |app| {
            receiver.map_or_else(|| app.target(&member), |it| app.target_of(&it, &member)).map(drop)
        })
    }

    /// What Java leaves in a `bytearray` is copied back.
    fn call(
        &self,
        py: Python<'_>,
        receiver: Option<&Bound<'_, Handle>>,
        member: String,
        given: Vec<Bound<'_, PyAny>>,
        caller: Option<String>,
        timeout: Option<f64>,
    ) -> PyResult<Py<PyAny>> {
        let (receiver, limit) = (object_of(receiver), duration(timeout)?);
        let mut arguments = given.iter().map(convert::argument).collect::<PyResult<Vec<_>>>()?;
        let lent: Vec<_> =
            (0..given.len()).filter(|&position| given[position].is_instance_of::<PyByteArray>()).collect();
        let (result, buffers): (Copied, Buffers) = self.run(py, move |app| {
            let mut arrays = Vec::new();
            for position in lent {
                let array = arguments[position].read(app.vm(), "byte[]")?;
                arrays.extend(array.clone().into_object().map(|array| (position, array)));
                arguments[position] = Argument::Value(array);
            }
            let target =
                receiver.as_ref().map_or_else(|| app.target(&member), |it| app.target_of(it, &member))?;
            let caller = caller.map(|caller| app.caller(&caller)).transpose()?;
            let call = || target.call_on(receiver.as_ref(), &arguments, caller.as_ref());
            let result = limit.map_or_else(call, |limit| app.vm().timeout(limit, call))?;
            let buffers = arrays.into_iter().map(|(position, array)| Ok((position, array.to_vec()?)));
            Ok((Copied::of(app.vm(), &result)?, buffers.collect::<Result<_>>()?))
        })?;
        for (position, bytes) in buffers {
            given[position].set_item(PySlice::full(py), PyByteArray::new(py, &bytes))?;
        }
        result.into_python(py)
    }

    fn get(&self, py: Python<'_>, object: Option<&Bound<'_, Handle>>, member: String) -> PyResult<Py<PyAny>> {
        let object = object_of(object);
        let get = move |app: &analysis::App| {
            let (field, holder) = field(app, object.as_ref(), &member)?;
            Copied::of(app.vm(), &field.get(holder.as_ref())?)
        };
        self.run(py, get)?.into_python(py)
    }

    fn set(
        &self,
        object: Option<&Bound<'_, Handle>>,
        member: String,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let (object, argument) = (object_of(object), convert::argument(value)?);
        self.run(value.py(), move |app| {
            let (field, holder) = field(app, object.as_ref(), &member)?;
            field.set(holder.as_ref(), argument.read(app.vm(), &field.type_name())?)
        })
    }

    fn context(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.run(py, |app| Copied::of(app.vm(), &Value::from(app.context()?)))?.into_python(py)
    }

    fn stub(&self, py: Python<'_>, callables: Vec<(String, Py<PyAny>)>) -> PyResult<()> {
        let with_function =
            |(method, callable)| (method, stubs::function(callable, Arc::clone(&self.raised)));
        let functions = callables.into_iter().map(with_function).collect();
        self.run(py, move |app| app.stub_with(functions))
    }

    fn take_missing(&self) -> PyResult<Vec<String>> {
        Ok(self.open_app()?.take_missing().iter().map(ToString::to_string).collect())
    }

    fn scan(&self, method: Option<String>, closed_world: bool, timeout: Option<f64>) -> PyResult<Scan> {
        Scan::start(self.open_app()?, stack_size(), method, scan_options(closed_world, timeout)?)
    }

    fn rewrite(
        &self,
        py: Python<'_>,
        output: PathBuf,
        method: Option<String>,
        closed_world: bool,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Found>> {
        let options = scan_options(closed_world, timeout)?;
        let sites = self.run(py, move |app| {
            let mut sites = Vec::new();
            let keep = |site| {
                sites.push(site);
                ControlFlow::Continue(())
            };
            app.rewrite(method.as_deref(), options, keep)?.save(&output)?;
            Ok(sites)
        })?;
        sites.iter().map(|site| scan::found(py, site)).collect()
    }
}
