//! Finds the instructions that may call a method.

use std::ops::Range;

use dalvik_dex::code::{InvokeKind, Op, Pc};
use dalvik_dex::model::MethodRef;
use dalvik_dex::{DexError, DexFile};
use dalvik_engine::inside::InsideClass;
use rustc_hash::FxHashMap;

use super::members::Members;
use super::own::OwnMethod;
use super::target::Target;

/// An instruction.
pub type Place<'d> = (OwnMethod<'d>, Pc);

/// A method's name and its shorty.
type Key<'d> = (&'d [u8], &'d [u8]);

/// How a call gets to the method that was looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// It can run no other.
    Sole,
    /// The same, though the receiver's class has an override.
    Super,
    /// It names the method, and may run an override.
    Virtual,
    /// It names the declaration in one of the app's supertypes, which others implement too.
    Above,
    /// The same for one of the library's, most of whose calls have nothing to do with it.
    Foreign,
    /// By `Method.invoke`.
    Reflection,
    Handle,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub pc: Pc,
    pub route: Route,
}

/// A method, and its calls of the one that was looked for, in order.
pub struct Found<'d> {
    pub caller: OwnMethod<'d>,
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The index, in the caller's file, of the method that it names.
    callee: u32,
    /// By its place in [`CallIndex::methods`].
    caller: u32,
    pc: Pc,
    kind: InvokeKind,
}

/// Every call in the scanned file, as far as its code decodes.
#[derive(Default)]
pub struct CallIndex<'d> {
    /// All that it declares, in its order.
    pub methods: Vec<OwnMethod<'d>>,
    entries: Vec<Entry>,
    /// The entries that name one method of one file.
    groups: FxHashMap<Key<'d>, Vec<Range<usize>>>,
}

impl Route {
    /// Whether it is a call of the method only if the receiver's class selects that.
    pub fn must_select(self) -> bool {
        matches!(self, Self::Above | Self::Foreign)
    }
}

impl<'d> CallIndex<'d> {
    pub fn new(files: &[&'d DexFile]) -> Result<Self, DexError> {
        let mut index = Self::default();
        files.iter().try_for_each(|dex| index.add(dex)).map(|()| index)
    }

    fn add(&mut self, dex: &'d DexFile) -> Result<(), DexError> {
        let mut start = self.entries.len();
        for class in dex.class_defs() {
            for &encoded in dex.class_data(&class?)?.methods() {
                let (method, caller) = (OwnMethod { dex, encoded }, self.methods.len() as u32);
                self.methods.push(method);
                self.entries.extend(method.instructions().filter_map(|it| match it.op {
                    Op::Invoke(kind) if kind != InvokeKind::Custom => {
                        Some(Entry { callee: it.index, caller, pc: it.pc, kind })
                    }
                    _ => None,
                }));
            }
        }
        self.entries[start..].sort_unstable_by_key(|entry| entry.callee);
        for group in self.entries[start..].chunk_by(|a, b| a.callee == b.callee) {
            let range = start..start + group.len();
            start = range.end;
            if let Ok(key) = key_of(dex, group[0].callee) {
                self.groups.entry(key).or_default().push(range);
            }
        }
        Ok(())
    }

    fn named(&self, group: &Range<usize>) -> Option<MethodRef> {
        let entry = self.entries[group.start];
        self.methods[entry.caller as usize].dex.method_ref(entry.callee).ok()
    }

    /// Each method that a call names, if its name is wanted, and whether it is static. One may come twice.
    pub fn callees(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<(MethodRef, bool)> {
        let mut groups: Vec<_> =
            self.groups.iter().filter(|(key, _)| is_wanted(key.0)).flat_map(|it| it.1).collect();
        groups.sort_unstable_by_key(|group| group.start);
        let is_static = |group: &Range<usize>| self.entries[group.start].kind == InvokeKind::Static;
        groups.into_iter().filter_map(|group| Some((self.named(group)?, is_static(group)))).collect()
    }

    /// Whether any call names a method with the name and the kinds of parameters that this one has.
    pub fn may_call(&self, method: OwnMethod<'d>) -> bool {
        key_of(method.dex, method.encoded.index).is_ok_and(|key| self.groups.contains_key(&key))
    }

    /// The calls that name one of these methods of a class, each with its caller's number.
    pub fn calls_in(&self, class: &str, names: &[&str]) -> Vec<(u32, Pc)> {
        let is_named = |name: &[u8]| names.iter().any(|it| it.as_bytes() == name);
        let groups = self.groups.iter().filter(|(key, _)| is_named(key.0)).flat_map(|it| it.1);
        let groups = groups.filter(|group| self.named(group).is_some_and(|named| named.class == class));
        let mut calls: Vec<_> =
            groups.flat_map(|it| &self.entries[it.clone()]).map(|it| (it.caller, it.pc)).collect();
        calls.sort_unstable();
        calls
    }

    /// The methods that add single letters to a string builder.
    pub fn callers_of_char_append(&self) -> impl Iterator<Item = OwnMethod<'d>> {
        let groups = self.groups.get(&(&b"append"[..], &b"LC"[..])).into_iter().flatten();
        groups.flat_map(|group| &self.entries[group.clone()]).map(|entry| self.methods[entry.caller as usize])
    }

    /// The calls of a target, with those that `all` has already, in the order of the file.
    pub fn find(
        &self,
        members: &Members<'d>,
        target: &Target<'d>,
        mut all: Vec<(u32, Call)>,
    ) -> Vec<Found<'d>> {
        let proto = &target.named.proto;
        let letters = [proto.return_type()].into_iter().chain(proto.parameters());
        let shorty: Vec<_> = letters.map(dalvik_dex::descriptor::shorty_letter).collect();
        // The map's keys outlive these.
        let groups: &FxHashMap<Key<'_>, _> = &self.groups;
        for group in groups.get(&(&*target.named.name, &shorty[..])).into_iter().flatten() {
            let Some(named) = self.named(group).filter(|named| named.proto == *proto) else { continue };
            let mut last = None;
            for entry in &self.entries[group.clone()] {
                let dex = self.methods[entry.caller as usize].dex;
                let known = last.filter(|&(kind, _)| kind == entry.kind);
                let (_, route) = *last.insert(
                    known.unwrap_or_else(|| (entry.kind, route(members, target, &named, dex, entry))),
                );
                all.extend(route.map(|route| (entry.caller, Call { pc: entry.pc, route })));
            }
        }
        all.sort_unstable_by_key(|&(caller, call)| (caller, call.pc));
        let found = |calls: &[(u32, Call)]| Found {
            caller: self.methods[calls[0].0 as usize],
            calls: calls.iter().map(|&(_, call)| call).collect(),
        };
        all.chunk_by(|a, b| a.0 == b.0).map(found).collect()
    }
}

