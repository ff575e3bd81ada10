//! Checks a method before it first runs.

use crate::{Method, Scope, Throws};

impl Scope<'_> {
    /// Throws `VerifyError` unless `method`, which has code, may run. The library is trusted.
    pub fn verify(&mut self, method: &'static Method) -> Throws<()> {
        if method.class.loader.is_boot() {
            return Ok(());
        }
        method
            .flow()
            .map(drop)
            .map_err(|cause| self.throw_new("java.lang.VerifyError", format_args!("{method}: {cause}")))
    }
}
