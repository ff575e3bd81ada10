//! What the verifier can find.

use crate::code::{DecodeError, Pc, Register};
use crate::flow::FlowError;
use crate::{DexError, Origin};

/// A method that must not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {method}: {}{rule}", .pc.map(|pc| format!("at {pc:#x}: ")).unwrap_or_default())]
pub struct VerifyError {
    pub file: Origin,
    /// As smali spells it.
    pub method: String,
    /// In code units. `None` if the fault is in no one instruction, or if `rule` says where it is.
    pub pc: Option<Pc>,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rule {
    #[error("{}", .0.fault)]
    File(#[from] DexError),
    #[error(transparent)]
    Flow(#[from] FlowError),
    #[error("register v{register} holds {found}, but {expected} is expected")]
    WrongType { register: Register, found: String, expected: String },
    #[error("{opcode} does not fit {subject} of type {found}")]
    WrongOpcode { opcode: &'static str, subject: &'static str, found: String },
    #[error("the call passes {found} argument registers, but its prototype needs {expected}")]
    ArgumentCount { found: usize, expected: usize },
    #[error("{0:?} is not a valid type here")]
    BadType(String),
    #[error("a prototype's shorty does not match its types")]
    BadShorty,
    #[error("a long or double argument must be in two consecutive registers")]
    SplitPair,
    #[error("move-result must directly follow a call that returns a value, and be reached only from it")]
    StrayMoveResult,
    #[error("move-exception must start a handler, and be reached only by exceptions")]
    StrayMoveException,
    #[error("a constructor is called only by invoke-direct, and a static initializer never")]
    CallOfInitializer,
    #[error("invoke-polymorphic can call only methods of MethodHandle and VarHandle")]
    NotPolymorphic,
    #[error("the constructor returns without having called another constructor on `this`")]
    NeverInitialized,
    #[error("the sandbox lets no constructor of the class library be skipped")]
    SkippedConstructor,
    #[error("only goto/32 may branch to itself")]
    BranchToItself,
    #[error("the payload is not on a 4-byte boundary")]
    MisalignedPayload,
    #[error("the keys of the switch are not in ascending order")]
    UnsortedKeys,
    #[error("a try range starts in the middle of an instruction")]
    BadTryStart,
    #[error("the method's types take too long to settle")]
    TooComplex,
}

impl From<DecodeError> for Rule {
    fn from(error: DecodeError) -> Rule {
        Rule::Flow(error.into())
    }
}

/// A fault in a file's tables or in a class's definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StructureError {
    #[error(transparent)]
    File(#[from] DexError),
    #[error("{file}: corrupt: {subject} {problem}")]
    Invalid { file: Origin, subject: String, problem: &'static str },
}

/// A broken rule, before the method is named.
pub(super) struct Fault {
    pub pc: Option<Pc>,
    pub rule: Rule,
}

impl<T: Into<Rule>> From<T> for Fault {
    fn from(rule: T) -> Fault {
        Fault { pc: None, rule: rule.into() }
    }
}

impl Rule {
    pub(super) fn at(self, pc: Pc) -> Fault {
        Fault { pc: Some(pc), rule: self }
    }
}

pub(super) fn require(holds: bool, rule: Rule) -> Result<(), Rule> {
    if holds { Ok(()) } else { Err(rule) }
}
