//! Arrays, collections and maps, from lists and maps of arguments.

use dalvik_api::{Result, Value, Vm};

use super::generics::{raw_type, type_arguments};
use super::{Argument, OBJECT};

const ARRAY_LIST: &str = "java.util.ArrayList";
const ORDERED_MAP: &str = "java.util.LinkedHashMap";
const JSON_ARRAY: &str = "org.json.JSONArray";
const JSON_OBJECT: &str = "org.json.JSONObject";

/// The first of these that is of the wanted type is made. They keep the order that was given, if any of that type can.
const COLLECTIONS: [&str; 6] = [
    ARRAY_LIST,
    "java.util.LinkedHashSet",
    "java.util.LinkedList",
    "java.util.TreeSet",
    "java.util.ArrayDeque",
    "java.util.Vector",
];
const MAPS: [&str; 4] =
    [ORDERED_MAP, "java.util.TreeMap", "java.util.concurrent.ConcurrentHashMap", "java.util.Properties"];

pub(super) fn is_container(wanted: &str) -> bool {
    wanted.starts_with("java.util.") && !wanted.ends_with("[]")
        || matches!(wanted, OBJECT | JSON_ARRAY | JSON_OBJECT)
}

/// `None` if the type is none that a list can be.
pub(super) fn list(vm: &Vm, wanted: &str, elements: &[Argument]) -> Result<Option<Value>> {
    if let Some(component) = wanted.strip_suffix("[]") {
        let array = vm.class(&raw_type(component))?.new_array(elements.len())?;
        for (index, element) in elements.iter().enumerate() {
            array.set(index, element.read(vm, component)?)?;
        }
        return Ok(Some(array.into()));
    }
    if wanted == JSON_ARRAY {
        return wrapped(vm, JSON_ARRAY, "java.util.Collection", list(vm, ARRAY_LIST, elements)?);
    }
    let Some(collection) = make(vm, wanted, &COLLECTIONS)? else { return Ok(None) };
    let (add, [of_element]) = (vm.class("java.util.Collection")?.method("add")?, type_arguments(wanted));
    for element in elements {
        add.call(&[collection.clone(), element.read(vm, of_element)?])?;
    }
    Ok(Some(collection))
}

/// `None` if the type is none that a map can be.
pub(super) fn map(vm: &Vm, wanted: &str, members: &[(Argument, Argument)]) -> Result<Option<Value>> {
    if wanted == JSON_OBJECT {
        return wrapped(vm, JSON_OBJECT, "java.util.Map", map(vm, ORDERED_MAP, members)?);
    }
    let Some(map) = make(vm, wanted, &MAPS)? else { return Ok(None) };
    let (put, [of_key, of_value]) = (vm.class("java.util.Map")?.method("put")?, type_arguments(wanted));
    for (key, value) in members {
        put.call(&[map.clone(), key.read(vm, of_key)?, value.read(vm, of_value)?])?;
    }
    Ok(Some(map))
}

fn make(vm: &Vm, wanted: &str, candidates: &[&str]) -> Result<Option<Value>> {
    let Ok(wanted) = vm.class(&raw_type(wanted)) else { return Ok(None) };
    for name in candidates {
        let class = vm.class(name)?;
        if class.is_subtype_of(&wanted) {
            return class.method("<init>()")?.call(&[]).map(Some);
        }
    }
    Ok(None)
}

fn wrapped(vm: &Vm, class: &str, parameter: &str, contents: Option<Value>) -> Result<Option<Value>> {
    contents
        .map(|contents| vm.class(class)?.method(&format!("<init>({parameter})"))?.call(&[contents]))
        .transpose()
}
