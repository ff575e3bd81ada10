//! Python's functions in the place of Java's methods.

use std::sync::Arc;

use dalvik_run::analysis::{Argument, Datum, StubFunction};
use dalvik_run::{Error, Exception, Result, Value};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use crate::convert::{self, Copied};
use crate::errors;

/// The last exception that a stub has raised, and the message of what Java has thrown in its place.
#[derive(Default)]
pub struct Raised(Mutex<Option<(String, PyErr)>>);

impl Raised {
    /// Python's own exception, if that is what has come out of Java.
    pub fn behind(&self, error: &Error) -> Option<PyErr> {
        let mut chain = std::iter::successors(error.exception(), |exception| exception.cause());
        let last =
            self.0.lock().take_if(|(message, _)| chain.any(|exception| exception.message() == Some(message)));
        last.map(|(_, error)| error)
    }

    fn throw(&self, py: Python<'_>, error: PyErr) -> Exception {
        errors::to_throw(py, &error).unwrap_or_else(|| {
            let message = format!("a stub has raised {error}");
            let thrown = Exception::new("java.lang.Error", &message);
            // Dropping the one before may run Python, so that is not done under the lock.
            let _before = self.0.lock().replace((message, error));
            thrown
        })
    }
}

pub fn function(callable: Py<PyAny>, raised: Arc<Raised>) -> Box<StubFunction> {
    Box::new(move |vm, arguments| {
        let copies = arguments.iter().map(|value| Copied::of(vm, value)).collect::<Result<Vec<_>>>()?;
        let called =
            Python::try_attach(|py| call(py, &callable, copies).map_err(|error| raised.throw(py, error)));
        let (result, buffers) = called.ok_or_else(|| Error::System("Python has ended".to_owned()))??;
        buffers.into_iter().try_for_each(|(position, bytes)| write_back(&arguments[position], &bytes))?;
        Ok(result)
    })
}

/// By their places among the arguments.
pub type Buffers = Vec<(usize, Vec<u8>)>;

/// Each `byte[]` is lent as a `bytearray`.
fn call(py: Python<'_>, callable: &Py<PyAny>, copies: Vec<Copied>) -> PyResult<(Argument, Buffers)> {
    let lend = |copy| match copy {
        Copied::Datum(Datum::Bytes(bytes)) => Ok(PyByteArray::new(py, &bytes).into_any().unbind()),
        other => other.into_python(py),
    };
    let arguments = PyTuple::new(py, copies.into_iter().map(lend).collect::<PyResult<Vec<_>>>()?)?;
    let result = convert::argument(callable.call1(py, &arguments)?.bind(py))?;
    let lent = arguments
        .iter()
        .enumerate()
        .filter_map(|(position, it)| Some((position, it.cast::<PyByteArray>().ok()?.to_vec())));
    Ok((result, lent.collect()))
}

fn write_back(array: &Value, bytes: &[u8]) -> Result<()> {
    match array {
        Value::Object(array) if array.length()? == bytes.len() => array.write(0, bytes),
        _ => Err(Error::Mismatch("a stub has changed the length of an array".to_owned())),
    }
}
