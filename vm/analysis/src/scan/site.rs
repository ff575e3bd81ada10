//! What a scan is asked, and what it says.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::{Datum, Outcome, Text, json};

/// How a scan is made.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScanOptions {
    /// The time for each site; 10 seconds if there is none, and 2 in looking for decoders.
    pub limit: Option<Duration>,
    /// Takes it that nothing out of view changes the app's state: native libraries, code that is loaded later,
    /// reflection that names neither class nor member, and calls of the scanned method that are not constant.
    pub is_closed_world: bool,
}

/// One call of a method that was scanned for, with one set of arguments. `{}` prints it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// The method that is called, unless the scan was for that one alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decoder: Option<Text>,
    /// The calling method, by its original names: `La/b/C;->name(I)V`.
    pub caller: Text,
    /// Where the call is in that, in code units.
    pub offset: u32,
    /// The wrappers that lie between the two, starting with the one that is called here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<Text>,
    /// How many sites there are for this call, if its arguments differ between paths or trips round a loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variants: Option<usize>,
    /// Without the receiver, if they are constant. A `Context` is the text `context`.
    #[serde(rename = "args", skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Vec<Datum>>,
    /// If only some are constant: those, each with its position from 0.
    #[serde(rename = "constant_args", skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub constant_arguments: Vec<(usize, Datum)>,
    /// Why it is not constant.
    #[serde(rename = "message", skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Text>,
    /// What came of making it.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What a method that returns no object has left in its arguments, by their positions. A `char[]` is text here,
    /// and an object of the app's is an array of its fields.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub changed: Vec<(usize, Datum)>,
    /// The classes and members of the platform that the program wanted meanwhile, and that are not here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Text>,
}

fn as_map<S: Serializer>(entries: &[(usize, Datum)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(entries.iter().map(|(position, value)| (position, value)))
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::write(self)?)
    }
}
