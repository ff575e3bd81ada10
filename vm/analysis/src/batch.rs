//! `--batch`: answers calls, field reads and field writes, one JSON object a line.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use dalvik_run::{Class, Error, Field, Method, Object, Result, Value};
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::Refusal;
use super::answers::{self, Streams};
use super::call::read::Argument;
use super::call::target::{self, Target};
use super::call::{self, show};
use super::caller::Caller;
use super::json::Escape;
use super::session::Session;

struct Request<'a> {
    action: Action<'a>,
    /// The method or field.
    member: String,
    caller: Option<String>,
    limit: Option<Duration>,
}

enum Action<'a> {
    Call(Vec<Argument<'a>>),
    Get,
    Set(Argument<'a>),
}

impl<'a> Request<'a> {
    fn parse(line: &'a [u8]) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|cause| format!("the request is not UTF-8: {cause}"))?;
        let mut members: BTreeMap<String, &RawValue> =
            serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(|cause| {
                format!("the request is not a JSON object: {cause}").replace("line 1 ", "")
            })?;
        let mut text = |key: &str| {
            let json = members.remove(key).map_or("null", RawValue::get);
            serde_json::from_str::<Option<String>>(json)
                .map_err(|_| format!("\"{key}\" takes a name in quotes"))
        };
        let (named, caller) = ([text("call")?, text("get")?, text("set")?], text("caller")?);
        let mut take = |key| members.remove(key).map(RawValue::get);
        let (member, action) = match named {
            [Some(method), None, None] => {
                let all: Option<Vec<&RawValue>> = serde_json::from_str(take("args").unwrap_or("null"))
                    .map_err(|_| "\"args\" takes an array")?;
                (
                    method,
                    Action::Call(all.into_iter().flatten().map(|json| Argument::Json(json.get())).collect()),
                )
            }
            [None, Some(field), None] => (field, Action::Get),
            [None, None, Some(field)] => {
                (field, Action::Set(Argument::Json(take("value").ok_or("\"set\" needs a \"value\"")?)))
            }
            _ => return Err("a request has exactly one of \"call\", \"get\" and \"set\"".to_owned()),
        };
        let limit = take("timeout").filter(|&json| json != "null").map(|json| {
            let time = json.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.ok_or(format!("\"timeout\" takes seconds, not {json}"))
        });
        match members.keys().next() {
            Some(key) => Err(format!("this request has no use for \"{key}\"")),
            None => Ok(Self { action, member, caller, limit: limit.transpose()? }),
        }
    }
}

/// What requests have named so far, by spelling.
struct Batch {
    session: Session,
    targets: FxHashMap<String, Target>,
    fields: FxHashMap<String, (Class, Field)>,
    callers: FxHashMap<String, Caller>,
    /// One for each class, so that a call sees what an earlier request has set.
    receivers: FxHashMap<String, Object>,
}

/// `limit` is for a request that gives none. Returns the exit status.
pub fn run(
    session: Session,
    streams: &Streams,
    stubs: &[Method],
    limit: Option<Duration>,
) -> Result<i32, Refusal> {
    answers::forbid_exit(session, stubs)?;
    let (targets, fields, callers, receivers) = Default::default();
    let mut batch = Batch { session, targets, fields, callers, receivers };
    for line in BufReader::new(&streams.requests).split(b'\n') {
        let line = line.map_err(|cause| Refusal(format!("cannot read standard input: {cause}")))?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let request = Request::parse(&line).map_err(Error::Mismatch);
        let limit = request.as_ref().ok().and_then(|request| request.limit).or(limit);
        let result = request.and_then(|request| {
            answers::within(session, limit, || {
                show::json(session.vm, &batch.carry_out(request)?, Escape::NonAscii)
            })
        });
        match result
            .map(|json| format!("\"result\":{json}"))
            .or_else(|error| answers::failure(session, error, limit))
        {
            Ok(answer) if streams.answer(&answer)? => {}
            ended => return call::finish(session.vm, ended.map(|_| 0)),
        }
    }
    call::finish(session.vm, Ok(0))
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

impl Batch {
    fn carry_out(&mut self, Request { action, member, caller, .. }: Request) -> Result<Value> {
        let Self { session, targets, fields, callers, receivers } = self;
        let session = *session;
        let caller = caller
            .map(|name| cached(callers, &name, || Caller::named(session, &name)).copied())
            .transpose()?;
        let mut receiver =
            |class: &Class| cached(receivers, &class.name(), || target::receiver(session, class)).cloned();
        Caller::pose(caller, session, || {
            if let Action::Call(given) = &action {
                let target = cached(targets, &member, || Target::find(session, &member))?;
                let (method, arguments) = target.choose(given)?;
                return target.call(method, arguments, receiver);
            }
            let (class, field) = cached(fields, &member, || session.field(&member))?;
            let object = (!field.is_static()).then(|| receiver(class)).transpose()?;
            match action {
                Action::Set(value) => field
                    .set(object.as_ref(), value.read(session.vm, &field.type_name())?)
                    .map(|()| Value::Void),
                _ => field.get(object.as_ref()),
            }
        })
    }
}
