//! The methods that a spelling or a pattern means, which the VM need not have.

use dalvik_api::{Error, Result};
use dalvik_dex::model::{MethodRef, Text};
use dalvik_dex::mutf8;
use dalvik_engine::Pattern;
use dalvik_engine::inside::InsideMethod;
use dalvik_engine::names::descriptor_for;

use super::World;
use super::members::reference_to;
use super::own::OwnMethod;
use crate::mapping::Member;
use crate::session;

/// A method to scan for.
#[derive(Clone, PartialEq)]
pub struct Target<'d> {
    pub named: MethodRef,
    /// Unless it is the platform's.
    pub declared: Option<OwnMethod<'d>>,
    pub is_static: bool,
}

impl<'d> Target<'d> {
    pub fn own(method: OwnMethod<'d>) -> Option<Self> {
        Some(Self {
            named: method.named()?,
            declared: Some(method),
            is_static: method.encoded.access.is_static(),
        })
    }

    pub fn has_receiver(&self) -> bool {
        !self.is_static && self.named.name != "<init>"
    }
}

pub fn is_pattern(spelling: &str) -> bool {
    spelling.contains('*') || spelling.contains(',') && !spelling.contains('(')
}

impl<'d> World<'d> {
    /// At least one.
    pub fn targets(&self, spelling: &str) -> Result<Vec<Target<'d>>> {
        if is_pattern(spelling) {
            let found = self.matching(spelling);
            let none = || Error::NotFound(format!("no method matches the pattern {spelling}"));
            return Some(found).filter(|found| !found.is_empty()).ok_or_else(none);
        }
        match self.members.session.method(spelling) {
            Ok(method) => {
                let named = reference_to(method.runtime_method());
                Ok(vec![Target {
                    declared: self.members.app().method(&named),
                    named,
                    is_static: method.is_static(),
                }])
            }
            Err(error @ Error::NotFound(_)) => {
                Some(self.lacking(spelling)).filter(|it| !it.is_empty()).ok_or(error)
            }
            Err(error) => Err(error),
        }
    }

    /// The overloads that the file calls of a method of the platform's.
    fn lacking(&self, spelling: &str) -> Vec<Target<'d>> {
        let Some((class, member)) = session::split(spelling) else { return Vec::new() };
        let (class, (name, signature)) = (descriptor_for(class), session::split_signature(member));
        let (name, mut found) = (mutf8::encode(name), Vec::new());
        for (named, is_static) in self.calls.callees(|it| *it == *name) {
            if session::has_signature(&Member::from_dex(&class, &name, &named.proto.0), signature)
                && self.members.app().method(&named).is_none()
                && self.members.is_subtype(&named.class, &class)
            {
                let named = MethodRef { class: Text::from_mutf8(&class), ..named };
                add_once(&mut found, Target { named, declared: None, is_static });
            }
        }
        found
    }

    /// Constructors count only if the pattern names them, and abstract methods only if no other matches.
    fn matching(&self, spelling: &str) -> Vec<Target<'d>> {
        let (pattern, app) = (Pattern::new(spelling), self.members.app());
        let is_callable =
            |name: &[u8]| !name.starts_with(b"<") || name == b"<init>" && spelling.contains("<init>");
        let matches = |named: &MethodRef| pattern.matches(&self.original(named).qualified_name());
        let own =
            self.calls.methods.iter().filter(|it| is_callable(it.name())).filter_map(|&it| Target::own(it));
        let (abstracts, mut found): (Vec<_>, Vec<_>) = own
            .filter(|it| matches(&it.named))
            .partition(|it| it.declared.is_some_and(OwnMethod::is_abstract));
        let mut foreign = Vec::new();
        for (named, is_static) in self.calls.callees(is_callable) {
            // A class of the app's may be named for what it inherits.
            let holder = app.lineage(&named.class).last().map(|class| Text::from_mutf8(class));
            let inherited = MethodRef { class: holder.unwrap_or(named.class.clone()), ..named.clone() };
            if matches(&inherited) && app.method(&named).is_none() {
                add_once(&mut foreign, Target { named: inherited, declared: None, is_static });
            }
        }
        // A call of one that a subclass inherits is found for its superclass too.
        let is_covered = |it: &Target<'d>, other: &Target<'d>| {
            it != other
                && (&it.named.name, &it.named.proto) == (&other.named.name, &other.named.proto)
                && it.named.name != "<init>"
                && self.members.is_subtype(&it.named.class, &other.named.class)
        };
        found.extend(foreign.iter().filter(|it| !foreign.iter().any(|other| is_covered(it, other))).cloned());
        if found.is_empty() { abstracts } else { found }
    }
}

fn add_once<'d>(all: &mut Vec<Target<'d>>, target: Target<'d>) {
    if !all.contains(&target) {
        all.push(target);
    }
}
