//! The types that an import may take and return.

use dalvik_arm64::Registers;

use crate::failure::Outcome;
use crate::guest::Guest;

/// What a trace needs to know of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int,
    Unsigned,
    Long,
    /// A size or an address.
    Word,
    Float,
    Double,
    LongDouble,
    Text,
    /// Bytes, as many as the integer argument with this index says.
    Bytes(usize),
    WrittenText,
    WrittenBytes,
    Pointer,
    Status,
    Rest,
}

/// A C string. As a result, it is null on failure.
#[derive(Clone, Copy)]
pub struct Text(pub u64);

/// Bytes that the function reads, as many as its argument with the index `LENGTH` says.
#[derive(Clone, Copy)]
pub struct Bytes<const LENGTH: usize>(pub u64);

/// Where the function writes a C string.
#[derive(Clone, Copy)]
pub struct WrittenText(pub u64);

/// Where the function writes as many bytes as it returns.
#[derive(Clone, Copy)]
pub struct WrittenBytes(pub u64);

/// A result that is null on failure, where an integer is -1.
#[derive(Clone, Copy)]
pub struct Pointer(pub u64);

/// The bits of a `long double`.
#[derive(Clone, Copy)]
pub struct LongDouble(pub u128);

/// C's `...`, which [`Guest::rest`] reads.
#[derive(Clone, Copy)]
pub struct Rest {
    pub first_integer: usize,
}

/// The next argument registers. No import has so many named parameters that one is on the stack.
pub struct Cursor<'r> {
    regs: &'r Registers,
    integer: usize,
    vector: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn integer(&mut self) -> u64 {
        self.integer += 1;
        self.regs.x(self.integer - 1)
    }

    #[inline(always)]
    fn vector(&mut self) -> u128 {
        self.vector += 1;
        self.regs.v[self.vector - 1]
    }
}

pub trait Parameter {
    const KIND: Kind;
    fn take(next: &mut Cursor) -> Self;
}

pub trait Returnable {
    const KIND: Kind;
    fn put(self, regs: &mut Registers);
}

macro_rules! parameters {
    ($($type:ty: $kind:ident, |$next:ident| $value:expr;)*) => {$(
        impl Parameter for $type {
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn take($next: &mut Cursor) -> Self {
                $value
            }
        }
    )*};
}

parameters! {
    i32: Int, |next| next.integer() as i32;
    u32: Unsigned, |next| next.integer() as u32;
    i64: Long, |next| next.integer() as i64;
    u64: Word, |next| next.integer();
    f32: Float, |next| f32::from_bits(next.vector() as u32);
    f64: Double, |next| f64::from_bits(next.vector() as u64);
    LongDouble: LongDouble, |next| LongDouble(next.vector());
    Text: Text, |next| Text(next.integer());
    WrittenText: WrittenText, |next| WrittenText(next.integer());
    WrittenBytes: WrittenBytes, |next| WrittenBytes(next.integer());
    Rest: Rest, |next| Rest { first_integer: next.integer };
}

impl<const LENGTH: usize> Parameter for Bytes<LENGTH> {
    const KIND: Kind = Kind::Bytes(LENGTH);

    #[inline(always)]
    fn take(next: &mut Cursor) -> Self {
        Bytes(next.integer())
    }
}

macro_rules! results {
    ($($type:ty: $kind:ident, |$value:pat_param, $regs:ident| $put:expr;)*) => {$(
        impl Returnable for $type {
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn put(self, $regs: &mut Registers) {
                let $value = self;
                $put
            }
        }
    )*};
}

results! {
    // Both `void`, and the `int` that is zero on success.
    (): Int, |(), regs| regs.set_x(0, 0);
    bool: Int, |value, regs| regs.set_x(0, value.into());
    i32: Int, |value, regs| regs.set_x(0, value as u64);
    u32: Unsigned, |value, regs| regs.set_x(0, value.into());
    i64: Long, |value, regs| regs.set_x(0, value as u64);
    u64: Word, |value, regs| regs.set_x(0, value);
    f32: Float, |value, regs| regs.v[0] = value.to_bits().into();
    f64: Double, |value, regs| regs.v[0] = value.to_bits().into();
    LongDouble: LongDouble, |LongDouble(bits), regs| regs.v[0] = bits;
    Text: Text, |Text(address), regs| regs.set_x(0, address);
    Pointer: Pointer, |Pointer(address), regs| regs.set_x(0, address);
    // A structure of two words.
    [u64; 2]: Word, |words, regs| (0..2).for_each(|n| regs.set_x(n, words[n]));
}

pub trait Function<Parameters>: Send + Sync + 'static {
    const PARAMETERS: &'static [Kind];
    const RESULT: Kind;
    fn call(&self, g: &mut Guest, first_integer: usize) -> Outcome;
}

pub trait PureFunction<Parameters>: Send + Sync + 'static {
    const PARAMETERS: &'static [Kind];
    const RESULT: Kind;
    fn call(&self, g: &mut Guest) -> Outcome;
}

macro_rules! functions {
    ($(($($name:ident: $type:ident),*))*) => {$(
        impl<Body, R: Returnable, $($type: Parameter),*> Function<($($type,)*)> for Body
        where
            Body: Fn(&mut Guest, $($type),*) -> Outcome<R> + Send + Sync + 'static,
        {
            const PARAMETERS: &'static [Kind] = &[$($type::KIND),*];
            const RESULT: Kind = R::KIND;

            #[inline(always)]
            fn call(&self, g: &mut Guest, first_integer: usize) -> Outcome {
                let regs = g.regs();
                let _next = &mut Cursor { regs: &regs, integer: first_integer, vector: 0 };
                $(let $name = $type::take(_next);)*
                drop(regs);
                self(g, $($name),*)?.put(&mut g.regs());
                Ok(())
            }
        }

        impl<Body, R: Returnable, $($type: Parameter),*> PureFunction<($($type,)*)> for Body
        where
            Body: Fn($($type),*) -> R + Send + Sync + 'static,
        {
            const PARAMETERS: &'static [Kind] = &[$($type::KIND),*];
            const RESULT: Kind = R::KIND;

            #[inline(always)]
            fn call(&self, g: &mut Guest) -> Outcome {
                let mut regs = g.regs();
                let _next = &mut Cursor { regs: &regs, integer: 0, vector: 0 };
                $(let $name = $type::take(_next);)*
                self($($name),*).put(&mut regs);
                Ok(())
            }
        }
    )*};
}

functions! {
    ()
    (a: A)
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E)
    (a: A, b: B, c: C, d: D, e: E, f: F)
}
