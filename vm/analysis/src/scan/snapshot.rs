//! The state that some fields lead to, kept so that it can be put back, and compared with a later one.

use dalvik_api::{Class, Field, Method, Object, Value, Vm};
use dalvik_dex::AccessFlags;
use dalvik_engine::inside::{InsideClass, InsideField};
use rustc_hash::FxHashMap;

use super::evaluate::{Known, Unknown};
use super::library;
use crate::Datum;

/// State of more objects than this is not followed.
const MOST_OBJECTS: usize = 2_000_000;

pub struct Snapshot {
    /// With their holders, unless they are static.
    fields: Vec<(Field, Option<Object>, Value)>,
    /// Each with a copy, and its length.
    arrays: Vec<(Object, Value, i32)>,
    /// Every value in the order of the walk. An object is its class, or its number if it has been met before.
    contents: Vec<Datum>,
    arraycopy: Method,
}

struct Walk<'a> {
    vm: &'a Vm,
    snapshot: Snapshot,
    work: Vec<Value>,
    /// By identity hash.
    seen: FxHashMap<i32, Vec<(Object, usize)>>,
}

impl Snapshot {
    /// Fails if the state has one of the library's objects that cannot be put back.
    pub fn take(vm: &Vm, statics: &[Field], object: Option<Value>) -> Known<Self> {
        let system = vm.class("java.lang.System")?;
        let (fields, arrays, contents) = Default::default();
        let snapshot = Self { fields, arrays, contents, arraycopy: system.method("arraycopy")? };
        let mut walk = Walk { vm, snapshot, work: Vec::from_iter(object), seen: FxHashMap::default() };
        statics.iter().try_for_each(|field| walk.add_field(field.clone(), None))?;
        let hash = system.method("identityHashCode")?.typed::<(Object,), i32>()?;
        while let Some(value) = walk.work.pop() {
            let content = match value {
                Value::Object(object) if !library::is_value(object.class().runtime_class().descriptor()) => {
                    walk.visit(hash.call((object.clone(),))?, object)?
                }
                plain => Datum::of(vm, &plain)?,
            };
            walk.snapshot.contents.push(content);
        }
        Ok(walk.snapshot)
    }

    pub fn restore(&self) -> Known<()> {
        for (field, holder, value) in &self.fields {
            field.set(holder.as_ref(), value.clone())?;
        }
        for (array, copy, length) in &self.arrays {
            self.arraycopy.call(&[
                copy.clone(),
                0.into(),
                array.clone().into(),
                0.into(),
                (*length).into(),
            ])?;
        }
        Ok(())
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl Walk<'_> {
    fn visit(&mut self, hash: i32, object: Object) -> Known<Datum> {
        let (class, number) = (object.class(), self.snapshot.contents.len());
        let namesakes = self.seen.entry(hash).or_default();
        if let Some(&(_, earlier)) = namesakes.iter().find(|(other, _)| *other == object) {
            return Ok(Datum::Integer(earlier as i64));
        }
        namesakes.push((object.clone(), number));
        if self.seen.len() > MOST_OBJECTS {
            return Err(Unknown::Varies);
        }
        match class.component() {
            Some(_) => self.add_array(object)?,
            None => self.add_instance(&object)?,
        }
        Ok(Datum::Text(class.name().into()))
    }

    fn add_array(&mut self, array: Object) -> Known<()> {
        let length = array.length()?;
        if array.class().runtime_class().descriptor().len() == 2 {
            self.snapshot.contents.push(Datum::of(self.vm, &array.clone().into())?);
        } else {
            self.work.extend((0..length).map(|index| array.get(index)).collect::<Result<Vec<_>, _>>()?);
        }
        let copy = self.vm.class("java.lang.Object")?.method("clone")?.call(&[array.clone().into()])?;
        self.snapshot.arrays.push((array, copy, length as i32));
        Ok(())
    }

    fn add_instance(&mut self, object: &Object) -> Known<()> {
        let lineage: Vec<_> = std::iter::successors(Some(object.class()), Class::superclass).collect();
        let is_library = |class: &&Class| class.runtime_class().loader().is_boot();
        let inherited = || lineage.iter().filter(is_library).map(|class| class.runtime_class().descriptor());
        let is_open = inherited().all(library::keeps_state_in_fields);
        if !is_open && !inherited().any(library::remembers_no_call) {
            return Err(Unknown::Varies);
        }
        let fields = lineage.iter().filter(|class| is_open || !is_library(class)).flat_map(Class::fields);
        fields.filter(|field| !field.is_static()).try_for_each(|field| self.add_field(field, Some(object)))
    }

    fn add_field(&mut self, field: Field, holder: Option<&Object>) -> Known<()> {
        let (value, own) = (field.get(holder)?, field.runtime_field());
        if !(own.class().loader().is_boot() && library::is_tally(own.name())) {
            self.work.push(value.clone());
        }
        if !own.flags.contains(AccessFlags::FINAL) {
            self.snapshot.fields.push((field, holder.cloned(), value));
        }
        Ok(())
    }
}
