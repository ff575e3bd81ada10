//! Which fields may be changed by code that is not in view: native libraries, code that is loaded later, and
//! reflection that names neither class nor member. A method that lets such code in is an *opener*.
//!
//! Nearly every app has one, in some library, and it has no business with a decoder's key. So it counts only for a
//! field that something points it at, or that the code which it loads can name.

use std::cell::OnceCell;
use std::ops::Range;

use dalvik_dex::code::{Instruction, Op};
use dalvik_dex::input::Input;
use dalvik_dex::model::{MethodRef, Value};
use dalvik_dex::{AccessFlags, Bytes, descriptor};
use memchr::memmem;
use rustc_hash::FxHashMap;

use super::app::App;
use super::library;
use super::own::{OwnField, OwnMethod};
use super::reflection::Reflection;

/// How long a string may be that is taken for the name of a class. Shorter ones fit a shrunk app's by chance.
const NAME_LENGTHS: Range<usize> = 3..256;

#[derive(Default)]
pub struct Openers<'d> {
    pub first: Option<OwnMethod<'d>>,
    /// A method that changes static fields which it does not name.
    of_statics: Option<OwnMethod<'d>>,
    /// One that loads DEX or class files, one that loads a native library by its name, and one that does by its path.
    of_code: Option<OwnMethod<'d>>,
    of_library: Option<OwnMethod<'d>>,
    of_path: Option<OwnMethod<'d>>,
    /// The bytes of the native libraries on the class path.
    libraries: OnceCell<Vec<Bytes>>,
    /// One in each class, and one that also sets whatever field it finds.
    by_class: FxHashMap<&'d [u8], OwnMethod<'d>>,
    setters_by_class: FxHashMap<&'d [u8], OwnMethod<'d>>,
    /// The methods that have each of the app's classes as a literal, or its name as one.
    mentions: FxHashMap<&'d [u8], Vec<OwnMethod<'d>>>,
}

impl<'d> Openers<'d> {
    pub fn add(&mut self, method: OwnMethod<'d>) {
        self.first.get_or_insert(method);
        self.by_class.entry(method.class()).or_insert(method);
    }

    pub fn add_loader(&mut self, method: OwnMethod<'d>, callee: Option<&MethodRef>) {
        self.add(method);
        let is_native =
            |named: &&MethodRef| named.class == "Ljava/lang/System;" || named.class == "Ljava/lang/Runtime;";
        let kind = match callee.filter(is_native) {
            Some(named) if named.name == "loadLibrary" => &mut self.of_library,
            Some(_) => &mut self.of_path,
            None => &mut self.of_code,
        };
        kind.get_or_insert(method);
    }

    pub fn add_reflection(&mut self, method: OwnMethod<'d>, reflection: &Reflection<'d>) {
        if reflection.lookups.iter().any(|lookup| lookup.is_open()) {
            self.add(method);
        }
        if reflection.finds_any_field() && reflection.sets_fields {
            self.setters_by_class.entry(method.class()).or_insert(method);
        }
        if reflection.changes_any_static {
            self.of_statics.get_or_insert(method);
        }
    }

    pub fn add_literal(&mut self, app: &App<'d>, method: OwnMethod<'d>, literal: &Instruction) {
        let class = match literal.op {
            Op::ConstClass => method.dex.type_descriptor(literal.index).ok().and_then(|it| app.declared(it)),
            _ => {
                let is_name = |text: &&[u8]| NAME_LENGTHS.contains(&text.len()) && !text.contains(&b' ');
                let name = method.dex.string(literal.index).ok().filter(is_name);
                name.and_then(|name| app.declared(&descriptor::of_name(name)))
            }
        };
        if let Some(class) = class {
            let methods = self.mentions.entry(class.descriptor()).or_default();
            methods.extend((methods.last() != Some(&method)).then_some(method));
        }
    }

    /// The opener that may get at a field, which `users` are all the methods in view to use.
    pub fn aimed_at(
        &self,
        app: &App<'d>,
        field: OwnField<'d>,
        users: &[OwnMethod<'d>],
    ) -> Option<OwnMethod<'d>> {
        let (first, class) = (self.first?, field.class());
        let is_shielded = field.encoded.access.intersects(AccessFlags::PRIVATE | AccessFlags::FINAL);
        let aimed = (self.of_statics.filter(|_| field.is_static()))
            .or_else(|| self.loader_of(app, field))
            .or(self.setters_by_class.get(class).copied())
            .or(self.by_class.get(class).copied().filter(|_| !is_shielded));
        let names_it = |method: &OwnMethod<'d>| {
            let mut strings = method.instructions().filter(|it| it.op == Op::ConstString);
            strings.any(|it| method.dex.string(it.index).is_ok_and(|text| text == field.name()))
        };
        let is_named = || self.mentions.get(class).is_some_and(|methods| methods.iter().any(names_it));
        let has_natives = || app.declared(class).is_some_and(|it| it.methods().any(OwnMethod::is_native));
        let is_unset = || {
            app.initial_value(field).is_none_or(|value| value == Value::default_of(field.descriptor()))
                && !users.iter().any(|&user| app.stores_to(user, field))
        };
        aimed.or((is_named() || !field.is_final() && (has_natives() || is_unset())).then_some(first))
    }

    /// A method that loads code which can name a field, if there is anything in that to change.
    fn loader_of(&self, app: &App<'d>, field: OwnField<'d>) -> Option<OwnMethod<'d>> {
        (!field.is_final() || library::can_change(field.descriptor())).then_some(())?;
        let is_named = |library: &Bytes| {
            let has = |text: &[u8]| memmem::find(library, &[text, b"\0"].concat()).is_some();
            let class = descriptor::internal_name(field.class());
            // A class's own native methods are given it.
            let has_natives =
                || app.declared(field.class()).is_some_and(|it| it.methods().any(OwnMethod::is_native));
            has(field.name()) && (has(class) || has_natives())
        };
        let may_name = |_: &OwnMethod<'d>| {
            let libraries = self.libraries.get_or_init(|| native_libraries(app));
            libraries.is_empty() || libraries.iter().any(is_named)
        };
        let is_private = field.encoded.access.contains(AccessFlags::PRIVATE);
        self.of_path.or(self.of_code.filter(|_| !is_private)).or_else(|| self.of_library.filter(may_name))
    }
}

/// There are none in view if any cannot be read.
fn native_libraries(app: &App<'_>) -> Vec<Bytes> {
    let of_input = |input| {
        let names = Input::entry_names(input).filter(|name| name.ends_with(".so"));
        names.map(move |name| Some(input.resource(name).ok()??.bytes))
    };
    app.session.inputs().flat_map(of_input).collect::<Option<_>>().unwrap_or_default()
}
