//! That a method passed the verifier, and what that rested on.
//!
//! Besides its own file, a verdict depends only on the answers to the questions that the verifier asked. Asking them
//! again, in order, loads the very classes that verifying would.

use std::cell::RefCell;

use dalvik_dex::model::{FieldRef, Member, MethodRef, Proto, Text};
use dalvik_dex::verify::{Ancestry, Classes};
use serde::{Deserialize, Serialize};

use crate::Key;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Verdict(Vec<(Question, u64)>);

#[derive(Clone, Serialize, Deserialize)]
enum Question {
    Ancestry(Box<[u8]>),
    /// Its class, name and descriptor.
    DeclaringClass(Box<[Box<[u8]>; 3]>),
}

impl Verdict {
    pub fn is_unconditional(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the questions get the same answers as they did.
    pub fn holds(&self, classes: &dyn Classes) -> bool {
        self.0.iter().all(|(question, answer)| *answer == question.ask(classes))
    }
}

impl Question {
    fn ask(&self, classes: &dyn Classes) -> u64 {
        match self {
            Self::Ancestry(descriptor) => hash_ancestry(classes.ancestry(descriptor).as_ref()),
            Self::DeclaringClass(parts) => {
                let [class, name, descriptor] = parts.each_ref().map(|part| Text::from_mutf8(part));
                let member = match descriptor.starts_with(b"(") {
                    true => Member::Method(MethodRef::new(class, name, Proto(descriptor))),
                    false => Member::Field(FieldRef::new(class, name, descriptor)),
                };
                hash_class(classes.declaring_class(&member).as_ref())
            }
        }
    }
}

fn hash_ancestry(answer: Option<&Ancestry>) -> u64 {
    answer.map_or(0, |Ancestry { is_interface, superclasses }| {
        superclasses.iter().fold(Key((*is_interface).into()), |key, class| key.and(class)).and(&[]).0 as u64
    })
}

fn hash_class(answer: Option<&Text>) -> u64 {
    answer.map_or(0, |class| Key::of(class).0 as u64)
}

/// Passes questions on, and notes them. It is for Android's rules, not the sandbox's.
pub struct Recorder<'a> {
    pub classes: &'a dyn Classes,
    pub verdict: RefCell<Verdict>,
}

impl Classes for Recorder<'_> {
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
        let answer = self.classes.ancestry(descriptor);
        self.verdict
            .borrow_mut()
            .0
            .push((Question::Ancestry(descriptor.into()), hash_ancestry(answer.as_ref())));
        answer
    }

    fn declaring_class(&self, member: &Member) -> Option<Text> {
        let answer = self.classes.declaring_class(member);
        let parts = match member {
            Member::Field(field) => [&field.class, &field.name, &field.descriptor],
            Member::Method(method) => [&method.class, &method.name, &method.proto.0],
        };
        let question = Question::DeclaringClass(Box::new(parts.map(|part| part.as_bytes().into())));
        self.verdict.borrow_mut().0.push((question, hash_class(answer.as_ref())));
        answer
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}

/// For verifying with no VM. A method passes for good if it passes without having asked this anything.
#[derive(Default)]
pub struct Silent {
    pub was_asked: std::cell::Cell<bool>,
}

impl Classes for Silent {
    fn ancestry(&self, _: &[u8]) -> Option<Ancestry> {
        self.was_asked.set(true);
        None
    }

    fn declaring_class(&self, _: &Member) -> Option<Text> {
        self.was_asked.set(true);
        None
    }

    fn trusts_missing_classes(&self) -> bool {
        true
    }
}