fn key_of(dex: &DexFile, index: u32) -> Result<Key<'_>, DexError> {
    let id = dex.method_id(index)?;
    Ok((dex.string(id.name)?, dex.shorty(id.proto)?))
}

fn route<'d>(
    members: &Members<'d>,
    target: &Target<'d>,
    named: &MethodRef,
    dex: &'d DexFile,
    entry: &Entry,
) -> Option<Route> {
    let (app, declared) = (members.app(), members.app().method(named));
    let dispatches = matches!(entry.kind, InvokeKind::Virtual | InvokeKind::Interface);
    ((entry.kind == InvokeKind::Static) == target.is_static && entry.kind != InvokeKind::Polymorphic)
        .then_some(())?;
    let exact = if entry.kind == InvokeKind::Super { Route::Super } else { Route::Sole };
    let Some(own) = target.declared else {
        let is_inherited = || named.name != "<init>" && members.is_subtype(&named.class, &target.named.class);
        let is_call = declared.is_none() && (named.class == target.named.class || is_inherited());
        return is_call.then_some(if dispatches { Route::Virtual } else { exact });
    };
    if !dispatches {
        let is_inherited_constructor = named.name == "<init>" && named.class != target.named.class;
        return (declared == Some(own) && !is_inherited_constructor).then_some(exact);
    }
    let targets = app.targets_of(dex, entry.callee, true);
    let mut bodies = targets.own.iter().chain(&targets.natives);
    let is_sole =
        bodies.clone().eq([&own]) && targets.library.is_none() && targets.is_open == own.is_native();
    match declared {
        _ if is_sole => Some(Route::Sole),
        _ if declared == Some(own) => Some(Route::Virtual),
        _ if own.encoded.access.is_direct() => None,
        Some(_) => bodies.any(|&body| body == own).then_some(Route::Above),
        None => members.is_subtype(own.class(), &named.class).then_some(Route::Foreign),
    }
}

impl Members<'_> {
    /// No class of the app's is loaded for this.
    pub fn is_subtype(&self, class: &[u8], of: &[u8]) -> bool {
        let (app, session) = (self.app(), self.session);
        let is_below = |class: &[u8]| {
            let both = || session.loadable(class).zip(session.loadable(of));
            class == of
                || app.class(class).is_none()
                    && app.class(of).is_none()
                    && both()
                        .is_some_and(|(class, of)| class.runtime_class().is_subtype_of(of.runtime_class()))
        };
        app.ancestry(class).into_iter().any(is_below)
    }
}
