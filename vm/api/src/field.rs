//! A field, and access to it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use dalvik_core::class::Constancy;
use dalvik_core::{Handle, Held, Scope};
use dalvik_dex::{descriptor, mutf8};

use super::host_thread::Attempt;
use super::method::load_type;
use super::vm::Shared;
use super::{Error, Object, Result, Value};

/// A field. The `object` of an access is `None` for a static field, whose class is then initialized.
#[derive(Clone)]
pub struct Field {
    pub(super) shared: Arc<Shared>,
    pub(super) field: Held<dalvik_core::Field>,
}

impl Field {
    /// Its name.
    pub fn name(&self) -> String {
        mutf8::decode_lossy(self.field.name()).into_owned()
    }

    /// Its type, as [`Class::name`](super::Class::name) spells it.
    pub fn type_name(&self) -> String {
        descriptor::java_name(self.field.descriptor())
    }

    /// Whether it is `static`.
    pub fn is_static(&self) -> bool {
        self.field.is_static()
    }

    /// Reads it.
    pub fn get(&self, object: Option<&Object>) -> Result<Value> {
        self.shared.enter(|cx| {
            let (holder, field_type) =
                (self.holder(cx, object)?, load_type(cx, self.field.class(), self.field.descriptor())?);
            let value = cx.field_value(holder, &self.field);
            Ok(Value::from_java(&self.shared, cx, value, field_type)?)
        })
    }

    /// Writes it, even if it is a static final of the program's. Other final fields are refused where compiled
    /// code relies on them: in records, lambdas and the library.
    pub fn set(&self, object: Option<&Object>, value: impl Into<Value>) -> Result<()> {
        let (field, value) = (&*self.field, value.into());
        let may_change = match field.constancy() {
            Constancy::Variable => true,
            _ if field.class().loader().is_boot() => false,
            constancy => field.is_static() || !constancy.is_trusted(),
        };
        if !may_change {
            return Err(Error::Mismatch(format!("{field} is final, and cannot be changed")));
        }
        self.shared.enter(|cx| {
            let (holder, field_type) =
                (self.holder(cx, object)?, load_type(cx, field.class(), field.descriptor())?);
            let value = value.to_java(&self.shared, cx, field_type)?;
            cx.expose_field(field);
            cx.set_field_value(holder, field, value);
            fence(Ordering::SeqCst);
            Ok(())
        })
    }

    fn holder<'s>(&self, cx: &mut Scope<'s>, object: Option<&Object>) -> Attempt<Handle<'s>> {
        let field = &*self.field;
        match (object, field.is_static()) {
            (None, true) => Ok(cx.initialize(field.class()).and_then(|()| cx.mirror(field.class()))?),
            (Some(object), false) => object.to_handle_of(&self.shared, cx, Some(field.class())),
            (Some(_), true) => Err(Error::Mismatch(format!("{field} is static, and takes no object")).into()),
            (None, false) => {
                Err(Error::Mismatch(format!("{field} is not static, and needs an object")).into())
            }
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&*self.field, f)
    }
}
