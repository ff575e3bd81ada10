//! Writes an app's code again, with the strings that a scan has decoded in place of their calls.

mod body;
mod dead;
mod output;
mod sites;
mod webs;

use std::collections::BTreeMap;
use std::rc::Rc;

use dalvik_dex::code::Pc;
use dalvik_dex::model::{self, Text};
use dalvik_dex::read::{ClassDef, EncodedMethod};
use dalvik_dex::write::{write_file, write_files};
use dalvik_dex::{DexFile, verify};
pub use output::Rewritten;
use rustc_hash::FxHashMap;

use crate::fault::Fault;
use crate::scan::NoClasses;
use crate::session::Session;

/// For each method, by the address of its file and its index there.
#[derive(Default)]
pub struct Edits(FxHashMap<(*const DexFile, u32), MethodEdits>);

/// The elements of an array of strings that never changes.
pub type Table = Rc<[Option<Text>]>;

pub struct MethodEdits {
    pub sites: BTreeMap<Pc, SiteEdit>,
    /// By the instructions that load them.
    pub tables: FxHashMap<Pc, Table>,
    /// The instructions that name a class or a member, and may go if their operands are constant and nothing needs them.
    pub spare: FxHashMap<Pc, Spare>,
    /// Whether the arguments of the sites are known to be worked out with no exception on the way.
    pub is_certain: bool,
}

pub struct SiteEdit {
    pub replacement: Replacement,
    /// `None` if the call must stay.
    pub call: Option<Spare>,
}

/// Here a position counts a call's receiver, and a wide value once.
pub enum Replacement {
    String(Text),
    /// One of several strings, which each of these tells apart.
    OneOf(Vec<Choice>),
    /// The call stores these strings in an array, at these indices.
    Elements {
        position: usize,
        strings: Vec<(usize, Text)>,
    },
}

/// The string that goes with each value of one argument.
pub struct Choice {
    pub position: usize,
    pub strings: FxHashMap<Literal, Text>,
}

#[derive(PartialEq, Eq, Hash)]
pub enum Literal {
    /// Null is 0.
    Number(i64),
    String(Text),
    /// The object that an instruction gives.
    MadeAt(Pc),
}

/// What a call does, which does nothing else that matters.
#[derive(Clone, Default)]
pub struct Spare {
    /// The positions of the arguments whose objects it may change.
    pub changes: Vec<usize>,
    pub returns_new: bool,
    /// Whether its result is its first argument.
    pub returns_first: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    replaced: usize,
    kept: usize,
}

impl Edits {
    pub fn insert(&mut self, dex: &DexFile, method: u32, edits: MethodEdits) {
        self.0.insert((dex, method), edits);
    }
}

struct Rewriter<'a> {
    session: &'a Session,
    edits: &'a Edits,
    tally: Tally,
}

/// `files` are the input's DEX files, and then the translations of its class files.
pub fn run(session: &Session, files: &[&DexFile], edits: &Edits) -> Result<Rewritten, Fault> {
    let (mut rewriter, input) = (Rewriter { session, edits, tally: Tally::default() }, session.input()?);
    let (own, translated) = files.split_at(input.dex_files().len());
    let mut written = Vec::new();
    for group in own.chunks(1).chain([translated]) {
        let mut classes = Vec::new();
        for dex in group {
            for class in dex.class_defs() {
                classes.push(rewriter.class(dex, &class?)?);
            }
        }
        written.extend(write_files(&classes).map_err(|cause| Fault::at(input.origin(), cause))?);
    }
    let inputs = session.inputs().filter_map(|input| input.path()).map(Into::into).collect();
    let Tally { replaced, kept } = rewriter.tally;
    Ok(Rewritten { files: written, replaced, kept, inputs })
}

impl Rewriter<'_> {
    fn class(&mut self, dex: &DexFile, definition: &ClassDef) -> Result<model::Class, Fault> {
        let (mut class, data) = (dex.class_model(definition)?, dex.class_data(definition)?);
        for (position, encoded) in data.methods().enumerate() {
            let Some(edits) = self.edits.0.get(&(dex, encoded.index)) else { continue };
            let Some((code, tally)) = edited(dex, encoded, &class.methods[position], edits) else { continue };
            let method = model::Method { code: Some(code), ..class.methods[position].clone() };
            match check(&class, &method) {
                Ok(()) => {
                    class.methods[position] = method;
                    self.tally.replaced += tally.replaced;
                    self.tally.kept += tally.kept;
                }
                Err(Fault(cause)) => self.session.remark(&format!("a method is left as it was: {cause}")),
            }
        }
        Ok(class)
    }
}

fn edited(
    dex: &DexFile,
    encoded: &EncodedMethod,
    method: &model::Method,
    edits: &MethodEdits,
) -> Option<(model::Code, Tally)> {
    let bytecode = dex.code_item(encoded.code_offset?).ok()?.bytecode;
    let mut body = body::Body::new(method, bytecode, edits)?;
    let replaced = sites::replace(&mut body, edits);
    let removed = dead::remove(&mut body, edits.is_certain);
    let kept = replaced.iter().filter(|pc| !removed.contains(pc)).count();
    Some((body.finish(method), Tally { replaced: replaced.len(), kept }))
}

/// Writes and verifies one method, so that a slip costs only that.
fn check(class: &model::Class, method: &model::Method) -> Result<(), Fault> {
    let mut alone = model::Class::new(class.descriptor.clone(), class.access, class.superclass.clone());
    alone.methods.push(method.clone());
    alone.fields.clone_from(&class.fields);
    let dex = DexFile::open(write_file(&[alone])?, "the rewritten code")?;
    let data = dex.class_data(&dex.class_def(0)?)?;
    data.methods().try_for_each(|method| verify::method(&dex, method, &NoClasses)).map_err(Fault::from)
}
