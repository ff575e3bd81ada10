//! Chooses the class whose `main` is run.

use std::collections::BTreeSet;

use dalvik_dex::descriptor::of_name;
use dalvik_dex::input::Input;
use dalvik_dex::read::ClassDef;
use dalvik_dex::{AccessFlags, DexError, DexFile, descriptor};
use dalvik_engine::names::descriptor_for;

use crate::fault::Fault;

const MAIN_DESCRIPTOR: &str = "([Ljava/lang/String;)V";
const MAIN_FLAGS: AccessFlags = AccessFlags::PUBLIC.union(AccessFlags::STATIC);

/// The manifest's choice, else the only class with a `main`, else `Main` among several.
pub fn choose(program: &Input) -> Result<Vec<u8>, Fault> {
    if let Some(named) = program.manifest().main_class() {
        return Ok(descriptor_for(named));
    }
    let candidates = classes_with_main(program)?;
    let named_main: Vec<_> = candidates.iter().filter(|class| class.ends_with(b"/Main;")).collect();
    match (&candidates[..], &named_main[..]) {
        ([], _) => {
            Err(Fault(format!("{}: no class has a public static void main(String[])", program.origin())))
        }
        ([only], _) => Ok(only.clone()),
        _ if let Some(main) = candidates.iter().find(|class| *class == b"LMain;") => Ok(main.clone()),
        (_, [only]) => Ok(only.to_vec()),
        _ => {
            let names: String =
                candidates.iter().map(|class| format!("\n  {}", descriptor::java_name(class))).collect();
            Err(Fault(format!(
                "{}: several classes have a main method; choose one with --main:{names}",
                program.origin()
            )))
        }
    }
}

/// Their descriptors, in order.
fn classes_with_main(program: &Input) -> Result<Vec<Vec<u8>>, Fault> {
    let mut found = BTreeSet::new();
    for (position, dex) in program.dex_files().iter().enumerate() {
        for class in mains_in(dex)? {
            // Only the first definition of a class counts.
            let earlier = program.dex_files()[..position].iter().map(|earlier| earlier.find_class(class));
            if earlier.collect::<Result<Vec<_>, _>>()?.iter().all(Option::is_none) {
                found.insert(class.to_vec());
            }
        }
    }
    let mut summaries = Vec::new();
    if let Some(bytes) = program.lone_class_file() {
        summaries.push(dalvik_dexer::summarize(bytes).map_err(|cause| Fault::at(program.origin(), cause))?);
    }
    for name in program.class_file_names() {
        // A class file that cannot be read is an error only if the program uses it.
        let summary = program.class_file(&name)?.and_then(|file| dalvik_dexer::summarize(&file.bytes).ok());
        summaries.extend(summary.filter(|summary| summary.has_any_main));
    }
    // An older program may have a method `main` that was never meant to start it.
    let has_classic = !found.is_empty() || summaries.iter().any(|summary| summary.has_main);
    summaries.retain(|summary| if has_classic { summary.has_main } else { summary.has_any_main });
    found.extend(summaries.iter().map(|summary| of_name(&summary.name)));
    Ok(found.into_iter().collect())
}

fn mains_in(dex: &DexFile) -> Result<Vec<&[u8]>, DexError> {
    let Some(name) = dex.find_string(b"main")? else { return Ok(Vec::new()) };
    let has_main = |class: &ClassDef| -> Result<bool, DexError> {
        for method in
            dex.class_data(class)?.direct_methods.iter().filter(|method| method.access.contains(MAIN_FLAGS))
        {
            let id = dex.method_id(method.index)?;
            if id.name == name && dex.proto(id.proto)?.0 == MAIN_DESCRIPTOR {
                return Ok(true);
            }
        }
        Ok(false)
    };
    // The table of method ids is far quicker to scan than every class's members.
    let mut found = Vec::new();
    for index in 0..dex.count(dalvik_dex::read::Table::Methods) {
        let id = dex.method_id(index)?;
        if id.name == name {
            let class = dex.type_descriptor(id.class)?;
            found.extend(dex.find_class(class)?.as_ref().map_or(Ok(false), has_main)?.then_some(class));
        }
    }
    Ok(found)
}
