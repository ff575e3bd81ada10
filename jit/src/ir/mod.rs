//! The intermediate representation: static single assignment on a control-flow graph.
//!
//! - Checks are instructions, and give back the value that they checked. What needs a check uses its
//!   result, so data flow alone keeps a load below its null check.
//! - Constants, frame states and removed objects float outside the blocks.
//! - Only calls have exception edges. A check that has failed before is an ordinary branch.

/// An enum of plain variants, each with the word that stands for it in the IR's text.
macro_rules! named_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            pub fn from_name(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

mod blocks;
mod cfg;
mod check;
mod entity;
mod evaluate;
mod facts;
mod frame_state;
mod graph;
mod kernel;
mod memory;
mod op;
mod operands;
mod sources;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod types;
mod typing;
mod vector;

pub use blocks::{Switch, SwitchId};
pub use cfg::{Cfg, Loop};
pub use check::{Malformed, check};
pub use entity::{BitSet, Block, Entity, EntityMap, LoopId, Value, WorkSet};
pub use evaluate::{evaluate, holds};
pub use facts::{Facts, Range};
pub use frame_state::{FrameId, FrameShape, Handling, Position, RemovedId, RemovedShape};
pub use graph::{At, Graph, Values};
pub use kernel::Kernel;
pub use memory::{Access, Effects, Memory, Place, Semantics};
pub use op::*;
pub use sources::SourceId;
pub use text::{ParseError, Printer, parse};
pub use types::{Condition, Constant, Type};
pub use vector::{Lanes, Vector};
