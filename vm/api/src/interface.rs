//! The host's closures as implementations of Java interfaces.
//!
//! Each interface gets one generated class. Its methods are native, and its one field says whose closure to call.

use std::sync::Arc;

use dalvik_core::Held;
use dalvik_dex::AccessFlags;
use dalvik_dex::model::{self, Proto, Text};
use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxHashMap, FxHashSet};

use super::host_function::call_dynamic;
use super::loader::new_loader;
use super::{Class, Error, Method, Object, Result, Value};

/// In no package of the library's, since the sandbox lets no other loader define a class there.
const CLASS: &str = "Ldalvik/host/HostObject;";

type Function = dyn Fn(&Method, &[Value]) -> Result<Value> + Send + Sync;

#[derive(Default)]
pub(super) struct Implementations {
    /// Each interface's class, which is held for good.
    classes: Mutex<FxHashMap<Held<dalvik_core::Class>, Held<dalvik_core::Class>>>,
    /// Each with the class that it is for, since reflection can change an object's index.
    functions: RwLock<Vec<(Held<dalvik_core::Class>, Arc<Function>)>>,
}

impl Implementations {
    pub(super) fn clear(&self) {
        drop(std::mem::take(&mut *self.functions.write()));
    }
}

impl Class {
    /// An object that implements this public interface. Its abstract methods call `function` with the
    /// interface's method and the arguments, without the receiver; see [`Method::replace`] for its errors.
    /// The function is kept until the VM is dropped.
    ///
    /// ```
    /// # use dalvik_api::{Config, Value, Vm};
    /// let vm = Vm::new(Config::new())?;
    /// let square = vm.class("java.util.function.IntUnaryOperator")?.implement(|_, arguments| match arguments {
    ///     [Value::Int(x)] => Ok(Value::Int(x * x)),
    ///     _ => unreachable!(),
    /// })?;
    /// let twice = square.call("andThen", &[square.clone().into()])?.into_object().unwrap();
    /// assert_eq!(twice.call("applyAsInt", &[3.into()])?, Value::Int(81));
    /// # Ok::<(), dalvik_api::Error>(())
    /// ```
    pub fn implement(
        &self,
        function: impl Fn(&Method, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Result<Object> {
        if !self.class.flags.contains(AccessFlags::INTERFACE | AccessFlags::PUBLIC) {
            return Err(Error::Mismatch(format!("{} is not a public interface", self.name())));
        }
        let all = &self.shared.implementations;
        let known = all.classes.lock().get(&self.class).cloned();
        let class = known.map_or_else(|| self.generate_implementation(), Ok)?;
        self.shared.enter(|cx| {
            let (object, mut functions) = (cx.new_object(&class)?, all.functions.write());
            cx.get(object).set(&class.fields()[0], functions.len() as u64);
            functions.push((class.clone(), Arc::new(function)));
            Ok(self.shared.object(cx, object)?)
        })
    }

    /// The methods that neither `Object` nor a default method implements.
    fn abstract_methods(&self) -> Vec<&dalvik_core::Method> {
        let mut seen = FxHashSet::default();
        let declared = self
            .class
            .all_interfaces()
            .flat_map(dalvik_core::Class::methods)
            .filter(|method| method.is_abstract());
        let is_open = |method: &dalvik_core::Method| {
            let inherited = self.class.find_method(method.name(), method.descriptor());
            inherited.is_none_or(|found| found.is_abstract() || !found.flags.contains(AccessFlags::PUBLIC))
        };
        declared
            .filter(|method| is_open(method) && seen.insert((method.name(), method.descriptor())))
            .collect()
    }

    fn generate_implementation(&self) -> Result<Held<dalvik_core::Class>> {
        let methods = self.abstract_methods();
        let mut model = model::Class::new(
            CLASS.into(),
            AccessFlags::PUBLIC | AccessFlags::FINAL,
            Some("Ljava/lang/Object;".into()),
        );
        model.interfaces.push(Text::from_mutf8(self.class.descriptor()));
        model.fields.push(model::Field::new("function".into(), "J".into(), AccessFlags::PRIVATE));
        model.methods.extend(methods.iter().map(|method| {
            let proto = Proto(Text::from_mutf8(method.descriptor()));
            model::Method::new(
                Text::from_mutf8(method.name()),
                proto,
                AccessFlags::PUBLIC | AccessFlags::NATIVE,
                None,
            )
        }));
        let generated = self.shared.enter(|cx| {
            let loader = new_loader(cx, self.class.loader(), Vec::new())?;
            Ok(self.shared.class(cx.define_model(loader, model, "the host")?))
        })?;
        let class = generated.class;

        for method in methods {
            let native =
                class.declared_method(method.name(), method.descriptor()).expect("it was just generated");
            let (declared, class) = (self.shared.method(method), class.clone());
            self.shared.method(native).install(move |this, cx, mut arguments| {
                let receiver = arguments.object().expect("a receiver is not null");
                let index = cx.get(receiver).get::<u64>(&class.fields()[0]) as usize;
                let function = this.shared.implementations.functions.read().get(index).cloned();
                let (_, function) = function
                    .filter(|(owner, _)| *owner == class)
                    .ok_or_else(|| Error::Mismatch("the host did not make this object".to_owned()))?;
                let arguments = std::iter::once(receiver.into()).chain(arguments);
                call_dynamic(this, cx, arguments, &|arguments| function(&declared, &arguments[1..]))
            })?;
        }
        Ok(self.shared.implementations.classes.lock().entry(self.class.clone()).or_insert(class).clone())
    }
}
