//! What the linker is given by whoever makes a VM: a class library, and a policy for the names that it lacks.

use dalvik_dex::Bytes;
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, Text};
use rustc_hash::FxHashMap;

/// The classes of the boot loader.
///
/// # Safety
/// Its code is run with no verification, so it must be such as would pass. It has what [`dalvik_known`] lists, as
/// far as that is ever needed.
pub unsafe trait BootLibrary: Send + Sync {
    fn file_count(&self) -> usize;

    /// A DEX file.
    fn file(&self, number: usize) -> Bytes;

    /// The number of the class's file, and of its definition there.
    fn find_class(&self, descriptor: &[u8]) -> Option<(usize, u32)>;

    fn has_package_of(&self, descriptor: &[u8]) -> bool;

    /// The JDK's module that has the class's package, if the library leaves that package out.
    fn absent_module_of(&self, _descriptor: &[u8]) -> Option<&'static str> {
        None
    }
}

/// The names that have a stand-in, and whether each is an interface.
pub type StandIns = FxHashMap<Text, bool>;

/// The rules for a framework that programs expect, and that the library has only in part.
pub trait LinkPolicy: Send + Sync {
    /// Programs may bring such classes of their own, even in the sandbox. Only they can have stand-ins.
    fn is_of_framework(&self, descriptor: &[u8]) -> bool;

    /// Whether a class of the library is to seem absent.
    fn hides(&self, descriptor: &[u8]) -> bool;

    /// Whether the class path has a class that is to win over any of the library's with this name. The answer never
    /// changes. The library keeps its own class, so no member with the name in its descriptor links the two.
    fn yields(&self, descriptor: &[u8]) -> bool;

    /// Whether a program may count on a class of this name being there, so that the lack of it, or of one of its
    /// members, is to be reported.
    fn is_expected(&self, descriptor: &[u8]) -> bool;

    /// This must follow from the input alone, never from what has been loaded so far. The verifier lets a missing
    /// class pass for any other, so a class that was once missing must stay so.
    fn stand_ins_for(&self, input: &Input) -> StandIns;

    /// A synthetic class, which is verified like a program's.
    fn stand_in(&self, descriptor: &[u8], is_interface: bool) -> model::Class;
}
