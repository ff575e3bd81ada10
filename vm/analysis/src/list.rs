//! `--list`: the classes and methods of a file, with no VM.

use dalvik_dex::input::Input;
use dalvik_dex::model::MethodRef;
use dalvik_dex::read::{ClassDef, EncodedMethod};
use dalvik_dex::{AccessFlags, DexError, DexFile, descriptor, disassemble};
use dalvik_run::internal::{Pattern, suggestion};

use super::mapping::{Mapping, Member};
use super::{Refusal, USAGE_STATUS, class_path, complain, print};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Names,
    Code,
}

/// Lists the methods whose `a.b.C.name` contains `wanted`, and returns the exit status.
pub fn run(input: &Input, mapping: &Mapping, detail: Detail, wanted: Option<&str>) -> Result<i32, Refusal> {
    let mut status = 0;
    let files = class_path::dex_files(input, &mut |fault| {
        complain(fault);
        status = USAGE_STATUS;
    });
    let mut classes = Vec::new();
    for dex in &files {
        for definition in dex.class_defs() {
            let definition = definition?;
            let name = descriptor::java_name(dex.type_descriptor(definition.class)?);
            classes.push(Listed { name: mapping.original_class(&name).to_owned(), dex, definition, mapping });
        }
    }
    classes.sort_by(|left, right| left.name.cmp(&right.name));

    let anywhere: Vec<_> =
        wanted.unwrap_or("").split(',').map(|part| format!("*{}*", part.replace('/', "."))).collect();
    let (pattern, mut has_found) = (Pattern::new(anywhere.join(",")), false);
    for class in &classes {
        if let Some(text) = class.describe(&pattern, detail)? {
            print(&text);
            has_found = true;
        }
    }
    match wanted {
        Some(wanted) if !has_found => {
            let methods = classes.iter().flat_map(|class| {
                class.methods().into_iter().flatten().map(|(_, method)| method.qualified_name())
            });
            let hint = suggestion(wanted, classes.iter().map(|class| class.name.clone()).chain(methods));
            Err(Refusal(format!("{}: no class or method matches {wanted}{hint}", input.origin())))
        }
        _ => Ok(status),
    }
}

struct Listed<'a> {
    name: String,
    dex: &'a DexFile,
    definition: ClassDef,
    mapping: &'a Mapping,
}

impl Listed<'_> {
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
            return Ok(Some(disassemble::class(self.dex, &self.definition)? + "\n"));
        }
        let mut methods = self.methods()?;
        methods.retain(|(_, method)| pattern.matches(&method.qualified_name()));
        let mut text =
            if detail == Detail::Code { format!("# {}\n", self.name) } else { format!("{}\n", self.name) };
        for (encoded, method) in &methods {
            text += &match detail {
                Detail::Names => declaration(encoded.access, &self.name, method),
                Detail::Code => disassemble::method(self.dex, &self.definition, encoded)?,
            };
            text.push('\n');
        }
        Ok((is_whole || !methods.is_empty()).then_some(text))
    }
}

/// Its parameters are spelt as `--call` takes them.
fn declaration(access: AccessFlags, class: &str, method: &Member) -> String {
    const MODIFIERS: [(AccessFlags, &str); 7] = [
        (AccessFlags::PUBLIC, "public "),
        (AccessFlags::PROTECTED, "protected "),
        (AccessFlags::PRIVATE, "private "),
        (AccessFlags::STATIC, "static "),
        (AccessFlags::ABSTRACT, "abstract "),
        (AccessFlags::NATIVE, "native "),
        (AccessFlags::SYNTHETIC, "synthetic "),
    ];
    let modifiers: String =
        MODIFIERS.iter().filter(|(flag, _)| access.contains(*flag)).map(|&(_, word)| word).collect();
    // An optimizer may have moved it here from another class.
    let name = if method.class == class { method.name.clone() } else { method.qualified_name() };
    format!("  {modifiers}{} {name}{}", method.result_type(), method.parameter_list())
}
