//! Answers calls, field reads and field writes, one JSON object at a time.

mod request;

use std::fmt;
use std::time::Duration;

use dalvik_api::{Class, Error, Field, Object, Result, Value};
use request::{Action, Members, Request};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::session::{self, Session};
use crate::{Caller, Datum, Outcome, Target, Text, json, outcome, target};

/// Answers the requests of `--batch`. It keeps an instance of each class whose members they name.
pub struct Batch<'a> {
    session: &'a Session,
    limit: Option<Duration>,
    /// These three are what requests have named so far, by spelling.
    targets: FxHashMap<String, Target<'a>>,
    fields: FxHashMap<String, (Class, Field)>,
    callers: FxHashMap<String, Caller<'a>>,
    /// One for each class, so that a call sees what an earlier request has set.
    receivers: FxHashMap<String, Object>,
    /// Results, by the names that requests have given them.
    kept: FxHashMap<String, Value>,
}

/// What a [`Batch`] answers. `{}` prints it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The request's `id`, as JSON.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "write_id")]
    pub id: Option<String>,
    /// What came of the request.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The classes and members of the platform that the program wanted meanwhile, and that are not here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Text>,
}

fn write_id<S: Serializer>(id: &Option<String>, to: S) -> Result<S::Ok, S::Error> {
    json::verbatim(id.clone().unwrap_or_default(), to)
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::write(self)?)
    }
}

fn cached<'a, T>(
    known: &'a mut FxHashMap<String, T>,
    key: &str,
    find: impl FnOnce() -> Result<T>,
) -> Result<&'a T> {
    if !known.contains_key(key) {
        known.insert(key.to_owned(), find()?);
    }
    Ok(&known[key])
}

impl<'a> Batch<'a> {
    pub(crate) fn new(session: &'a Session, limit: Option<Duration>) -> Result<Self> {
        outcome::forbid_exit(session)?;
        let (targets, fields, callers, receivers, kept) = Default::default();
        Ok(Self { session, limit, targets, fields, callers, receivers, kept })
    }

    /// Carries out a request such as `{"call":"a.b.C.name","args":["x",3]}`. It fails only if the VM has ended.
    pub fn answer(&mut self, request: impl AsRef<[u8]>) -> Result<Answer> {
        let (session, members) = (self.session, Members::parse(request.as_ref()));
        let id = members.as_ref().ok().and_then(Members::id);
        let request = members.and_then(|members| members.request(&self.kept)).map_err(Error::Mismatch);
        let limit = request.as_ref().ok().and_then(|request| request.limit).or(self.limit);
        let result = request.and_then(|request| {
            outcome::within(session, limit, || {
                let result = self.carry_out(&request)?;
                self.kept.extend(request.keep.map(|name| (name, result.clone())));
                Datum::of(&session.vm, &result)
            })
        });
        let outcome = result
            .map(|result| Outcome::Returned { result })
            .or_else(|error| Outcome::of_failure(session, error, limit))?;
        Ok(Answer { id, outcome, missing: session.missing.lock().take() })
    }

    fn carry_out(&mut self, Request { action, member, receiver, caller, .. }: &Request) -> Result<Value> {
        let Self { session, targets, fields, callers, receivers, kept, .. } = self;
        let session = *session;
        let caller =
            caller.as_ref().map(|name| cached(callers, name, || Caller::named(session, name))).transpose()?;
        let not_an_object = || Error::Mismatch("what \"this\" names is no object".to_owned());
        let given =
            receiver.clone().map(|value| value.into_object().ok_or_else(not_an_object)).transpose()?;
        // The member of a given receiver needs no class.
        let holder = given.as_ref().filter(|_| session::split(member).is_none());
        let mut receiver = |class: &Class| match &given {
            Some(object) => Ok(object.clone()),
            None => cached(receivers, &class.name(), || target::receiver(session, class)).cloned(),
        };
        Caller::pose_if_any(caller, || {
            let (class, field) = match (action, holder) {
                (Action::Drop, _) => {
                    let dropped = kept.remove(member).map(|_| Value::Void);
                    return dropped.ok_or_else(|| Error::NotFound(format!("nothing is kept as {member:?}")));
                }
                (Action::Call(arguments), Some(object)) => {
                    return Target::of_object(session, object, member)?.call_on(holder, arguments, None);
                }
                (Action::Call(arguments), None) => {
                    let target = cached(targets, member, || Target::find(session, member))?;
                    let (method, arguments) = target.choose(arguments)?;
                    return target.invoke(method, arguments, receiver);
                }
                (_, Some(object)) => (object.class(), session.field_of(object, member)?),
                (_, None) => cached(fields, member, || session.field(member))?.clone(),
            };
            let object = (!field.is_static()).then(|| receiver(&class)).transpose()?;
            match action {
                Action::Set(value) => field
                    .set(object.as_ref(), value.read(&session.vm, &field.type_name())?)
                    .map(|()| Value::Void),
                _ => field.get(object.as_ref()),
            }
        })
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("limit", &self.limit).finish_non_exhaustive()
    }
}
