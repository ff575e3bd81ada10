//! The VM's errors as Python's exceptions.

use dalvik_run::analysis::App;
use dalvik_run::{Error, Exception};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyTimeoutError};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::convert::Handle;

import_exception!(dalvik_run.errors, ArgumentError);
import_exception!(dalvik_run.errors, ClosedError);
import_exception!(dalvik_run.errors, InputError);
import_exception!(dalvik_run.errors, JavaException);
import_exception!(dalvik_run.errors, NotFoundError);

pub fn closed() -> PyErr {
    ClosedError::new_err("the app has been closed")
}

/// For an error with no app to give it original names and a hint.
pub fn plain(error: Error) -> PyErr {
    let message = error.with_causes();
    match error {
        Error::Exit(_) => ClosedError::new_err(message),
        Error::Timeout => PyTimeoutError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::NotFound(_) => NotFoundError::new_err(message),
        Error::Ambiguous(_) | Error::Mismatch(_) => ArgumentError::new_err(message),
        Error::System(_) => PyOSError::new_err(message),
        _ => InputError::new_err(message),
    }
}

pub fn raise(py: Python<'_>, app: &App, error: Error) -> PyErr {
    let Some(exception) = error.exception() else { return plain(error) };
    let hint = py.detach(|| app.hint(exception));
    thrown(py, app, exception, hint)
}

fn thrown(py: Python<'_>, app: &App, exception: &Exception, hint: Option<String>) -> PyErr {
    let frames: Vec<_> = exception.stack_trace().iter().collect();
    let lines: String = frames.iter().map(|frame| format!("\n\tat {frame}")).collect();
    let trace = app.mapping().retrace(&format!("{exception}{lines}"), &frames);
    let error = JavaException::new_err((
        app.mapping().original_class(exception.class_name()).to_owned(),
        exception.message().map(str::to_owned),
        trace,
        hint,
        exception.object().cloned().map(Handle),
    ));
    error.set_cause(py, exception.cause().map(|cause| thrown(py, app, cause, None)));
    error
}

/// What Java is to throw for a `JavaException` that a stub has raised.
pub fn to_throw(py: Python<'_>, error: &PyErr) -> Option<Exception> {
    let raised = Some(error.value(py)).filter(|_| error.is_instance_of::<JavaException>(py))?;
    if let Ok(handle) = raised.getattr("_handle").ok()?.cast::<Handle>() {
        let object = &handle.get().0;
        return py.detach(|| object.to_exception()).ok();
    }
    let text = |name| raised.getattr(name).ok()?.extract::<String>().ok();
    Some(Exception::new(&text("class_name")?, &text("message").unwrap_or_default()))
}
