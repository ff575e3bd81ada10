//! A running VM, with the names by which the user knows its code.

use std::sync::Arc;

use dalvik_api::{Class, Error, Field, Method, Object, Result, Vm};
use dalvik_core::link::OriginalNames;
use dalvik_dex::descriptor;
use dalvik_dex::input::Input;
use dalvik_engine::inside::{InsideClass, InsideMethod, InsideVm};
use dalvik_engine::names::{descriptor_for, suggestion};
use parking_lot::Mutex;

use super::mapping::{Mapping, Member, Renamed};
use super::missing::Missing;

/// All of an [`App`](crate::App) but the ownership of its VM, so that host functions may hold it.
pub struct Session {
    pub vm: Vm,
    pub mapping: Arc<Mapping>,
    pub is_android: bool,
    pub stubs: Mutex<Vec<Method>>,
    pub missing: Mutex<Missing>,
    pub listener: Mutex<Option<Arc<Listener>>>,
}

type Listener = dyn Fn(&str) + Send + Sync;

/// For the VM's own logs.
struct Names(Arc<Mapping>);

impl OriginalNames for Names {
    fn class(&self, class: &dalvik_core::Class) -> String {
        self.0.original_class(&class.to_string()).to_owned()
    }

    fn method(&self, method: &dalvik_core::Method) -> String {
        self.0.original_method(&Member::of(method)).qualified_name()
    }
}

/// The class and the member in `a.b.C.name`, `a.b.C.name(int,a.b.D)`, `a.b.C.name:a.b.D` or `La/b/C;->name(I)V`.
pub fn split(spelling: &str) -> Option<(&str, &str)> {
    spelling.split_once("->").or_else(|| {
        let dot = spelling[..spelling.find(['(', ':']).unwrap_or(spelling.len())].rfind('.')?;
        Some((&spelling[..dot], &spelling[dot + 1..]))
    })
}

/// The name, and the parameters or descriptor if there are any.
pub fn split_signature(member: &str) -> (&str, &str) {
    member.split_at(member.find('(').unwrap_or(member.len()))
}

/// A class in any spelling, as Java spells it.
pub fn java_name(spelling: &str) -> String {
    descriptor::java_name(&descriptor_for(spelling))
}

/// `signature` is empty, a descriptor, or a list of types in brackets.
pub fn has_signature(method: &Member, signature: &str) -> bool {
    signature.is_empty()
        || signature == method.descriptor
        || signature.replace(' ', "") == method.parameter_list()
}

impl Session {
    pub fn new(vm: &Vm, mapping: Mapping) -> Result<Self> {
        let mapping = Arc::new(mapping);
        if !mapping.is_empty() {
            vm.runtime_loader().original_names.get_or_init(|| Box::new(Names(Arc::clone(&mapping))));
        }
        let is_android = vm.with_scope(|cx, _| Ok(cx.runtime().options.android))?;
        Ok(Self {
            vm: vm.unowned(),
            mapping,
            is_android,
            stubs: Mutex::default(),
            missing: Mutex::default(),
            listener: Mutex::default(),
        })
    }

