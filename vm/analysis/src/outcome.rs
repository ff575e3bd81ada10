//! What batches and scans share: many calls in one VM, each with an outcome of its own.

use std::fmt;
use std::time::Duration;

use dalvik_api::{Error, Exception, Result};
use serde::Serialize;

use crate::session::Session;
use crate::{Datum, Text, advice, json};

/// What came of a request or a site. `{}` prints it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "error")]
#[non_exhaustive]
pub enum Outcome {
    /// The site's arguments, or something else that its result depends on, cannot be known.
    #[serde(rename = "not constant")]
    NotConstant,
    /// It ran out of time.
    #[serde(rename = "timeout")]
    Timeout {
        /// After how long.
        message: Text,
    },
    /// The request is malformed, or names nothing.
    #[serde(rename = "request")]
    Refused {
        /// What is wrong with it.
        message: Text,
    },
    /// Java threw.
    #[serde(untagged)]
    Threw {
        /// The exception's class, by its original name.
        #[serde(rename = "error")]
        class: Text,
        /// Its message.
        message: Option<Text>,
        /// The class and message of its cause, if it has no message of its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        cause: Option<Text>,
        /// The stubs that would get past it.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<Text>,
    },
    /// It ran to its end.
    #[serde(untagged)]
    Returned {
        /// Null for `void`.
        result: Datum,
    },
}

impl Outcome {
    /// The result, if there is one.
    pub fn result(&self) -> Option<&Datum> {
        if let Self::Returned { result } = self { Some(result) } else { None }
    }

    /// The end of the VM stays an error.
    pub(crate) fn of_failure(session: &Session, error: Error, limit: Option<Duration>) -> Result<Self> {
        match error {
            Error::Exception(exception) => Ok(thrown(session, &exception, limit)),
            Error::Timeout => {
                let seconds = limit.unwrap_or_default().as_secs_f64();
                Ok(Self::Timeout { message: format!("stopped after {seconds} seconds").into() })
            }
            Error::Exit(_) => Err(error),
            _ => Ok(Self::Refused { message: error.to_string().into() }),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::write(self)?)
    }
}

fn thrown(session: &Session, exception: &Exception, limit: Option<Duration>) -> Outcome {
    let name = |exception: &Exception| session.mapping.original_class(exception.class_name()).to_owned();
    // Rust's copy of the message has lost any lone surrogates.
    let exact = || exception.object()?.call("getMessage", &[]).ok()?.into_object()?.to_utf16().ok();
    let message = exception.message().map(|message| {
        let exact = message
            .contains(char::REPLACEMENT_CHARACTER)
            .then(|| within(session, limit, || Ok(exact())).ok()?);
        exact.flatten().map_or_else(|| message.into(), Text)
    });
    let cause = exception.cause().filter(|_| message.is_none()).map(|cause| {
        cause.message().map_or(name(cause), |message| format!("{}: {message}", name(cause))).into()
    });
    let hint = advice::for_exception(session, exception).map(Text::from);
    Outcome::Threw { class: name(exception).into(), message, cause, hint }
}

/// Makes `System.exit` fail the one call that tries it, and not all that are to come. A stub stays in place.
pub fn forbid_exit(session: &Session) -> Result<()> {
    let runtime = session.vm.class("java.lang.Runtime")?;
    ["exit", "halt"].into_iter().try_for_each(|name| {
        let method = runtime.method(name)?;
        if session.stubs.lock().contains(&method) {
            return Ok(());
        }
        let refusal =
            Exception::new("java.lang.SecurityException", "the program may not exit between requests");
        method.replace(move |_| Err(refusal.clone().into()))
    })
}

pub fn within<T>(session: &Session, limit: Option<Duration>, body: impl FnOnce() -> Result<T>) -> Result<T> {
    match limit {
        Some(limit) => session.vm.timeout(limit, body),
        None => body(),
    }
}

#[cfg(test)]
mod tests {
    use super::{Datum, Outcome, Text};

    #[test]
    fn each_outcome_has_its_members_in_order() {
        let threw = |message, hint| Outcome::Threw { class: "a.É".into(), message, cause: None, hint };
        for (outcome, json) in [
            (Outcome::NotConstant, r#"{"error":"not constant"}"#),
            (Outcome::Refused { message: "a\n".into() }, r#"{"error":"request","message":"a\u000a"}"#),
            (Outcome::Returned { result: Datum::Null }, r#"{"result":null}"#),
            (threw(None, Some("h".into())), r#"{"error":"a.\u00c9","message":null,"hint":"h"}"#),
            (threw(Some(Text(vec![0xd800])), None), r#"{"error":"a.\u00c9","message":"\ud800"}"#),
        ] {
            assert_eq!(outcome.to_string(), json);
        }
    }
}
