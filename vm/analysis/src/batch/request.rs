//! Reads one line of a batch.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::value::RawValue;

use crate::read::Argument;

pub struct Request<'a> {
    pub action: Action<'a>,
    /// The method or field.
    pub member: String,
    pub caller: Option<String>,
    pub limit: Option<Duration>,
}

pub enum Action<'a> {
    Call(Vec<Argument<'a>>),
    Get,
    Set(Argument<'a>),
}

/// Each is left as JSON, so that a complaint can name it, and a value be read as its Java type directs.
#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct Members<'a> {
    call: Option<&'a RawValue>,
    get: Option<&'a RawValue>,
    set: Option<&'a RawValue>,
    args: Option<&'a RawValue>,
    caller: Option<&'a RawValue>,
    timeout: Option<&'a RawValue>,
}

impl<'a> Request<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self, String> {
        let line = str::from_utf8(line).map_err(|cause| format!("the request is not UTF-8: {cause}"))?;
        let malformed = |cause: serde_json::Error| {
            format!("the request is not a JSON object: {cause}").replace("line 1 ", "")
        };
        let all: BTreeMap<String, &RawValue> =
            serde_json::from_str(line.trim_start_matches('\u{feff}')).map_err(malformed)?;
        let entries = all.iter().map(|(key, &json)| (key.as_str(), json));
        let members = Members::deserialize(MapDeserializer::new(entries)).map_err(malformed)?;

        let name = |key: &str, json: Option<&RawValue>| {
            json.map(String::deserialize).transpose().map_err(|_| format!("\"{key}\" takes a name in quotes"))
        };
        let named = [name("call", members.call)?, name("get", members.get)?, name("set", members.set)?];
        let caller = name("caller", members.caller)?;
        let argument = |json: &'a RawValue| Argument::Json(json.get());
        let (member, action, operand) = match named {
            [Some(method), None, None] => {
                let given = members.args.map(Vec::<&RawValue>::deserialize).transpose();
                let given = given.map_err(|_| "\"args\" takes an array")?.into_iter().flatten();
                (method, Action::Call(given.map(argument).collect()), Some("args"))
            }
            [None, Some(field), None] => (field, Action::Get, None),
            [None, None, Some(field)] => {
                let value = all.get("value").ok_or("\"set\" needs a \"value\"")?;
                (field, Action::Set(argument(value)), Some("value"))
            }
            _ => return Err("a request has exactly one of \"call\", \"get\" and \"set\"".to_owned()),
        };
        let is_of_use =
            |key: &str| matches!(key, "call" | "get" | "set" | "caller" | "timeout") || Some(key) == operand;
        if let Some(key) = all.keys().find(|key| !is_of_use(key)) {
            return Err(format!("this request has no use for \"{key}\""));
        }
        let limit = members.timeout.map(|json| {
            let time = json.get().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            time.ok_or(format!("\"timeout\" takes seconds, not {json}"))
        });
        Ok(Self { action, member, caller, limit: limit.transpose()? })
    }
}