    /// The class path, which starts with the app's own file.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.vm.runtime_loader().path().into_iter().map(|entry| &*entry.input)
    }

    pub fn input(&self) -> Result<&Input> {
        Ok(self.inputs().next().ok_or_else(crate::files::no_file)?)
    }

    pub fn remark(&self, text: &str) {
        let listener = self.listener.lock().clone();
        listener.inspect(|listener| listener(text));
    }

    pub fn class(&self, spelling: &str) -> Result<Class> {
        let name = java_name(spelling);
        match self.mapping.obfuscated_class(&name) {
            renamed if renamed != name => {
                self.vm.class(&format!("L{renamed};")).map_err(|error| match error {
                    Error::NotFound(_) => Error::NotFound(format!(
                        "the mapping renames {name} to {renamed}, but there is no such class"
                    )),
                    other => other,
                })
            }
            _ => self.vm.class(spelling).map_err(|error| {
                match (error, suggestion(&name, self.mapping.original_classes().map(str::to_owned))) {
                    (Error::NotFound(_), hint) if !hint.is_empty() => {
                        Error::NotFound(format!("there is no class {name}{hint}"))
                    }
                    (error, _) => error,
                }
            }),
        }
    }

    /// A spelling of a member of `class`, unless that is one which the app has loaded for itself.
    pub fn spelling_of(&self, class: &Class, member: &str) -> Option<String> {
        let name = class.name();
        let is_found = self.loadable(&descriptor_for(&name)).is_some_and(|found| found == *class);
        (is_found && class.component().is_none())
            .then(|| format!("L{};->{member}", self.mapping.original_class(&name)))
    }

    /// A field of an object, which is spelt with no class.
    pub fn field_of(&self, object: &Object, member: &str) -> Result<Field> {
        let class = object.class();
        self.spelling_of(&class, member)
            .map_or_else(|| class.field(member), |spelling| Ok(self.field(&spelling)?.1))
    }

    /// The class that code names by a descriptor, or `None`, and quickly, if there is none that can be loaded.
    pub fn loadable(&self, descriptor: &[u8]) -> Option<Class> {
        self.vm.find_class(descriptor).ok()?
    }

    /// The class that `spelling` names, which may have inherited them, and every method that fits; at least one.
    pub fn methods(&self, spelling: &str) -> Result<(Class, Vec<Method>)> {
        let not_a_method =
            || Error::NotFound(format!("{spelling} does not name a method, as a.b.C.name does"));
        let (class, member) = split(spelling).ok_or_else(not_a_method)?;
        let ((name, signature), original) = (split_signature(member), java_name(class));
        let class = self.class(class);

        for holder in self
            .ancestry(&original, class.as_ref().ok())
            .into_iter()
            .take(if name.starts_with('<') { 1 } else { usize::MAX })
        {
            let mut renamed = self.mapping.methods_named(&holder, name);
            renamed.retain(|method| has_signature(&method.original, signature));
            let found =
                renamed.iter().map(|method| self.renamed_method(method)).collect::<Result<Vec<_>>>()?;
            if let Some(first) = found.first() {
                let named = class.ok().filter(|class| class.is_subtype_of(&first.class()));
                return Ok((named.unwrap_or_else(|| first.class()), found));
            }
        }
        // A mapping need not list what has kept its name.
        let found = class.and_then(|class| {
            let signature = self.obfuscated_signature(signature);
            Ok((class.overloads(&format!("{name}{signature}"))?, class))
        });
        found.map(|(methods, class)| (class, methods)).map_err(|error| match error {
            Error::NotFound(_) if self.class(spelling).is_ok() => not_a_method(),
            Error::NotFound(_) if let Some(reason) = self.explain_absence(&original, member) => {
                Error::NotFound(reason)
            }
            other => other,
        })
    }

    /// The one method that `spelling` names.
    pub fn method(&self, spelling: &str) -> Result<Method> {
        let mut found = self.methods(spelling)?.1;
        if found.len() > 1 {
            return Err(self.ambiguous(spelling, found.iter()));
        }
        Ok(found.remove(0))
    }

    pub fn ambiguous<'a>(&self, spelling: &str, candidates: impl Iterator<Item = &'a Method>) -> Error {
        let all: String = candidates.map(|method| format!("\n  {}", self.describe(method))).collect();
        Error::Ambiguous(format!("{spelling} is ambiguous; add its parameter types, to choose from:{all}"))
    }

    /// The class that `spelling` names, and a field that it declares or inherits.
    pub fn field(&self, spelling: &str) -> Result<(Class, Field)> {
        let not_a_field = || Error::NotFound(format!("{spelling} does not name a field, as a.b.C.name does"));
        let (class, member) = split(spelling).ok_or_else(not_a_field)?;
        let (original, class) = (java_name(class), self.class(class));
        let name = member.split(':').next().unwrap_or(member);
        let ancestry = self.ancestry(&original, class.as_ref().ok());
        match ancestry.iter().find_map(|holder| self.mapping.field_named(holder, name)) {
            Some(Member { class: holder, name, descriptor }) => {
                let holder = self.vm.class(&format!("L{holder};"))?;
                let field = holder.field(&format!("{name}:{descriptor}")).or_else(|_| holder.field(&name))?;
                Ok((class.ok().filter(|class| class.is_subtype_of(&holder)).unwrap_or(holder), field))
            }
            None => class.and_then(|class| class.field(member).map(|field| (class, field))),
        }
    }

    /// The original names of a class, which may be gone, and of its supertypes.
    fn ancestry(&self, original: &str, class: Option<&Class>) -> Vec<String> {
        let superclasses = std::iter::successors(class.and_then(Class::superclass), Class::superclass);
        let interfaces = class.into_iter().flat_map(|class| class.runtime_class().all_interfaces());
        let above = superclasses.map(|class| class.name()).chain(interfaces.map(ToString::to_string));
        std::iter::once(original.to_owned())
            .chain(above.map(|name| self.mapping.original_class(&name).to_owned()))
            .collect()
    }

    fn renamed_method(&self, Renamed { obfuscated, .. }: &Renamed) -> Result<Method> {
        let class = self.vm.class(&format!("L{};", obfuscated.class))?;
        let exact = class.method(&format!("{}{}", obfuscated.name, obfuscated.descriptor));
        // Older mappings do not say which parameters were removed.
        exact.or_else(|error| class.method(&obfuscated.name).map_err(|_| error))
    }

    fn obfuscated_signature(&self, signature: &str) -> String {
        let Some(list) = signature.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
            return self.mapping.obfuscated_descriptor(signature);
        };
        let rename = |name: &str| {
            let element = name.trim().trim_end_matches("[]");
            format!("{}{}", self.mapping.obfuscated_class(element), &name.trim()[element.len()..])
        };
        format!("({})", list.split(',').map(rename).collect::<Vec<_>>().join(","))
    }

    /// Why a method is not there, if the mapping can say.
    fn explain_absence(&self, class: &str, member: &str) -> Option<String> {
        let name = split_signature(member).0;
        let list = |methods: Vec<Renamed>| -> String {
            let line = |Renamed { original, .. }| {
                format!("\n  {}{}", original.qualified_name(), original.parameter_list())
            };
            methods.into_iter().map(line).collect()
        };
        let (overloads, hosts) =
            (self.mapping.methods_named(class, name), self.mapping.hosts_of(class, name));
        let hint = suggestion(name, self.mapping.method_names(class).map(str::to_owned));
        match (overloads.is_empty(), hosts.is_empty()) {
            (false, _) => Some(format!("{class} has no method {member}; it has{}", list(overloads))),
            (_, false) => {
                Some(format!("{class}.{name} is no longer a method; it was inlined into{}", list(hosts)))
            }
            _ => (self.mapping.obfuscated_class(class) != class)
                .then(|| format!("{class} has no method {member}{hint}")),
        }
    }

    pub fn original(&self, method: &Method) -> Member {
        self.mapping.original_method(&Member::of(method.runtime_method()))
    }

    /// `int a.b.C.name(long, java.lang.String)`
    pub fn describe(&self, method: &Method) -> String {
        let original = self.original(method);
        format!(
            "{} {}{}",
            original.result_type(),
            original.qualified_name(),
            original.parameter_list().replace(',', ", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn dots_among_the_types_do_not_end_the_class() {
        assert_eq!(split("a.C.m(java.lang.String)"), Some(("a.C", "m(java.lang.String)")));
        assert_eq!(split("a.C.f:java.lang.String"), Some(("a.C", "f:java.lang.String")));
        assert_eq!(split("La/C;->m(I)V"), Some(("La/C;", "m(I)V")));
        assert_eq!(split("m(a.C)"), None);
    }
}
