//! A scan as an iterator. It has a thread of its own, which runs only while Python waits for the next site.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use dalvik_run::Result;
use dalvik_run::analysis::{App, ScanOptions, Site};
use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::from_datum;
use crate::{errors, worker};

/// One asks for the next site, and the other brings it.
type Channels = (Sender<()>, Receiver<Result<Site>>);

#[pyclass(frozen, module = "dalvik_run._native")]
pub struct Scan {
    interrupter: dalvik_run::Interrupter,
    /// `None` once it has ended.
    channels: Mutex<Option<Channels>>,
}

/// A site's JSON, and its arguments and result with their types.
pub type Found = (String, Option<Vec<Py<PyAny>>>, Option<Py<PyAny>>);

impl Scan {
    pub fn start(
        app: Arc<App>,
        stack_size: usize,
        method: Option<String>,
        options: ScanOptions,
    ) -> PyResult<Self> {
        let ((ask, asked), (give, given), interrupter) =
            (mpsc::channel(), mpsc::channel(), app.vm().interrupter());
        std::thread::Builder::new().name("scan".to_owned()).stack_size(stack_size).spawn(move || {
            let go_on = || asked.recv().map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let take = |site| give.send(Ok(site)).map_or(ControlFlow::Break(()), |()| go_on());
            let scan = || match &method {
                Some(method) => app.scan(method, options, take),
                None => app.find_decoders(options, take),
            };
            if go_on().is_continue()
                && let Err(error) = scan()
            {
                let _ = give.send(Err(error));
            }
        })?;
        Ok(Self { interrupter, channels: Mutex::new(Some((ask, given))) })
    }
}

pub fn found(py: Python<'_>, site: &Site) -> PyResult<Found> {
    let arguments = site.arguments.as_ref().map(|all| all.iter().map(|each| from_datum(py, each)).collect());
    let result = site.outcome.result().map(|result| from_datum(py, result));
    Ok((site.to_string(), arguments.transpose()?, result.transpose()?))
}

#[pymethods]
impl Scan {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Found>> {
        let mut channels =
            self.channels.try_lock().ok_or_else(|| PyValueError::new_err("the scan is already running"))?;
        let Some((ask, mut given)) = channels.take() else { return Ok(None) };
        let _ = ask.send(());
        let Some(site) = worker::wait(py, Some(&self.interrupter), &mut given)? else { return Ok(None) };
        let site = site.map_err(errors::plain)?;
        *channels = Some((ask, given));
        found(py, &site).map(Some)
    }
}
