//! All that the compiler may ask about the running program.

use dalvik_abi::code::{Failure, ObjectId};
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::Bytecode;
use dalvik_dex::flow::{TypeFlow, ValueTypes};
use dalvik_dex::read::TryItem;

use crate::ir::{Callee, Constant, Facts, Position, SubtypeStrategy, TypeTest};

/// The running program, as one compilation sees it.
///
/// Nothing here loads or initializes a class, or runs Java code. `None` means "not known now": the compiler
/// then does without, or leaves the instruction to the interpreter. Answers may improve during a compilation,
/// but none is ever taken back, except those of the `assume_` methods, which invalidate the code instead.
pub trait Program {
    fn class(&self, class: ClassWord) -> ClassInfo<'_>;
    fn method(&self, method: MethodWord) -> MethodInfo<'_>;
    /// `None` if the method has no code, or has not passed verification.
    fn body(&self, method: MethodWord) -> Option<Body<'_>>;

    /// The class that a descriptor means to the loader of `context`, if it has been loaded and linked.
    fn find_class(&self, context: ClassWord, descriptor: &[u8]) -> Option<ClassWord>;
    /// A class of the library, if it has been loaded and linked.
    fn library_class(&self, _descriptor: &[u8]) -> Option<ClassWord> {
        None
    }
    /// A field that the class declares or inherits.
    fn find_field(&self, class: ClassWord, name: &[u8]) -> Option<FieldInfo>;
    /// A method that the class declares or inherits.
    fn find_method(&self, class: ClassWord, name: &[u8], descriptor: &[u8]) -> Option<MethodWord>;
    /// The instance field, declared or inherited, at this offset; with `of_mirror`, the static field.
    fn field_at(&self, class: ClassWord, offset: u32, of_mirror: bool) -> Option<FieldInfo>;

    /// A type of the method's file, by index. This and the next three are `None` too if resolving would throw.
    fn resolve_class(&self, method: MethodWord, type_index: u32) -> Option<ClassWord>;
    /// The field of a get or put.
    fn resolve_field(&self, instruction: Position) -> Option<FieldInfo>;
    /// The target of any invoke.
    fn resolve_call(&self, instruction: Position) -> Option<CallSite<'_>>;
    /// The object of a `const-string`, `const-method-handle` or `const-method-type`.
    fn resolve_object(&self, instruction: Position) -> Option<ObjectId>;

    fn is_subtype(&self, class: ClassWord, of: ClassWord) -> bool;
    /// Whether a no from [`Self::is_subtype`] can be relied on. It cannot where code is read without its classes.
    fn knows_hierarchy(&self) -> bool {
        true
    }
    /// The method that a virtual or interface call reaches on an instance of `receiver`; `None` if it throws.
    fn select_method(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord>;
    /// What `MethodHandle.invokeBasic` calls for this handle, or a `linkTo` method for this `MemberName`.
    /// `invokeBasic` passes on all its arguments, and `linkTo` all but the last. A static target's class
    /// is initialized.
    fn linked_target(&self, linker: MethodWord, object: ObjectId) -> Option<Callee>;

    /// The present target of a `MutableCallSite`, with a dependency on that; `None` if it changes too often.
    fn assume_site_target(&self, _site: ObjectId) -> Option<ObjectId> {
        None
    }

    /// The one method that the call reaches on every loaded subtype of `receiver`, with a dependency on that.
    fn assume_sole_target(&self, callee: Callee, receiver: ClassWord) -> Option<MethodWord>;
    /// The only loaded class with instances that is `class` or a subtype of it, with a dependency on that.
    fn assume_sole_class(&self, class: ClassWord) -> Option<ClassWord>;

    fn mirror(&self, class: ClassWord) -> ObjectId;
    /// The class that a `java.lang.Class` stands for; `None` for any other object.
    fn mirrored_class(&self, object: ObjectId) -> Option<ClassWord>;
    fn class_of(&self, object: ObjectId) -> ClassWord;
    /// `None` if the object is not an array.
    fn array_length(&self, object: ObjectId) -> Option<u32>;
    /// What a load would give now. The compiler asks only for fields and elements that the object has.
    fn read(&self, object: ObjectId, offset: u32, storage: Storage) -> Constant;

    /// The distance from the base to the method's profile, if it has one: see [`dalvik_abi::profile`].
    fn profile(&self, method: MethodWord) -> Option<u32>;
    /// The distance from the base to the instruction's cell of that profile.
    fn profile_cell(&self, instruction: Position) -> Option<u32>;
    /// The present value of a `u32` of a profile.
    fn read_counter(&self, distance: u32) -> u32;
    /// The class in a row of a profile, if the row is taken. It stays loaded for the compilation.
    fn read_receiver(&self, distance: u32) -> Option<ClassWord> {
        Some(self.read_counter(distance)).filter(|&word| word != 0).map(ClassWord)
    }
    fn failures(&self, instruction: Position) -> Failures;
    fn history(&self, method: MethodWord) -> History;

    /// The address of a System V function that computes a static native method from its primitive arguments
    /// alone, such as `StrictMath.sin`. One that takes none reads a clock.
    fn leaf_native(&self, method: MethodWord) -> Option<u64>;
}

#[derive(Clone, Copy, Debug)]
pub struct ClassInfo<'a> {
    pub descriptor: &'a [u8],
    pub flags: AccessFlags,
    /// Whether the class library defines it. Only then do names mean anything to the compiler.
    pub is_library: bool,
    pub is_lambda: bool,
    /// Whether its initializer has returned.
    pub is_initialized: bool,
    /// These and the next three are as in its `ClassTable`.
    pub instance_size: u32,
    pub slow_allocation: bool,
    pub display_offset: u32,
    pub supertype_key: u32,
    /// For an array class, its elements.
    pub element: Option<Storage>,
    /// For an array of references, their class.
    pub component: Option<ClassWord>,
    /// Whether it is `java.lang.ref.Reference` or a subclass, whose instances the collector must see.
    pub is_reference: bool,
}

