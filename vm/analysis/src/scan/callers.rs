//! The instructions of one calling method, as callers to pose as.

use dalvik_dex::DexFile;
use dalvik_dex::code::Pc;
use dalvik_dex::model::MethodRef;
use dalvik_run::Result;

use super::sites::CallingMethod;
use crate::cli::Refusal;
use crate::cli::caller::Caller;
use crate::cli::session::Session;

pub struct Callers<'a> {
    session: Session,
    dex: &'a DexFile,
    pub calling: &'a CallingMethod,
    pub named: MethodRef,
    /// `None` if its class cannot be loaded.
    real: Option<Caller>,
}

impl<'a> Callers<'a> {
    pub fn new(session: Session, dex: &'a DexFile, calling: &'a CallingMethod) -> Result<Self, Refusal> {
        let named = dex.method_ref(calling.method.index)?;
        let fits = |method: &dalvik_core::Method| {
            *method.name() == *named.name && *method.descriptor() == *named.proto.0
        };
        Ok(Self { session, dex, calling, real: Caller::in_class(session, &named.class, 0, fits), named })
    }

    pub fn at(&self, pc: Pc) -> Result<Caller> {
        self.real.map(|caller| Ok(caller.at(pc))).unwrap_or_else(|| {
            let line = self
                .calling
                .method
                .code_offset
                .and_then(|code| self.dex.code_item(code).ok()?.line_at(pc).ok()?);
            let file = self
                .calling
                .class
                .source_file
                .and_then(|file| self.dex.text(file).ok())
                .filter(|_| line.is_some());
            Caller::invented(self.session, &self.named.class, &self.named.name, file, line.or(Some(pc)))
        })
    }
}
