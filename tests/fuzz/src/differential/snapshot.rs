//! The state of a program between two calls, so that a call can be made again.

use dalvik_core::{Class, Field, Handle, Scope, Value};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
enum Place<'s> {
    Field(&'s Field),
    Element(usize),
}

/// What is in the static fields of a class, and in the arrays and the program's objects that they lead to.
pub(super) struct Snapshot<'s>(Vec<(Handle<'s>, Place<'s>, Value<'s>)>);

impl<'s> Snapshot<'s> {
    pub fn of(cx: &mut Scope<'s>, main: &Class) -> Self {
        let main = cx.keep(main);
        let statics = cx.mirror(main).expect("an initialized class has its mirror");
        let mut pending = vec![(statics, Vec::from_iter(main.static_fields().iter().map(Place::Field)))];
        let (mut saved, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((object, places)) = pending.pop() {
            for place in places {
                let value = match place {
                    Place::Field(field) => cx.field_value(object, field),
                    Place::Element(index) => cx.element_value(object, index),
                };
                let unseen = value.object().filter(|&held| seen.insert(cx.get(held).raw()));
                pending.extend(unseen.map(|held| (held, places_in(cx, held))));
                saved.push((object, place, value));
            }
        }
        Snapshot(saved)
    }

    /// A final changes here only if the program has changed it, and so has told the compiler.
    pub fn restore(&self, cx: &Scope<'_>) {
        for &(object, place, value) in &self.0 {
            match place {
                Place::Field(field) => cx.set_field_value(object, field, value),
                Place::Element(index) => cx.set_element_value(object, index, value),
            }
        }
    }
}

fn places_in<'s>(cx: &Scope<'_>, object: Handle<'s>) -> Vec<Place<'s>> {
    let (class, object) = (cx.class_of(object), cx.get(object));
    if object.is_array() {
        return (0..object.length()).map(Place::Element).collect();
    }
    let own = class.self_and_superclasses().filter(|class| !class.loader().is_boot());
    own.flat_map(Class::instance_fields).map(Place::Field).collect()
}
