//! A class, and the search for its members by name.

use std::fmt;
use std::sync::Arc;

use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::{AccessFlags, descriptor, mutf8};

use super::vm::Shared;
use super::{Error, Field, Method, Object, Result, Value};
use dalvik_core::Held;
use dalvik_engine::names;

/// A class, interface, array type or primitive type. Its private members are within a host's reach too.
#[derive(Clone)]
pub struct Class {
    pub(super) shared: Arc<Shared>,
    pub(super) class: Held<dalvik_core::Class>,
}

impl Shared {
    pub(super) fn class(self: &Arc<Self>, class: &dalvik_core::Class) -> Class {
        Class { shared: Arc::clone(self), class: self.runtime.hold(class) }
    }
}

impl Class {
    pub(super) fn member(&self, field: &dalvik_core::Field) -> Field {
        Field { shared: Arc::clone(&self.shared), field: self.shared.runtime.hold(field) }
    }

    /// Itself, its superclasses and its interfaces, each once.
    fn holders(&self) -> impl Iterator<Item = &dalvik_core::Class> + Clone {
        let interfaces = self.class.all_interfaces().filter(|&interface| interface != &*self.class);
        self.class.self_and_superclasses().chain(interfaces)
    }

    /// The name as Java source spells it, but with `$` before a nested class: `java.util.Map$Entry`, `int[]`.
    pub fn name(&self) -> String {
        descriptor::java_name(self.class.descriptor())
    }

    /// `None` for `Object` and the primitive types.
    pub fn superclass(&self) -> Option<Self> {
        self.class.superclass().map(|class| self.shared.class(class))
    }

    /// For an array type, the type of its elements.
    pub fn component(&self) -> Option<Self> {
        self.class.component().map(|class| self.shared.class(class))
    }

    /// Whether it is `other`, extends it or implements it.
    pub fn is_subtype_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) && self.class.is_subtype_of(&other.class)
    }

    /// Its `java.lang.Class` object.
    pub fn object(&self) -> Result<Object> {
        self.shared
            .enter(|cx| Ok(cx.mirror(&self.class).and_then(|mirror| self.shared.object(cx, mirror))?))
    }

    /// The methods and constructors that it declares.
    pub fn methods(&self) -> Vec<Method> {
        self.class.methods().iter().map(|method| self.shared.method(method)).collect()
    }

    /// The fields that it declares.
    pub fn fields(&self) -> Vec<Field> {
        self.class.fields().iter().map(|field| self.member(field)).collect()
    }

    /// A method that it declares or inherits, or with the name `<init>` a constructor.
    ///
    /// A bare name will do unless it is overloaded. Otherwise add the parameter types, as in
    /// `scale(int,java.lang.String)`, or the whole descriptor, as in `scale(ILjava/lang/String;)V`.
    pub fn method(&self, spelling: &str) -> Result<Method> {
        let mut found = self.overloads(spelling)?;
        if found.len() > 1 {
            return Err(ambiguous(spelling, &found));
        }
        Ok(found.remove(0))
    }

    /// Every method that fits a spelling of [`Self::method`]; at least one.
    pub fn overloads(&self, spelling: &str) -> Result<Vec<Method>> {
        let (name, signature) =
            spelling.find('(').map_or((spelling, ""), |bracket| spelling.split_at(bracket));
        let members = self.holders().flat_map(dalvik_core::Class::methods);
        let members = members.filter(|method| {
            method.class() == &*self.class
                || !method.name().starts_with(b"<") && (method.is_virtual() || !method.class().is_interface())
        });
        let named: Vec<_> = members.clone().filter(|method| *method.name() == *mutf8::encode(name)).collect();

        let fitting: Vec<_> = named.iter().copied().filter(|method| fits(method, signature)).collect();
        let standing = fitting
            .iter()
            .copied()
            .filter(|method| !fitting.iter().any(|other| overrides(&self.class, other, method)));
        let (bridges, plain): (Vec<_>, Vec<_>) = standing.partition(|method| is_bridge(method));
        // A bridge counts only if nothing else fits, or if it just opens what a superclass has to another package.
        let (opening, bridges): (Vec<_>, Vec<_>) = bridges.into_iter().partition(|bridge| only_opens(bridge));
        let mut found: Vec<&dalvik_core::Method> = Vec::new();
        for method in plain.into_iter().chain(opening) {
            // Of those that unrelated supertypes declare, any leads to the same override.
            if !found.iter().any(|other| other.class() != method.class() && same_parameters(other, method)) {
                found.push(method);
            }
        }
        if found.is_empty() {
            found.extend(bridges.first());
        }
        if !found.is_empty() {
            return Ok(found.into_iter().map(|method| self.shared.method(method)).collect());
        }
        let hint = match named.is_empty() {
            true => {
                names::suggestion(name, members.map(|method| mutf8::decode_lossy(method.name()).into_owned()))
            }
            false => named.iter().fold("; it has".to_owned(), |list, method| format!("{list}\n  {method}")),
        };
        Err(Error::NotFound(format!("{} has no method {spelling}{hint}", self.name())))
    }

    /// A field that it declares or inherits. Where DEX has several of one name, add the type: `a:int`.
    pub fn field(&self, spelling: &str) -> Result<Field> {
        let (name, wanted) =
            spelling.split_once(':').map_or((spelling, None), |(name, wanted)| (name, Some(wanted)));
        let members = self.holders().flat_map(dalvik_core::Class::fields);
        let has_type = |field: &dalvik_core::Field, wanted: &str| {
            field.descriptor() == wanted.as_bytes() || field.descriptor() == names::descriptor_for(wanted)
        };
        let mut found = members.clone().filter(|field| {
            *field.name() == *mutf8::encode(name) && wanted.is_none_or(|wanted| has_type(field, wanted))
        });
        match (found.next(), found.next()) {
            (Some(first), Some(second)) if first.class() == second.class() => Err(Error::Ambiguous(format!(
                "{first} names several fields; add the type, as in {name}:{}",
                descriptor::java_name(first.descriptor())
            ))),
            (Some(field), _) => Ok(self.member(field)),
            (None, _) => {
                let hint = names::suggestion(
                    name,
                    members.map(|field| mutf8::decode_lossy(field.name()).into_owned()),
                );
                Err(Error::NotFound(format!("{} has no field {spelling}{hint}", self.name())))
            }
        }
    }

    /// A new object, from the one constructor that `arguments` fit.
    pub fn new_object(&self, arguments: &[Value]) -> Result<Object> {
        let mut constructors = Vec::new();
        for constructor in self.overloads("<init>")? {
            if constructor.accepts(arguments)? {
                constructors.push(constructor);
            }
        }
        match &constructors[..] {
            [] => Err(Error::Mismatch(format!("no constructor of {} takes {arguments:?}", self.name()))),
            [only] => Ok(only.call(arguments)?.into_object().expect("a constructor gives its object")),
            several => Err(ambiguous("<init>", several)),
        }
    }

    /// A new array of zeros or nulls, whose elements are of this type.
    pub fn new_array(&self, length: usize) -> Result<Object> {
        let length = i32::try_from(length).ok().filter(|_| self.class.storage().is_some());
        let length = length
            .ok_or_else(|| Error::Mismatch(format!("there can be no such array of {}", self.name())))?;
        self.shared.enter(|cx| {
            let class = cx.array_class(&self.class)?;
            Ok(cx.new_array(class, length).and_then(|array| self.shared.object(cx, array))?)
        })
    }
}

