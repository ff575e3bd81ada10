//! An error and its causes, in one line.

use std::error::Error;

/// A cause that the message has already is left out.
pub fn with_causes(error: &dyn Error) -> String {
    let mut message = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()).map(ToString::to_string) {
        if !message.contains(&cause) {
            message += &format!("; caused by {cause}");
        }
    }
    message
}
