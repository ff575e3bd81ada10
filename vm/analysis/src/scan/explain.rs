//! Says why a site is not constant.

use dalvik_dex::model::MethodRef;

use super::World;
use super::evaluate::Cause;
use super::own::OwnMethod;
use super::sources::Source;
use super::state::Doubt;
use crate::mapping::Member;

pub const OPENS: &str = "loads code or uses reflection";
pub const WAY_OUT: &str = "--closed-world says that this does not matter";

impl<'d> World<'d> {
    pub fn original(&self, method: &MethodRef) -> Member {
        self.members.session.mapping.original_method(&Member::from_dex(
            &method.class,
            &method.name,
            &method.proto.0,
        ))
    }

    pub fn name_of(&self, method: OwnMethod<'d>) -> String {
        method.named().map(|named| self.original(&named).as_smali()).unwrap_or_default()
    }

    /// `subject` is what is not known, such as `argument 1`.
    pub fn explain_cause(&self, subject: &str, cause: &Cause) -> String {
        let (state, app) = (&self.members.state, self.members.app());
        let (what, doubt) = match cause {
            Cause::Parameter => ("a parameter".to_owned(), None),
            Cause::Field(named) => {
                let own = app.field_named(named).filter(|field| field.is_static());
                (named.to_string(), own.and_then(|field| state.basis_of(Source::Field(field)).err()))
            }
            Cause::Call(named) => (
                self.original(named).as_smali(),
                app.method(named).and_then(|own| state.basis_of(Source::Method(own)).err()),
            ),
            Cause::Shared => ("an object that other code may change".to_owned(), None),
            Cause::Choices => ("several choices, whose combinations may not all occur".to_owned(), None),
            Cause::Endless => ("a loop that has no known end, or is too long to follow".to_owned(), None),
            Cause::Unreached => return "no path leads to it".to_owned(),
            Cause::Other | Cause::Failed(_) => ("a value that cannot be worked out".to_owned(), None),
        };
        match (cause, doubt.and_then(|doubt| self.explain_doubt(doubt))) {
            (Cause::Field(_), Some(why)) if why.starts_with(&what) => format!("{subject} depends on {why}"),
            (_, Some(why)) => format!("{subject} depends on {what}, and so on {why}"),
            (_, None) => format!("{subject} depends on {what}"),
        }
    }

    /// What something depends on that cannot be known.
    pub fn explain_doubt(&self, doubt: Doubt<'d>) -> Option<String> {
        let references = &self.members.state.aliases.references;
        Some(match doubt {
            Doubt::Written(field, Some(writer)) => {
                format!("{}, which {} may change", field.named()?, self.name_of(writer))
            }
            Doubt::Written(field, None) if let Some(opener) = references.opener_of(field) => {
                format!(
                    "{}, and {} {OPENS} that may change it; {WAY_OUT}",
                    field.named()?,
                    self.name_of(opener)
                )
            }
            Doubt::Written(field, None) => {
                format!("{}, which code that is not in view may change", field.named()?)
            }
            Doubt::Reflected(opener) => {
                format!(
                    "a field that reflection reads, and {} {OPENS} that may find any; {WAY_OUT}",
                    self.name_of(opener)
                )
            }
            Doubt::Steered(native, other) => {
                format!(
                    "the native {}, whose state {} may change; {WAY_OUT}",
                    self.name_of(native),
                    self.name_of(other)
                )
            }
            Doubt::Asked(caller, index, changer) => {
                let asked = caller.dex.method_ref(index).ok()?;
                match changer {
                    Some(changer) => format!("{asked}, whose result {} may change", self.name_of(changer)),
                    None => format!("{asked}, whose result varies"),
                }
            }
        })
    }
}
