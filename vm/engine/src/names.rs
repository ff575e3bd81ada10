//! The ways in which people spell classes, and what to suggest when they get one wrong.

use std::collections::BTreeSet;

use dalvik_abi::Primitive;
use dalvik_dex::descriptor::of_name;
use dalvik_dex::input::Input;
use dalvik_dex::mutf8;

/// The descriptor of a type that is spelt `a.b.C`, `a/b/C`, `La/b/C;`, `int`, `a.b.C[]` or `[I`.
pub fn descriptor_for(spelling: &str) -> Vec<u8> {
    let element = spelling.trim_end_matches("[]");
    let mut descriptor = vec![b'['; (spelling.len() - element.len()) / 2];
    match Primitive::named(element) {
        Some(primitive) => descriptor.extend(primitive.descriptor.bytes()),
        None if element == "void" => descriptor.push(b'V'),
        None => {
            let name = element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(element);
            descriptor.extend(of_name(&mutf8::encode(name)));
        }
    }
    descriptor
}

/// The descriptor of every class that `inputs` define, as far as they can be read.
pub fn all_classes<'a>(inputs: impl Iterator<Item = &'a Input>) -> BTreeSet<Vec<u8>> {
    let mut all = BTreeSet::new();
    for input in inputs {
        for dex in input.dex_files() {
            all.extend(
                dex.class_defs()
                    .flatten()
                    .flat_map(|class| dex.type_descriptor(class.class).map(<[u8]>::to_vec)),
            );
        }
        all.extend(input.class_file_names().iter().map(|name| of_name(&mutf8::encode(name))));
        let lone = input.lone_class_file().and_then(|bytes| dalvik_dexer::summarize(bytes).ok());
        all.extend(lone.map(|summary| of_name(&summary.name)));
    }
    all
}

/// `; did you mean …?` with up to three of `names` that look like `wanted`, or nothing if none does.
pub fn suggestion(wanted: &str, names: impl Iterator<Item = String>) -> String {
    let simple = |name: &str| name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let distance = |name: &str| {
        (
            strsim::damerau_levenshtein(&simple(wanted), &simple(name)),
            strsim::damerau_levenshtein(wanted, name),
        )
    };
    let most_edits = simple(wanted).len().div_ceil(3);
    let near: BTreeSet<_> =
        names.map(|name| (distance(&name), name)).filter(|((edits, _), _)| *edits <= most_edits).collect();
    let nearest: Vec<_> = near.into_iter().take(3).map(|(_, name)| name).collect();
    if nearest.is_empty() { String::new() } else { format!("; did you mean {}?", nearest.join(" or ")) }
}
