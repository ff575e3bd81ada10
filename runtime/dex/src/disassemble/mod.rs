//! Prints classes and methods in the syntax of smali.

mod code;
mod value;

use std::fmt::Write;

use value::{Indented, Quoted, annotation_lines};

use crate::model::{Annotation, Visibility};
use crate::read::{ClassDef, EncodedMethod, Result};
use crate::{AccessFlags, DexFile};

/// Every class of the file.
pub fn file(dex: &DexFile) -> Result<String> {
    let classes = dex.class_defs().map(|definition| class(dex, &definition?));
    Ok(classes.collect::<Result<Vec<_>>>()?.join("\n"))
}

/// A class with all its members.
pub fn class(dex: &DexFile, definition: &ClassDef) -> Result<String> {
    let mut out = Listing::default();
    out.line(format_args!(
        ".class {}{}",
        flag_words(definition.access, ON_CLASS),
        dex.type_text(definition.class)?
    ));
    if let Some(superclass) = definition.superclass {
        out.line(format_args!(".super {}", dex.type_text(superclass)?));
    }
    if let Some(source) = definition.source_file {
        out.line(format_args!(".source {}", Quoted(dex.string(source)?)));
    }
    for interface in dex.interfaces(definition)?.iter() {
        out.line(format_args!(".implements {}", dex.type_text(interface)?));
    }
    let (data, directory) = (dex.class_data(definition)?, dex.annotations(definition)?);
    out.annotations(0, &directory.of_class()?);

    let mut values = dex.static_values(definition)?.into_iter().take(data.static_fields.len());
    for field in data.fields() {
        let (name, flags) = (dex.field_ref(field.index)?, flag_words(field.access, ON_FIELD));
        let value = values.next().map(|value| format!(" = {value}")).unwrap_or_default();
        out.line(format_args!(".field {flags}{}:{}{value}", name.name, name.descriptor));
        let annotations = directory.of_field(field.index)?;
        if !annotations.is_empty() {
            out.annotations(1, &annotations);
            out.line(".end field");
        }
    }
    for each in data.methods() {
        out.0.push('\n');
        out.0 += &method(dex, definition, each)?;
    }
    Ok(out.0)
}

/// One method of the class `definition`. Each instruction has its position in a comment.
pub fn method(dex: &DexFile, definition: &ClassDef, method: &EncodedMethod) -> Result<String> {
    let mut out = Listing::default();
    let (name, directory) = (dex.method_ref(method.index)?, dex.annotations(definition)?);
    out.line(format_args!(".method {}{}{}", flag_words(method.access, ON_METHOD), name.name, name.proto));
    let item = method.code_offset.map(|offset| dex.code_item(offset)).transpose()?;
    let code = item.as_ref().map(|item| dex.code_model(item)).transpose()?;
    if let Some(code) = &code {
        out.line(format_args!("    .registers {}", code.registers));
    }
    let annotated = directory.of_parameters(method.index)?;
    let mut register = u16::from(!method.access.is_static());
    for (position, parameter) in name.proto.parameters().enumerate() {
        let name = code.as_ref().and_then(|code| code.parameter_names.get(position)?.as_ref());
        let annotations = annotated.get(position).map_or(&[][..], Vec::as_slice);
        if name.is_some() || !annotations.is_empty() {
            let name = name.map(|name| format!(", {}", Quoted(name))).unwrap_or_default();
            out.line(format_args!("    .param p{register}{name}"));
            out.annotations(2, annotations);
            out.line("    .end param");
        }
        register += crate::descriptor::kind(parameter).map_or(0, |kind| kind.width());
    }
    out.annotations(1, &directory.of_method(method.index)?);
    if let Some((item, code)) = item.zip(code) {
        out.code(&item.instructions_less_padding()?, &code);
    }
    out.line(".end method");
    Ok(out.0)
}

#[derive(Default)]
struct Listing(String);

impl Listing {
    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.0, "{text}").expect("writing to a string cannot fail");
    }

    fn annotations(&mut self, depth: usize, annotations: &[Annotation]) {
        for Annotation { visibility, value } in annotations {
            let visibility = match visibility {
                Visibility::Build => "build",
                Visibility::Runtime => "runtime",
                Visibility::System => "system",
            };
            self.line(Indented(depth, format_args!(".annotation {visibility} {}", value.descriptor)));
            annotation_lines(value).for_each(|element| self.line(Indented(depth + 1, element)));
            self.line(Indented(depth, ".end annotation"));
        }
    }
}

/// The words for the flags, by bit, with `-` for a bit that means nothing there.
const ON_CLASS: &str =
    "public private protected static final - - - - interface abstract - synthetic annotation enum";
const ON_FIELD: &str = "public private protected static final - volatile transient - - - - synthetic - enum";
const ON_METHOD: &str = "public private protected static final synchronized bridge varargs native - abstract \
                         strictfp synthetic - - - constructor declared-synchronized";

fn flag_words(access: AccessFlags, words: &str) -> String {
    let set =
        words.split(' ').enumerate().filter(|&(bit, word)| access.bits() >> bit & 1 != 0 && word != "-");
    set.flat_map(|(_, word)| [word, " "]).collect()
}
