//! What the project's own libraries may reach of the API's insides.

use std::sync::Arc;

use dalvik_core::stack::JavaFrame;
use dalvik_core::{Scope, Throws};
use dalvik_dex::input::Input;
use dalvik_dex::model;
use dalvik_engine::inside::{InsideClass, InsideConfig, InsideField, InsideMethod, InsideVm};
use dalvik_engine::machine::MachineOptions;
use dalvik_known as known;

use super::{Class, Config, Error, Field, Method, Result, Vm};

impl InsideConfig for Config {
    fn options(&self) -> &MachineOptions {
        &self.options
    }

    fn with_first(mut self, inputs: Vec<Arc<Input>>) -> Self {
        self.opened.splice(0..0, inputs);
        self
    }
}

impl InsideVm for Vm {
    type Error = Error;
    type Class = Class;
    type Method = Method;

    fn unowned(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), is_owner: false }
    }

    fn runtime_loader(&self) -> &dalvik_core::Loader {
        &self.shared.application
    }

    fn with_scope<T>(
        &self,
        body: impl FnOnce(&mut Scope<'_>, &dalvik_core::Loader) -> Throws<T> + Send,
    ) -> Result<T> {
        self.shared.enter(|cx| Ok(body(cx, &self.shared.application)?))
    }

    fn posing_as<T>(&self, method: &Method, pc: u32, body: impl FnOnce() -> Result<T>) -> Result<T> {
        self.shared.check_owns(&method.0.shared)?;
        if !self.shared.enter_even_if_halted(|cx| cx.pose_as(JavaFrame { method: &method.0.method, pc }))? {
            return Err(Error::Mismatch("too many callers are posed as, one inside another".to_owned()));
        }
        let outcome = body();
        self.shared.enter_even_if_halted(|cx| cx.end_pose()).and(outcome)
    }

    fn find_class(&self, descriptor: &[u8]) -> Result<Option<Class>> {
        self.with_scope(|cx, loader| {
            Ok(cx.try_load_class(loader, descriptor)?.map(|class| self.shared.class(class)))
        })
    }

    fn define_apart(&self, class: model::Class, origin: &str) -> Result<Class> {
        self.with_scope(|cx, _| {
            let no_parent = dalvik_core::Value::NULL;
            let object = cx.construct(known::base_dex_class_loader::NEW, &[no_parent])?;

            let loader = cx.runtime().hold_for_good(cx.loader_of(Some(object))?);
            loader.delegate_natively(cx.runtime().boot_loader());
            Ok(self.shared.class(cx.define_model(loader, class, origin)?))
        })
    }
}

impl InsideClass for Class {
    type Method = Method;
    type Field = Field;

    fn runtime_class(&self) -> &dalvik_core::Class {
        &self.class
    }

    fn find_method(&self, name: &[u8], descriptor: &[u8]) -> Option<Method> {
        self.class.find_method(name, descriptor).map(|method| self.shared.method(method))
    }

    fn find_field(&self, name: &[u8], descriptor: &[u8]) -> Option<Field> {
        self.class.find_field(name, descriptor).map(|field| self.member(field))
    }

    fn declared_method(&self, fits: impl Fn(&dalvik_core::Method) -> bool) -> Option<Method> {
        self.class.methods().iter().find(|method| fits(method)).map(|method| self.shared.method(method))
    }
}

impl InsideMethod for Method {
    fn runtime_method(&self) -> &dalvik_core::Method {
        &self.0.method
    }
}

impl InsideField for Field {
    fn runtime_field(&self) -> &dalvik_core::Field {
        &self.field
    }
}
