//! Makes loaders that exchange objects agree on what the names of their classes mean.
//!
//! The verifier compares classes by name, within one loader. Where a field or a call joins two loaders, each
//! name in its descriptor must be one class to both. Nothing is loaded to find out: the demand is noted, and
//! whichever loader comes to know the name second is held to it.

use dalvik_dex::descriptor;
use dalvik_known::Known;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LinkError, Loader};
use crate::{Class, Scope, Unheld};

/// By the descriptor of a class. A loader is in at most one agreement for each.
#[derive(Default)]
pub(super) struct Constraints(Mutex<FxHashMap<Box<[u8]>, Vec<Agreement>>>);

struct Agreement {
    loaders: FxHashSet<Unheld<Loader>>,
    meaning: Option<Meaning>,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Class(Unheld<Class>),
    /// Verified code relies on there being no such class.
    Missing,
}

impl Meaning {
    fn of(class: &Class) -> Self {
        // SAFETY: `forget_unloading` takes it out of the table.
        Self::Class(unsafe { Unheld::new(class) })
    }
}

/// The place in `all` of the agreement that `loader` is in, which is a new one if it was in none.
fn agreement_of(all: &mut Vec<Agreement>, loader: &Loader, name: &[u8]) -> usize {
    all.iter().position(|agreement| agreement.loaders.contains(loader)).unwrap_or_else(|| {
        let meaning = loader.recorded_class(name).map(Meaning::of);
        // SAFETY: as in `Meaning::of`.
        let loader = unsafe { Unheld::new(loader) };
        all.push(Agreement { loaders: FxHashSet::from_iter([loader]), meaning });
        all.len() - 1
    })
}

/// The descriptors of the classes in that of a field or a method.
fn classes_in(mut descriptor: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        descriptor = &descriptor[descriptor.iter().position(|&byte| byte == b'L')?..];
        descriptor.split_off(..=descriptor.iter().position(|&byte| byte == b';')?)
    })
}

fn violation(name: &[u8], meanings: [Option<Meaning>; 2]) -> LinkError {
    let cause = if meanings.contains(&Some(Meaning::Missing)) {
        "was missing when code that uses it was verified, so in the sandbox it must stay so"
    } else {
        "is one class to one loader, and another to a loader that it is linked with"
    };
    let message = format!("loader constraint violation: {} {cause}", descriptor::java_name(name));
    LinkError::new(Known::LinkageError, message)
}

fn contest(name: &[u8]) -> LinkError {
    let message = format!(
        "loader constraint violation: the class path has its own {}, but the class library needs dalvik-run's here",
        descriptor::java_name(name)
    );
    LinkError::new(Known::LinkageError, message)
}

impl Constraints {
    /// Runs `record`, which gives `class` to `loader`, unless that breaks an agreement.
    pub(super) fn admit<T>(
        &self,
        loader: &Loader,
        class: &Class,
        record: impl FnOnce() -> T,
    ) -> Result<T, LinkError> {
        let mut table = self.0.lock();
        let mut all = table.get_mut(class.descriptor()).into_iter().flatten();
        if let Some(Agreement { meaning, .. }) = all.find(|agreement| agreement.loaders.contains(loader))
            && loader.recorded_class(class.descriptor()).is_none()
            && *meaning.get_or_insert(Meaning::of(class)) != Meaning::of(class)
        {
            return Err(violation(class.descriptor(), [*meaning, None]));
        }
        Ok(record())
    }

    fn unite(&self, name: &[u8], loaders: [&Loader; 2]) -> Result<(), LinkError> {
        let mut table = self.0.lock();
        let all = table.entry(name.into()).or_default();
        let mut places = loaders.map(|loader| agreement_of(all, loader, name));
        places.sort_unstable();
        let [kept, dropped] = places;
        match places.map(|place| all[place].meaning) {
            meanings @ [Some(first), Some(second)] if first != second => {
                return Err(violation(name, meanings));
            }
            _ if kept == dropped => {}
            [first, second] => {
                let dropped = all.swap_remove(dropped);
                all[kept].loaders.extend(dropped.loaders);
                all[kept].meaning = first.or(second);
            }
        }
        Ok(())
    }

    /// A class that is being unloaded has no instances left, so its name is free again.
    pub(super) fn forget_unloading(&self) {
        self.0.lock().retain(|_, all| {
            all.retain_mut(|Agreement { loaders, meaning }| {
                meaning.take_if(|it| matches!(it, Meaning::Class(class) if class.group().is_unloading()));
                loaders.retain(|loader| !loader.group().is_unloading());
                !loaders.is_empty()
            });
            !all.is_empty()
        });
    }
}

impl Loader {
    /// Demands that the classes in a field's or method's descriptor be the same to `other`.
    ///
    /// With the library there is nothing to note: in the sandbox, no other loader can give one of its names to a class,
    /// unless it has yielded that name.
    pub(crate) fn agree_with<D: AsRef<[u8]>>(
        &self,
        other: &Self,
        descriptor: impl FnOnce() -> D,
    ) -> Result<(), LinkError> {
        if self == other {
            return Ok(());
        }
        if self.is_boot() || other.is_boot() {
            let descriptor = descriptor();
            let contested = classes_in(descriptor.as_ref()).find(|name| self.rules.policy.yields(name));
            return contested.map_or(Ok(()), |name| Err(contest(name)));
        }
        let is_settled = |name: &[u8]| {
            name.starts_with(b"Ljava/")
                || self.recorded_class(name).is_some_and(|class| other.recorded_class(name) == Some(class))
        };
        let descriptor = descriptor();
        let mut open = classes_in(descriptor.as_ref()).filter(|name| !is_settled(name));
        open.try_for_each(|name| self.rules.constraints.unite(name, [self, other]))
    }

    /// For a class that this loader has failed to load. From now on it stays missing, unless the loader is
    /// bound to agree with one that has it: then that class is returned.
    pub(super) fn settle_missing<'a>(&self, _running: &'a Scope<'_>, name: &[u8]) -> Option<&'a Class> {
        let mut table = self.rules.constraints.0.lock();
        let all = table.entry(name.into()).or_default();
        let place = agreement_of(all, self, name);
        match *all[place].meaning.get_or_insert(Meaning::Missing) {
            // SAFETY: it is in the table, so it is loaded at least until the next safepoint.
            Meaning::Class(class) => Some(unsafe { class.get() }),
            Meaning::Missing => None,
        }
    }
}
