//! The classes of a file, and their members.

use std::fmt;
use std::sync::Arc;

use dalvik_api::{Error, Result};
use dalvik_dex::input::Input;
use dalvik_dex::model::{FieldRef, MethodRef};
use dalvik_dex::read::{ClassDef, EncodedMethod};
use dalvik_dex::{AccessFlags, DexError, DexFile, descriptor, disassemble, mutf8};
use dalvik_engine::Pattern;
use dalvik_engine::names::suggestion;

use crate::fault::Fault;
use crate::mapping::{Mapping, Member};

/// How much a listing says of each method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Its declaration.
    Names,
    /// Its code, as smali.
    Code,
}

/// The classes of a file.
#[derive(Debug)]
pub struct Listing<'a> {
    origin: String,
    classes: Vec<ListedClass<'a>>,
    faults: Vec<String>,
}

/// A class of a [`Listing`].
pub struct ListedClass<'a> {
    name: String,
    dex: Arc<DexFile>,
    definition: ClassDef,
    mapping: &'a Mapping,
}

impl<'a> Listing<'a> {
    pub(super) fn of(input: &Input, mapping: &'a Mapping) -> Result<Self, Fault> {
        let (mut classes, mut faults) = (Vec::new(), Vec::new());
        for dex in super::dex_files(input, &mut |fault| faults.push(fault)) {
            for definition in dex.class_defs() {
                let named = definition.and_then(|it| Ok((dex.type_descriptor(it.class)?, it)));
                let (descriptor, definition) = named.map_err(|error| Fault::from(error).after(&faults))?;
                let name = descriptor::java_name(descriptor);
                let name = mapping.original_class(&name).to_owned();
                classes.push(ListedClass { name, dex: Arc::clone(&dex), definition, mapping });
            }
        }
        classes.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(Self { origin: input.origin().to_string(), classes, faults })
    }

    /// In the order of their names.
    pub fn classes(&self) -> &[ListedClass<'a>] {
        &self.classes
    }

    /// Why each class file that is left out cannot be read.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// Gives `take` the text of each class, with the members whose `a.b.C.name` contains a pattern. Fails if a
    /// pattern is given and nothing does.
    pub fn describe(&self, wanted: Option<&str>, detail: Detail, mut take: impl FnMut(&str)) -> Result<()> {
        let anywhere: Vec<_> =
            wanted.unwrap_or("").split(',').map(|part| format!("*{}*", part.replace('/', "."))).collect();
        let (pattern, mut has_found) = (Pattern::new(anywhere.join(",")), false);
        for class in &self.classes {
            if let Some(text) = class.describe(&pattern, detail).map_err(Fault::from)? {
                take(&text);
                has_found = true;
            }
        }
        let Some(wanted) = wanted.filter(|_| !has_found) else { return Ok(()) };
        let methods = self.classes.iter().flat_map(|class| {
            class.methods().into_iter().flatten().map(|(_, method)| method.qualified_name())
        });
        let hint = suggestion(wanted, self.classes.iter().map(|class| class.name.clone()).chain(methods));
        Err(Error::NotFound(format!("{}: no class or method matches {wanted}{hint}", self.origin)))
    }
}

impl fmt::Debug for ListedClass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl ListedClass<'_> {
    /// Such as `a.b.C`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The methods that it declares, spelt as an [`App`](crate::App) takes them: `a.b.C.name(int,a.b.D)`.
    pub fn method_names(&self) -> Result<Vec<String>> {
        let methods = self.methods().map_err(Fault::from)?;
        Ok(methods.iter().map(|(_, method)| method.qualified_name() + &method.parameter_list()).collect())
    }

    fn methods(&self) -> Result<Vec<(EncodedMethod, Member)>, DexError> {
        let data = self.dex.class_data(&self.definition)?;
        let original = |named: MethodRef| {
            self.mapping.original_method(&Member::from_dex(&named.class, &named.name, &named.proto.0))
        };
        data.methods().map(|method| Ok((*method, original(self.dex.method_ref(method.index)?)))).collect()
    }

    /// `None` if nothing of the class matches.
    fn describe(&self, pattern: &Pattern, detail: Detail) -> Result<Option<String>, DexError> {
        let is_whole = pattern.matches(&self.name);
        if is_whole && detail == Detail::Code {
            return Ok(Some(disassemble::class(&self.dex, &self.definition)? + "\n"));
        }
        let mut methods = self.methods()?;
        methods.retain(|(_, method)| pattern.matches(&method.qualified_name()));
        let mut fields = if detail == Detail::Names { self.fields()? } else { Vec::new() };
        fields.retain(|(_, field)| is_whole || pattern.matches(&field.qualified_name()));
        let mut text =
            if detail == Detail::Code { format!("# {}\n", self.name) } else { format!("{}\n", self.name) };
        for (access, field) in &fields {
            let kind = descriptor::java_name(&mutf8::encode(&field.descriptor));
            text += &format!("  {}{kind} {}\n", modifiers(*access), self.name_of(field));
        }
        for (encoded, method) in &methods {
            text += &match detail {
                Detail::Names => self.declaration(encoded, method)?,
                Detail::Code => disassemble::method(&self.dex, &self.definition, encoded)?,
            };
            text.push('\n');
        }
        Ok((is_whole || !methods.is_empty() || !fields.is_empty()).then_some(text))
    }

    /// By their original names, and with the types that they have now.
    fn fields(&self) -> Result<Vec<(AccessFlags, Member)>, DexError> {
        let original = |named: FieldRef| {
            self.mapping.original_field(&Member::from_dex(&named.class, &named.name, &named.descriptor))
        };
        let data = self.dex.class_data(&self.definition)?;
        data.fields().map(|field| Ok((field.access, original(self.dex.field_ref(field.index)?)))).collect()
    }

    /// Its parameters are spelt as `--call` takes them.
    fn declaration(&self, encoded: &EncodedMethod, method: &Member) -> Result<String, DexError> {
        let proto = self.dex.method_ref(encoded.index)?.proto;
        let descriptor = self.mapping.original_descriptor(&mutf8::decode_lossy(&proto.0));
        let (before, now) =
            (method.parameter_list(), Member { descriptor, ..method.clone() }.parameter_list());
        let change = if now == before { String::new() } else { format!(", which now takes {now}") };
        let modifiers = modifiers(encoded.access.difference(AccessFlags::FINAL));
        Ok(format!("  {modifiers}{} {}{before}{change}", method.result_type(), self.name_of(method)))
    }

    /// An optimizer may have moved it here from another class.
    fn name_of(&self, member: &Member) -> String {
        if member.class == self.name { member.name.clone() } else { member.qualified_name() }
    }
}

fn modifiers(access: AccessFlags) -> String {
    const MODIFIERS: [(AccessFlags, &str); 8] = [
        (AccessFlags::PUBLIC, "public "),
        (AccessFlags::PROTECTED, "protected "),
        (AccessFlags::PRIVATE, "private "),
        (AccessFlags::STATIC, "static "),
        (AccessFlags::FINAL, "final "),
        (AccessFlags::ABSTRACT, "abstract "),
        (AccessFlags::NATIVE, "native "),
        (AccessFlags::SYNTHETIC, "synthetic "),
    ];
    MODIFIERS.iter().filter(|(flag, _)| access.contains(*flag)).map(|&(_, word)| word).collect()
}
