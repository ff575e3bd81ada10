//! Writes classes of the [`model`](crate::model) as DEX files.
//!
//! One pass collects every name into the [`Pools`], which are then sorted. A second appends each class's
//! items to their [`Sections`], which are then laid end to end.

mod annotations;
mod assemble;
mod class;
mod code_item;
mod encode;
mod pools;
mod sections;

use pools::Pools;
use rustc_hash::FxHashMap;
use sections::{Section, Sections};

use crate::code::Op;
use crate::model::{CallSite, Class, Label, Text};

/// Why classes cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{class}: it takes the file past 65,535 types, prototypes, fields, methods or call sites")]
    TooManyIds { class: Text },
    #[error("{name} is defined twice")]
    Duplicate { name: String },
    #[error("{method}: {cause}")]
    Code { method: String, cause: CodeError },
    #[error("the file would be larger than 4 GiB")]
    TooLarge,
}

/// Why one method's code cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("no opcode for {op:?} can hold {operands}")]
    NoEncoding { op: Op, operands: String },
    #[error("{0:?} is missing, is placed twice, or is a target with no instruction after it")]
    BadLabel(Label),
    #[error("the frame is smaller than the arguments")]
    FrameTooSmall,
    #[error("a switch has a key twice, or more than 65,535 cases")]
    BadSwitch,
    #[error("array data is not a whole number of elements of 1, 2, 4 or 8 bytes")]
    BadArrayData,
    #[error("try ranges overlap")]
    OverlappingTries,
    #[error("there are too many try ranges or handlers")]
    TooManyHandlers,
}

/// Writes `classes` as one file.
pub fn write_file(classes: &[Class]) -> Result<Vec<u8>, WriteError> {
    match Pools::collect(classes) {
        (pools, fitting) if fitting == classes.len() => Writer::write(pools, classes),
        (_, fitting) => Err(WriteError::TooManyIds { class: classes[fitting].descriptor.clone() }),
    }
}

/// Writes `classes` in order, starting a new file each time that one has no room for more ids.
pub fn write_files(mut classes: &[Class]) -> Result<Vec<Vec<u8>>, WriteError> {
    let mut files = Vec::new();
    while let Some(first) = classes.first() {
        let (pools, fitting) = Pools::collect(classes);
        if fitting == 0 {
            return Err(WriteError::TooManyIds { class: first.descriptor.clone() });
        }
        files.push(Writer::write(pools, &classes[..fitting])?);
        classes = &classes[fitting..];
    }
    Ok(files)
}

struct Writer<'a> {
    pools: Pools<'a>,
    sections: Sections,
    /// Those of the instructions written so far, in order of index.
    call_sites: Vec<&'a CallSite>,
}

impl<'a> Writer<'a> {
    fn write(mut pools: Pools<'a>, classes: &'a [Class]) -> Result<Vec<u8>, WriteError> {
        let mut sections = Sections::new(pools.size_of_ids(classes.len()));
        pools.sort_and_write(&mut sections);
        let mut writer = Writer { pools, sections, call_sites: Vec::new() };
        for class in supertypes_first(classes)? {
            writer.class(class)?;
        }
        for site in std::mem::take(&mut writer.call_sites) {
            let array = writer.sections.add(Section::EncodedArrays, &writer.pools.call_site(site));
            writer.sections.add(Section::CallSiteIds, sections::Item::default().offset(Some(array)));
        }
        writer.sections.into_file(writer.pools.version())
    }
}

/// The order that the format wants. Otherwise it is the order given.
fn supertypes_first(classes: &[Class]) -> Result<Vec<&Class>, WriteError> {
    let mut unvisited = FxHashMap::default();
    if let Some(class) = classes.iter().find(|&class| unvisited.insert(&class.descriptor, class).is_some()) {
        return Err(WriteError::Duplicate { name: class.descriptor.to_string() });
    }
    let mut ordered = Vec::with_capacity(classes.len());
    let mut path = Vec::new();
    for class in classes {
        path.extend(unvisited.remove(&class.descriptor));
        while let Some(&class) = path.last() {
            match class.superclass.iter().chain(&class.interfaces).find_map(|name| unvisited.remove(name)) {
                Some(supertype) => path.push(supertype),
                None => ordered.extend(path.pop()),
            }
        }
    }
    Ok(ordered)
}
