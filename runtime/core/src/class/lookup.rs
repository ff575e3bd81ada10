//! Finds members by name, and selects the method that a call reaches.

use std::sync::atomic::Ordering;

use dalvik_abi::MethodWord;
use dalvik_dex::AccessFlags;

use super::method::hash_name;
use super::{Class, Field, Method};
use crate::link::LinkError;

impl Class {
    pub fn declared_method(&self, name: &[u8], descriptor: &[u8]) -> Option<&Method> {
        let hash = hash_name(name);
        let mut named =
            self.methods().iter().filter(|method| method.name_hash == hash && method.name() == name);
        named.find(|method| method.descriptor() == descriptor)
    }

    /// A method that it declares or inherits, from a class if any has one and otherwise from an interface.
    pub fn find_method(&self, name: &[u8], descriptor: &[u8]) -> Option<&Method> {
        self.self_and_superclasses().find_map(|class| class.declared_method(name, descriptor)).or_else(|| {
            self.most_specific_methods(name, descriptor).into_iter().min_by_key(|method| method.is_abstract())
        })
    }

    /// The methods of its interfaces that no other of its interfaces overrides.
    fn most_specific_methods(&self, name: &[u8], descriptor: &[u8]) -> Vec<&Method> {
        let declared =
            self.all_interfaces().filter_map(|interface| interface.declared_method(name, descriptor));
        let all: Vec<_> = declared.filter(|method| method.is_virtual()).collect();
        let is_overridden = |method: &Method| {
            all.iter().any(|&other| other != method && other.class().is_subtype_of(method.class()))
        };
        all.iter().copied().filter(|method| !is_overridden(method)).collect()
    }

    /// A field that it declares or inherits, in the order of search that Java specifies.
    pub fn find_field(&self, name: &[u8], descriptor: &[u8]) -> Option<&Field> {
        let declared = |class| {
            Self::fields(class).iter().find(|field| field.name() == name && field.descriptor() == descriptor)
        };
        self.self_and_superclasses().find_map(|class| {
            declared(class).or_else(|| {
                let is_new = |interface: &&Class| {
                    !class.superclass().is_some_and(|above| above.is_subtype_of(interface))
                };
                class.all_interfaces().filter(is_new).find_map(declared)
            })
        })
    }

    /// What a virtual or interface call of `method` reaches on an instance of this class. It may be abstract.
    pub fn select<'a>(&'a self, method: &'a Method) -> Result<&'a Method, LinkError> {
        if !method.is_virtual() {
            return Ok(method);
        }
        if !self.is_subtype_of(method.class()) {
            let interface = method.class();
            let message = format!("Class {self} does not implement the requested interface {interface}");
            return Err(LinkError::incompatible(message).on_android(format!(
                "Class '{self}' does not implement interface '{interface}' in call to '{method}'"
            )));
        }
        if !method.class().is_interface() {
            return Ok(&self.members().vtable[method.slot as usize]);
        }
        // SAFETY: the entry is this class's own.
        let entry =
            unsafe { self.base.interface_entry(self.word, method) }.expect("it implements the interface");
        match entry.load(Ordering::Acquire) {
            0 => {
                let found = self.implementation_of(method)?;
                found.class().loader().agree_with(method.class().loader(), || method.descriptor())?;
                entry.store(found.word.0, Ordering::Release);
                Ok(found)
            }
            // SAFETY: it is a method of this class or of a supertype.
            word => Ok(unsafe { self.base.method(MethodWord(word)) }),
        }
    }

    fn implementation_of<'a>(&'a self, method: &'a Method) -> Result<&'a Method, LinkError> {
        let (name, descriptor) = (method.name(), method.descriptor());
        let mut in_classes =
            self.self_and_superclasses().filter_map(|class| class.declared_method(name, descriptor));
        match in_classes.find(|found| found.is_virtual()) {
            Some(found) if found.flags.contains(AccessFlags::PUBLIC) => return Ok(found),
            Some(found) => {
                return Err(LinkError::access(format!("'{found}' implements '{method}' but is not public")));
            }
            None => {}
        }
        let candidates = self.most_specific_methods(name, descriptor);
        let defaults = || candidates.iter().filter(|method| !method.is_abstract());
        // The library has default methods that a program built for Java 17 knew nothing of, so they give way.
        let is_own = |method: &Method| !method.class().loader().is_boot();
        let has_own = defaults().any(|method| is_own(method));
        let mut defaults = defaults().filter(|method| is_own(method) || !has_own);
        match (defaults.next(), defaults.next()) {
            (Some(first), Some(second)) => {
                Err(LinkError::incompatible(format!("Conflicting default methods: '{first}', '{second}'")))
            }
            (only, _) => Ok(only.or(candidates.first()).unwrap_or(&method)),
        }
    }
}
