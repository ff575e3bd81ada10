//! Values, on their way between Python and Java. Java's are copied with no GIL, and made into Python's afterwards.

use dalvik_run::analysis::{Argument, DEEPEST_ARGUMENT, Datum, Text};
use dalvik_run::{Object, Result, Value, Vm};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple,
};

/// Keeps lone surrogates, which both languages' strings can hold.
const UTF_16: (&str, &str) = ("utf-16-le", "surrogatepass");

/// A deeper array stays an object, since one can hold itself.
const DEEPEST_COPY: usize = 8;

const COPIED: [&str; 9] = [
    "java.lang.String",
    "java.lang.Boolean",
    "java.lang.Byte",
    "java.lang.Character",
    "java.lang.Short",
    "java.lang.Integer",
    "java.lang.Long",
    "java.lang.Double",
    "byte[]",
];

/// A Java object that Python holds.
#[pyclass(frozen, module = "dalvik_run._native")]
pub struct Handle(pub Object);

#[pymethods]
impl Handle {
    #[getter]
    fn class_name(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.class().name())
    }
}

pub enum Copied {
    Datum(Datum),
    Real(f64),
    List(Vec<Copied>),
    Object(Object),
}

impl Copied {
    pub fn of(vm: &Vm, value: &Value) -> Result<Self> {
        Self::nested(vm, value, 0)
    }

    fn nested(vm: &Vm, value: &Value, depth: usize) -> Result<Self> {
        Ok(match *value {
            Value::Float(real) => Self::Real(real.into()),
            Value::Double(real) => Self::Real(real),
            Value::Object(ref object) => match &*object.class().name() {
                "char[]" => Self::Datum(Datum::Text(Text(object.to_vec()?))),
                "java.lang.Float" => Self::nested(vm, &object.call("floatValue", &[])?, depth)?,
                name if COPIED.contains(&name) => Self::Datum(Datum::of(vm, value)?),
                name if name.ends_with("[]") && depth < DEEPEST_COPY => {
                    let element = |index| Self::nested(vm, &object.get(index)?, depth + 1);
                    Self::List((0..object.length()?).map(element).collect::<Result<_>>()?)
                }
                _ => Self::Object(object.clone()),
            },
            _ => Self::Datum(Datum::of(vm, value)?),
        })
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match self {
            Self::Datum(datum) => from_datum(py, &datum),
            Self::Real(real) => real.into_py_any(py),
            Self::List(all) => all
                .into_iter()
                .map(|each| each.into_python(py))
                .collect::<PyResult<Vec<_>>>()?
                .into_py_any(py),
            Self::Object(object) => Handle(object).into_py_any(py),
        }
    }
}

pub fn from_datum(py: Python<'_>, datum: &Datum) -> PyResult<Py<PyAny>> {
    match datum {
        Datum::Boolean(value) => value.into_py_any(py),
        Datum::Integer(value) => value.into_py_any(py),
        Datum::Real(text) => text.parse::<f64>()?.into_py_any(py),
        Datum::Text(Text(units)) => {
            let bytes: Vec<_> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
            Ok(PyBytes::new(py, &bytes).call_method1("decode", UTF_16)?.unbind())
        }
        Datum::Bytes(bytes) => PyBytes::new(py, bytes).into_py_any(py),
        Datum::Array(all) => {
            all.iter().map(|each| from_datum(py, each)).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        _ => Ok(py.None()),
    }
}

pub fn argument(value: &Bound<'_, PyAny>) -> PyResult<Argument> {
    nested_argument(value, 0)
}

fn nested_argument(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Argument> {
    if depth > DEEPEST_ARGUMENT {
        return Err(PyValueError::new_err("an argument holds itself, or is nested too deeply"));
    }
    let inner = |value: &Bound<'_, PyAny>| nested_argument(value, depth + 1);
    let is_list = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>();
    Ok(if value.is_none() {
        Argument::Null
    } else if value.is_instance_of::<PyBool>() {
        Argument::Boolean(value.extract()?)
    } else if value.is_instance_of::<PyInt>() {
        Argument::Number(value.call_method1("__format__", ("d",))?.extract()?)
    } else if value.is_instance_of::<PyFloat>() {
        Argument::Number(format!("{:?}", value.extract::<f64>()?))
    } else if value.is_instance_of::<PyString>() {
        let bytes: Vec<u8> = value.call_method1("encode", UTF_16)?.extract()?;
        Argument::Text(Text(bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect()))
    } else if value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() {
        Argument::Bytes(value.extract()?)
    } else if is_list {
        Argument::List(value.try_iter()?.map(|each| inner(&each?)).collect::<PyResult<_>>()?)
    } else if let Ok(members) = value.cast::<PyDict>() {
        Argument::Map(
            members.iter().map(|(key, value)| Ok((inner(&key)?, inner(&value)?))).collect::<PyResult<_>>()?,
        )
    } else if let Some(handle) = value.getattr_opt("_handle")? {
        Argument::Value(handle.cast::<Handle>()?.get().0.clone().into())
    } else {
        return Err(PyTypeError::new_err(format!(
            "a {} has no counterpart in Java",
            value.get_type().name()?
        )));
    })
}