impl dyn Program + '_ {
    /// Whether no class can be a proper subtype of this one.
    pub fn is_final(&self, class: ClassWord) -> bool {
        let info = self.class(class);
        match (info.element, info.component) {
            (_, Some(component)) => self.is_final(component),
            (Some(_), None) => true,
            (None, None) => info.flags.contains(AccessFlags::FINAL),
        }
    }

    /// The quickest test for being an instance of the class that needs no assumption.
    pub fn type_test(&self, class: ClassWord) -> TypeTest {
        let strategy = match self.class(class) {
            _ if self.is_final(class) => SubtypeStrategy::Exact,
            ClassInfo { display_offset: 0, supertype_key: key, .. } => SubtypeStrategy::Hashed { key },
            ClassInfo { display_offset: offset, .. } => SubtypeStrategy::Display { offset },
        };
        TypeTest { class, strategy }
    }

    /// What a declaration with this class says of a value. The verifier lets anything pass for an interface,
    /// so that says nothing, and nor does an array of them.
    pub fn declared_facts(&self, class: Option<ClassWord>) -> Facts {
        let innermost = std::iter::successors(class, |&class| self.class(class).component).last();
        match class.zip(innermost) {
            Some((class, innermost)) if !self.class(innermost).flags.contains(AccessFlags::INTERFACE) => {
                Facts::instance_of(class, self.is_final(class))
            }
            _ => Facts::NONE,
        }
    }

    /// `a.b.C.name`, for logs.
    pub fn method_name(&self, method: MethodWord) -> String {
        let info = self.method(method);
        format!("{}.{}", self.class_name(info.holder), dalvik_dex::mutf8::decode_lossy(info.name))
    }

    pub fn class_name(&self, class: ClassWord) -> String {
        dalvik_dex::descriptor::java_name(self.class(class).descriptor)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MethodInfo<'a> {
    pub holder: ClassWord,
    pub name: &'a [u8],
    /// `(IJ)V`, without the receiver. For a linker such as `invokeBasic` it need not match the call.
    pub descriptor: &'a [u8],
    pub flags: AccessFlags,
    pub hints: Hints,
    /// The length of its code; 0 if it has none that the compiler may use.
    pub code_units: u32,
}

/// A method's code, and what type flow has found in it.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub bytecode: Bytecode<'a>,
    pub registers: u16,
    pub tries: &'a [TryItem],
    pub flow: &'a TypeFlow,
    pub types: &'a ValueTypes,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hints: u8 {
        const FORCE_INLINE = 1;
        const DONT_INLINE = 2;
        /// It is `invokeBasic` or a `linkTo` method: see [`Program::linked_target`].
        const LINKER = 4;
        /// Its calls must stay calls, neither inlined nor made intrinsic, as when a host has replaced it.
        const OPAQUE = 8;
        /// Its casts and `instance-of`s pass null without resolving their class.
        const TESTS_NULL_UNRESOLVED = 16;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldInfo {
    /// The class that declares it.
    pub holder: ClassWord,
    /// From the start of the object; for a static field, of the holder's mirror.
    pub offset: u32,
    pub storage: Storage,
    /// The declared class of a reference, if that is loaded.
    pub class: Option<ClassWord>,
    pub is_volatile: bool,
    /// It never changes once its object is constructed or, if it is static, once its class is initialized:
    /// a static final, or a final of a lambda, record, box or the like. The code is invalidated before the
    /// program has a way to change it after all. The same goes for a stable field.
    pub is_trusted_final: bool,
    /// The library marks it `@Stable`.
    pub is_stable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallSite<'a> {
    pub callee: Callee,
    /// The descriptor that the instruction itself gives its arguments and result, without a receiver.
    pub descriptor: &'a [u8],
    /// An object to pass as one more argument, for a site that was linked to an adapter.
    pub appendix: Option<ObjectId>,
}

/// What has come of compiling a method so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The bytes of its full code; 0 if it has none.
    pub code_size: u32,
    /// How often its code has been thrown away.
    pub setbacks: u32,
}

/// The speculations that have failed at an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Failures(pub u16);

impl Failures {
    pub const fn with(self, failure: Failure) -> Self {
        Self(self.0 | failure.bit())
    }

    pub const fn contains(self, failure: Failure) -> bool {
        self.0 & failure.bit() != 0
    }
}