fn ambiguous(spelling: &str, candidates: &[Method]) -> Error {
    let list: String = candidates.iter().map(|method| format!("\n  {method}")).collect();
    Error::Ambiguous(format!("{spelling} is ambiguous; add its parameter types, to choose from:{list}"))
}

fn is_bridge(method: &dalvik_core::Method) -> bool {
    method.flags.contains(AccessFlags::BRIDGE)
}

/// Whether `method` overrides or hides `other` in `class`, which has both.
fn overrides(class: &dalvik_core::Class, method: &dalvik_core::Method, other: &dalvik_core::Method) -> bool {
    let is_nearer = match (method.class().is_interface(), other.class().is_interface()) {
        // An interface may declare one of `Object`'s methods again, but a class's methods come first in a class.
        (true, false) => class.is_interface(),
        (false, true) => !class.is_interface() && method.flags.contains(AccessFlags::PUBLIC),
        _ => method.class() != other.class() && method.class().is_subtype_of(other.class()),
    };
    is_nearer
        && if is_bridge(method) {
            method.descriptor() == other.descriptor()
        } else {
            same_parameters(method, other)
        }
}

/// Whether it is a bridge that calls the very method that it overrides. A public class gets one for each public
/// method of a superclass that is not public.
fn only_opens(bridge: &dalvik_core::Method) -> bool {
    let instructions =
        bridge.code().into_iter().flat_map(|code| code.bytecode.instructions().map_while(|it| it.ok()));
    let mut calls = instructions.filter(|instruction| instruction.op == Op::Invoke(InvokeKind::Super));
    calls.any(|call| {
        bridge.dex().file.method_ref(call.index).is_ok_and(|it| *it.proto.0 == *bridge.descriptor())
    })
}

fn same_parameters(left: &dalvik_core::Method, right: &dalvik_core::Method) -> bool {
    descriptor::parameters(left.descriptor()).eq(descriptor::parameters(right.descriptor()))
}

/// `signature` is empty, a descriptor, or a list of types in brackets.
fn fits(method: &dalvik_core::Method, signature: &str) -> bool {
    match signature.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(list) => {
            let wanted =
                list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(names::descriptor_for);
            wanted.eq(descriptor::parameters(method.descriptor()))
        }
        None => signature.is_empty() || *method.descriptor() == *mutf8::encode(signature),
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.class == other.class
    }
}

impl Eq for Class {}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
