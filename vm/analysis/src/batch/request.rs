//! Reads one line of a batch.

use std::collections::BTreeMap;
use std::time::Duration;

use dalvik_api::Value;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Argument;

pub struct Request {
    pub action: Action,
    /// The method or field, or the name to drop.
    pub member: String,
    pub receiver: Option<Value>,
    /// The name under which the result is kept.
    pub keep: Option<String>,
    pub caller: Option<String>,
    pub limit: Option<Duration>,
}

pub enum Action {
    Call(Vec<Argument>),
    Get,
    Set(Argument),
    Drop,
}

/// Each is left as JSON, so that a complaint can name it, and a value be read as its Java type directs.
pub struct Members<'a>(BTreeMap<String, &'a RawValue>);

/// What a request can ask for, and the members that it may have besides.
const ACTIONS: [(&str, &[&str]); 5] = [
    ("call", &["args", "this", "keep", "caller", "timeout"]),
    ("new", &["args", "keep", "caller", "timeout"]),
    ("get", &["this", "keep", "caller", "timeout"]),
    ("set", &["value", "this", "caller", "timeout"]),
    ("drop", &[]),
];

impl<'a> Members<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|cause| format!("the request is not UTF-8: {cause}"))?;
        let members = serde_json::from_str(line.trim_start_matches('\u{feff}'));
        members
            .map(Self)
            .map_err(|cause| format!("the request is not a JSON object: {cause}").replace("line 1 ", ""))
    }

    /// As an answer gives it back: on one line, with no spaces, and in ASCII.
    pub fn id(&self) -> Option<String> {
        self.0.get("id").map(|id| crate::json::compact(id.get()))
    }

    fn name(&self, key: &str) -> Result<Option<String>, String> {
        let name = self.0.get(key).map(|&json| String::deserialize(json));
        name.transpose().map_err(|_| format!("\"{key}\" takes a name in quotes"))
    }

    pub fn request(&self, kept: &FxHashMap<String, Value>) -> Result<Request, String> {
        let asked: Vec<_> = ACTIONS.into_iter().filter(|&(action, _)| self.0.contains_key(action)).collect();
        let [(asked, others)] = asked[..] else {
            return Err(r#"a request has exactly one of "call", "get", "set", "new" and "drop""#.to_owned());
        };
        let mut member = self.name(asked)?.unwrap_or_default();
        if let Some(key) =
            self.0.keys().find(|&key| !["id", asked].contains(&&**key) && !others.contains(&&**key))
        {
            return Err(format!("this request has no use for \"{key}\""));
        }
        let read = |json: &RawValue| Argument::from_json(json.get(), &mut |name| kept.get(name).cloned());
        let arguments = || match self.0.get("args").map(|json| read(json)).transpose()? {
            Some(Argument::List(arguments)) => Ok(arguments),
            None => Ok(Vec::new()),
            Some(_) => Err("\"args\" takes an array".to_owned()),
        };
        let action = match asked {
            "call" => Action::Call(arguments()?),
            "new" => {
                member = constructor_of(&member);
                Action::Call(arguments()?)
            }
            "get" => Action::Get,
            "set" => Action::Set(read(self.0.get("value").ok_or("\"set\" needs a \"value\"")?)?),
            _ => Action::Drop,
        };
        let receiver = self.0.get("this").map(|json| match read(json)? {
            Argument::Value(value) => Ok(value),
            Argument::Text(name) => {
                kept.get(&name.to_string()).cloned().ok_or(format!("nothing is kept as {name:?}"))
            }
            _ => Err("\"this\" takes the name of a kept result".to_owned()),
        });
        let limit = self.0.get("timeout").map(|json| {
            let time = json.get().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.ok_or(format!("\"timeout\" takes seconds, not {json}"))
        });
        let (keep, caller) = (self.name("keep")?, self.name("caller")?);
        Ok(Request {
            action,
            member,
            receiver: receiver.transpose()?,
            keep,
            caller,
            limit: limit.transpose()?,
        })
    }
}

/// `a.b.C.<init>(int)` for `a.b.C(int)`.
fn constructor_of(class: &str) -> String {
    let (class, signature) = crate::session::split_signature(class);
    format!("{class}{}<init>{signature}", if class.ends_with(';') { "->" } else { "." })
}
