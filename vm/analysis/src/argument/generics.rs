//! Types with their arguments, as in `java.util.List<java.lang.Long>`. Those say what a collection's elements must be.

use std::borrow::Cow;

use dalvik_api::{Method, Object, Result};

use super::OBJECT;

/// The type with no arguments.
pub fn raw_type(name: &str) -> Cow<'_, str> {
    match name.split_once('<').zip(name.rsplit_once('>')) {
        Some(((class, _), (_, dimensions))) => format!("{class}{dimensions}").into(),
        None => name.into(),
    }
}

/// `Object` stands for each that is not there, or is a variable.
pub(super) fn type_arguments<const N: usize>(name: &str) -> [&str; N] {
    let list = name.split_once('<').and_then(|(_, rest)| rest.strip_suffix('>')).unwrap_or_default();
    let mut depth = 0;
    let mut arguments = list.split(|letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        letter == ',' && depth == 0
    });
    std::array::from_fn(|_| {
        let bound = arguments
            .next()
            .unwrap_or_default()
            .trim()
            .trim_start_matches("? extends ")
            .trim_start_matches("? super ");
        let element = bound.trim_end_matches("[]");
        if element.contains('.') || element != bound && crate::read::is_primitive(element) {
            bound
        } else {
            OBJECT
        }
    })
}

/// With their arguments, where the file has kept those.
pub fn parameter_types(method: &Method) -> Vec<String> {
    let erased = method.parameter_types();
    let generic = reflected_types(method, &erased).ok().flatten().filter(|types| types.len() == erased.len());
    let choose = |(generic, erased): (String, &String)| {
        if raw_type(&generic) == **erased { generic } else { erased.clone() }
    };
    generic.map(|types| types.into_iter().zip(&erased).map(choose).collect()).unwrap_or(erased)
}

fn reflected_types(method: &Method, erased: &[String]) -> Result<Option<Vec<String>>> {
    let is_constructor = method.name() == "<init>";
    let getter = if is_constructor { "getDeclaredConstructors" } else { "getDeclaredMethods" };
    for member in elements(&method.class().object()?, getter)? {
        if (is_constructor || text(&member, "getName")? == method.name())
            && type_names(&member, "getParameterTypes")? == erased
        {
            return type_names(&member, "getGenericParameterTypes").map(Some);
        }
    }
    Ok(None)
}

fn type_names(member: &Object, getter: &str) -> Result<Vec<String>> {
    elements(member, getter)?.iter().map(|each| text(each, "getTypeName")).collect()
}

fn text(object: &Object, getter: &str) -> Result<String> {
    object.call(getter, &[])?.into_object().map_or(Ok(String::new()), |text| text.to_text())
}

fn elements(object: &Object, getter: &str) -> Result<Vec<Object>> {
    let Some(array) = object.call(getter, &[])?.into_object() else { return Ok(Vec::new()) };
    (0..array.length()?).filter_map(|index| array.get(index).map(|it| it.into_object()).transpose()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outermost_commas_part_arguments() {
        let map = "java.util.Map<? extends a.B, java.util.Map<a.K, T>>";
        assert_eq!(type_arguments(map), ["a.B", "java.util.Map<a.K, T>"]);
        assert_eq!(type_arguments("java.util.Map<T, byte[]>"), [OBJECT, "byte[]"]);
        assert_eq!(type_arguments("java.util.List"), [OBJECT]);
        assert_eq!(raw_type("a.List<a.Set<a.B>>[]"), "a.List[]");
    }
}
