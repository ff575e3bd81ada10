//! The classes that one method names, and how they are related.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::flow::ValueType;
use crate::model::{Member, Text};

pub(super) const OBJECT: &[u8] = b"Ljava/lang/Object;";

/// What the verifier asks about the classes that the method's own class can see. It asks only when names
/// alone do not settle a question.
pub trait Classes {
    /// `None` if the class, which is no array, is missing or cannot be loaded.
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry>;

    /// The class that declares what the reference resolves to; `None` if it resolves to nothing.
    fn declaring_class(&self, member: &Member) -> Option<Text>;

    /// Whether an object may be used as an instance of a missing class, which might be an interface.
    ///
    /// Android allows it. But a missing type may in turn be used as any other, on the ground that its only
    /// value is null, so hostile code could forge a cast this way.
    fn trusts_missing_classes(&self) -> bool;

    /// Whether the constructor with this method index, which is an ancestor's, is enough for an object of
    /// `class`. On Android it always is.
    fn may_construct(&self, _class: &[u8], _constructor: u32) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ancestry {
    pub is_interface: bool,
    /// From the direct superclass up to `Object`.
    pub superclasses: Vec<Text>,
}

/// A class or array type. Equal descriptors have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClassId(u32);

pub(super) struct Hierarchy<'a> {
    pub classes: &'a dyn Classes,
    descriptors: Vec<Text>,
    ids: FxHashMap<Text, ClassId>,
    ancestries: FxHashMap<ClassId, Option<Rc<Ancestry>>>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(classes: &'a dyn Classes) -> Self {
        Self { classes, descriptors: Vec::new(), ids: FxHashMap::default(), ancestries: FxHashMap::default() }
    }

    pub fn id(&mut self, descriptor: &[u8]) -> ClassId {
        if let Some(&id) = self.ids.get(descriptor) {
            return id;
        }
        let (id, descriptor) = (ClassId(self.descriptors.len() as u32), Text::from_mutf8(descriptor));
        self.descriptors.push(descriptor.clone());
        self.ids.insert(descriptor, id);
        id
    }

    pub fn descriptor(&self, class: ClassId) -> &Text {
        &self.descriptors[class.0 as usize]
    }

    /// The type of the elements, if it is an array of references.
    fn component(&mut self, array: ClassId) -> Option<ClassId> {
        let descriptor = self.descriptor(array).clone();
        matches!(*descriptor, [b'[', b'[' | b'L', ..]).then(|| self.id(&descriptor[1..]))
    }

    fn is_object(&self, class: ClassId) -> bool {
        **self.descriptor(class) == *OBJECT
    }

    /// An array is missing if its elements' class is.
    fn ancestry(&mut self, class: ClassId) -> Option<Rc<Ancestry>> {
        if let Some(known) = self.ancestries.get(&class) {
            return known.clone();
        }
        let ancestry = if self.descriptor(class).starts_with(b"[") {
            let exists = self.component(class).is_none_or(|component| !self.is_missing(component));
            exists.then(|| Ancestry { is_interface: false, superclasses: vec![Text::from_mutf8(OBJECT)] })
        } else {
            self.classes.ancestry(self.descriptor(class))
        };
        self.ancestries.entry(class).or_insert(ancestry.map(Rc::new)).clone()
    }

    pub fn is_missing(&mut self, class: ClassId) -> bool {
        self.ancestry(class).is_none()
    }

    fn is_interface(&mut self, class: ClassId) -> bool {
        self.ancestry(class).is_some_and(|ancestry| ancestry.is_interface)
    }

    /// Anything may be used as an interface: calls through one are checked as they run.
    pub fn is_assignable(&mut self, from: ClassId, to: ClassId) -> bool {
        if from == to || self.is_object(to) {
            return true;
        }
        if let (Some(from), Some(to)) = (self.component(from), self.component(to)) {
            return self.is_assignable(from, to);
        }
        if self.is_interface(to) {
            return true;
        }
        let Some(ancestry) = self.ancestry(from) else { return true };
        ancestry.superclasses.contains(self.descriptor(to))
            || self.is_missing(to) && self.classes.trusts_missing_classes()
    }

    /// The nearest common superclass. A missing class has no instances, so it adds nothing.
    pub fn join(&mut self, old: ClassId, new: ClassId) -> ClassId {
        if old == new || self.is_object(old) {
            return old;
        }
        if self.is_object(new) {
            return new;
        }
        if let (Some(old), Some(new)) = (self.component(old), self.component(new)) {
            let component = self.join(old, new);
            return self.id(&[b"[", &**self.descriptor(component)].concat());
        }
        let Some(of_new) = self.ancestry(new) else { return old };
        let Some(of_old) = self.ancestry(old) else { return new };
        let from_the_top = |ancestry: &Ancestry, class| -> Vec<Text> {
            ancestry.superclasses.iter().rev().chain([self.descriptor(class)]).cloned().collect()
        };
        let pairs = from_the_top(&of_old, old).into_iter().zip(from_the_top(&of_new, new));
        let common = pairs.take_while(|(first, second)| first == second).last();
        self.id(common.as_ref().map_or(OBJECT, |(class, _)| class))
    }

    /// The type of a `known` that has passed a test for being an instance of `tested`; `None` if none can. It
    /// adds what the hierarchy says to [`ValueType::narrowed_to`].
    pub fn narrow(&mut self, known: ClassId, tested: ClassId) -> Option<ClassId> {
        let [held, wanted] = [known, tested].map(|class| ValueType::of(self.descriptor(class)));
        if held.narrowed_to(wanted) == ValueType::Null {
            return None;
        }
        let says_more = known == tested
            || self.is_object(known)
            || self.is_missing(tested)
            || !self.is_interface(tested)
                && !self.is_assignable(known, tested)
                && self.is_assignable(tested, known);
        Some(if says_more { tested } else { known })
    }
}
