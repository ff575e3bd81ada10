//! The opcode table: each opcode's number, name, format and meaning.

use super::op::BinaryOp::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
use super::op::Number::{Double, Float, Int, Long};
use super::op::{Comparison, Condition, InvokeKind, Kind, Narrowing, Op, Storage};

/// An instruction's layout, by the specification's name: its units, its registers, and what else it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    F10t,
    F10x,
    F11n,
    F11x,
    F12x,
    F20t,
    F21c,
    F21h,
    F21s,
    F21t,
    F22b,
    F22c,
    F22s,
    F22t,
    F22x,
    F23x,
    F30t,
    F31c,
    F31i,
    F31t,
    F32x,
    F35c,
    F3rc,
    F45cc,
    F4rcc,
    F51l,
}

impl Format {
    /// The length in code units.
    pub const fn units(self) -> u32 {
        use Format::*;
        match self {
            F10t | F10x | F11n | F11x | F12x => 1,
            F20t | F21c | F21h | F21s | F21t | F22b | F22c | F22s | F22t | F22x | F23x => 2,
            F30t | F31c | F31i | F31t | F32x | F35c | F3rc => 3,
            F45cc | F4rcc => 4,
            F51l => 5,
        }
    }
}

macro_rules! opcodes {
    ($($byte:literal $variant:ident $name:literal $format:ident $op:expr;)*) => {
        /// One encoding of an [`Op`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Opcode {
            $($variant = $byte,)*
        }

        impl Opcode {
            pub const ALL: &[Opcode] = &[$(Opcode::$variant,)*];

            /// `None` if no opcode has this number.
            pub const fn from_byte(byte: u8) -> Option<Opcode> {
                match byte {
                    $($byte => Some(Opcode::$variant),)*
                    _ => None,
                }
            }

            /// The name that the specification and smali use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Opcode::$variant => $name,)*
                }
            }

            pub const fn format(self) -> Format {
                match self {
                    $(Opcode::$variant => Format::$format,)*
                }
            }

            pub const fn op(self) -> Op {
                use Op::*;
                match self {
                    $(Opcode::$variant => $op,)*
                }
            }
        }
    };
}

opcodes! {
    0x00 Nop "nop" F10x Nop;
    0x01 Move "move" F12x Move(Kind::Narrow);
    0x02 MoveFrom16 "move/from16" F22x Move(Kind::Narrow);
    0x03 Move16 "move/16" F32x Move(Kind::Narrow);
    0x04 MoveWide "move-wide" F12x Move(Kind::Wide);
    0x05 MoveWideFrom16 "move-wide/from16" F22x Move(Kind::Wide);
    0x06 MoveWide16 "move-wide/16" F32x Move(Kind::Wide);
    0x07 MoveObject "move-object" F12x Move(Kind::Reference);
    0x08 MoveObjectFrom16 "move-object/from16" F22x Move(Kind::Reference);
    0x09 MoveObject16 "move-object/16" F32x Move(Kind::Reference);
    0x0a MoveResult "move-result" F11x MoveResult(Kind::Narrow);
    0x0b MoveResultWide "move-result-wide" F11x MoveResult(Kind::Wide);
    0x0c MoveResultObject "move-result-object" F11x MoveResult(Kind::Reference);
    0x0d MoveException "move-exception" F11x MoveException;
    0x0e ReturnVoid "return-void" F10x ReturnVoid;
    0x0f Return "return" F11x Return(Kind::Narrow);
    0x10 ReturnWide "return-wide" F11x Return(Kind::Wide);
    0x11 ReturnObject "return-object" F11x Return(Kind::Reference);
    0x12 Const4 "const/4" F11n Const;
    0x13 Const16 "const/16" F21s Const;
    0x14 Const "const" F31i Const;
    0x15 ConstHigh16 "const/high16" F21h Const;
    0x16 ConstWide16 "const-wide/16" F21s ConstWide;
    0x17 ConstWide32 "const-wide/32" F31i ConstWide;
    0x18 ConstWide "const-wide" F51l ConstWide;
    0x19 ConstWideHigh16 "const-wide/high16" F21h ConstWide;
    0x1a ConstString "const-string" F21c ConstString;
    0x1b ConstStringJumbo "const-string/jumbo" F31c ConstString;
    0x1c ConstClass "const-class" F21c ConstClass;
    0x1d MonitorEnter "monitor-enter" F11x MonitorEnter;
    0x1e MonitorExit "monitor-exit" F11x MonitorExit;
    0x1f CheckCast "check-cast" F21c CheckCast;
    0x20 InstanceOf "instance-of" F22c InstanceOf;
    0x21 ArrayLength "array-length" F12x ArrayLength;
    0x22 NewInstance "new-instance" F21c NewInstance;
    0x23 NewArray "new-array" F22c NewArray;
    0x24 FilledNewArray "filled-new-array" F35c FilledNewArray;
    0x25 FilledNewArrayRange "filled-new-array/range" F3rc FilledNewArray;
    0x26 FillArrayData "fill-array-data" F31t FillArrayData;
    0x27 Throw "throw" F11x Throw;
    0x28 Goto "goto" F10t Goto;
    0x29 Goto16 "goto/16" F20t Goto;
    0x2a Goto32 "goto/32" F30t Goto;
    0x2b PackedSwitch "packed-switch" F31t Switch;
    0x2c SparseSwitch "sparse-switch" F31t Switch;
    0x2d CmplFloat "cmpl-float" F23x Compare(Comparison::FloatLess);
    0x2e CmpgFloat "cmpg-float" F23x Compare(Comparison::FloatGreater);
    0x2f CmplDouble "cmpl-double" F23x Compare(Comparison::DoubleLess);
    0x30 CmpgDouble "cmpg-double" F23x Compare(Comparison::DoubleGreater);
    0x31 CmpLong "cmp-long" F23x Compare(Comparison::Long);
    0x32 IfEq "if-eq" F22t If(Condition::Eq);
    0x33 IfNe "if-ne" F22t If(Condition::Ne);
    0x34 IfLt "if-lt" F22t If(Condition::Lt);
    0x35 IfGe "if-ge" F22t If(Condition::Ge);
    0x36 IfGt "if-gt" F22t If(Condition::Gt);
    0x37 IfLe "if-le" F22t If(Condition::Le);
    0x38 IfEqz "if-eqz" F21t IfZero(Condition::Eq);
    0x39 IfNez "if-nez" F21t IfZero(Condition::Ne);
    0x3a IfLtz "if-ltz" F21t IfZero(Condition::Lt);
    0x3b IfGez "if-gez" F21t IfZero(Condition::Ge);
    0x3c IfGtz "if-gtz" F21t IfZero(Condition::Gt);
    0x3d IfLez "if-lez" F21t IfZero(Condition::Le);
    0x44 Aget "aget" F23x ArrayGet(Storage::Narrow);
    0x45 AgetWide "aget-wide" F23x ArrayGet(Storage::Wide);
    0x46 AgetObject "aget-object" F23x ArrayGet(Storage::Reference);
    0x47 AgetBoolean "aget-boolean" F23x ArrayGet(Storage::Boolean);
    0x48 AgetByte "aget-byte" F23x ArrayGet(Storage::Byte);
    0x49 AgetChar "aget-char" F23x ArrayGet(Storage::Char);
    0x4a AgetShort "aget-short" F23x ArrayGet(Storage::Short);
    0x4b Aput "aput" F23x ArrayPut(Storage::Narrow);
    0x4c AputWide "aput-wide" F23x ArrayPut(Storage::Wide);
    0x4d AputObject "aput-object" F23x ArrayPut(Storage::Reference);
    0x4e AputBoolean "aput-boolean" F23x ArrayPut(Storage::Boolean);
    0x4f AputByte "aput-byte" F23x ArrayPut(Storage::Byte);
    0x50 AputChar "aput-char" F23x ArrayPut(Storage::Char);
    0x51 AputShort "aput-short" F23x ArrayPut(Storage::Short);
    0x52 Iget "iget" F22c InstanceGet(Storage::Narrow);
    0x53 IgetWide "iget-wide" F22c InstanceGet(Storage::Wide);
    0x54 IgetObject "iget-object" F22c InstanceGet(Storage::Reference);
    0x55 IgetBoolean "iget-boolean" F22c InstanceGet(Storage::Boolean);
    0x56 IgetByte "iget-byte" F22c InstanceGet(Storage::Byte);
    0x57 IgetChar "iget-char" F22c InstanceGet(Storage::Char);
    0x58 IgetShort "iget-short" F22c InstanceGet(Storage::Short);
    0x59 Iput "iput" F22c InstancePut(Storage::Narrow);
    0x5a IputWide "iput-wide" F22c InstancePut(Storage::Wide);
    0x5b IputObject "iput-object" F22c InstancePut(Storage::Reference);
    0x5c IputBoolean "iput-boolean" F22c InstancePut(Storage::Boolean);
    0x5d IputByte "iput-byte" F22c InstancePut(Storage::Byte);
    0x5e IputChar "iput-char" F22c InstancePut(Storage::Char);
    0x5f IputShort "iput-short" F22c InstancePut(Storage::Short);
    0x60 Sget "sget" F21c StaticGet(Storage::Narrow);
    0x61 SgetWide "sget-wide" F21c StaticGet(Storage::Wide);
    0x62 SgetObject "sget-object" F21c StaticGet(Storage::Reference);
    0x63 SgetBoolean "sget-boolean" F21c StaticGet(Storage::Boolean);
    0x64 SgetByte "sget-byte" F21c StaticGet(Storage::Byte);
    0x65 SgetChar "sget-char" F21c StaticGet(Storage::Char);
    0x66 SgetShort "sget-short" F21c StaticGet(Storage::Short);
    0x67 Sput "sput" F21c StaticPut(Storage::Narrow);
    0x68 SputWide "sput-wide" F21c StaticPut(Storage::Wide);
    0x69 SputObject "sput-object" F21c StaticPut(Storage::Reference);
    0x6a SputBoolean "sput-boolean" F21c StaticPut(Storage::Boolean);
    0x6b SputByte "sput-byte" F21c StaticPut(Storage::Byte);
    0x6c SputChar "sput-char" F21c StaticPut(Storage::Char);
    0x6d SputShort "sput-short" F21c StaticPut(Storage::Short);
    0x6e InvokeVirtual "invoke-virtual" F35c Invoke(InvokeKind::Virtual);
    0x6f InvokeSuper "invoke-super" F35c Invoke(InvokeKind::Super);
    0x70 InvokeDirect "invoke-direct" F35c Invoke(InvokeKind::Direct);
    0x71 InvokeStatic "invoke-static" F35c Invoke(InvokeKind::Static);
    0x72 InvokeInterface "invoke-interface" F35c Invoke(InvokeKind::Interface);
    0x74 InvokeVirtualRange "invoke-virtual/range" F3rc Invoke(InvokeKind::Virtual);
    0x75 InvokeSuperRange "invoke-super/range" F3rc Invoke(InvokeKind::Super);
    0x76 InvokeDirectRange "invoke-direct/range" F3rc Invoke(InvokeKind::Direct);
    0x77 InvokeStaticRange "invoke-static/range" F3rc Invoke(InvokeKind::Static);
    0x78 InvokeInterfaceRange "invoke-interface/range" F3rc Invoke(InvokeKind::Interface);
    0x7b NegInt "neg-int" F12x Neg(Int);
    0x7c NotInt "not-int" F12x Not(Int);
    0x7d NegLong "neg-long" F12x Neg(Long);
    0x7e NotLong "not-long" F12x Not(Long);
    0x7f NegFloat "neg-float" F12x Neg(Float);
    0x80 NegDouble "neg-double" F12x Neg(Double);
    0x81 IntToLong "int-to-long" F12x Convert(Int, Long);
    0x82 IntToFloat "int-to-float" F12x Convert(Int, Float);
    0x83 IntToDouble "int-to-double" F12x Convert(Int, Double);
    0x84 LongToInt "long-to-int" F12x Convert(Long, Int);
    0x85 LongToFloat "long-to-float" F12x Convert(Long, Float);
    0x86 LongToDouble "long-to-double" F12x Convert(Long, Double);
    0x87 FloatToInt "float-to-int" F12x Convert(Float, Int);
    0x88 FloatToLong "float-to-long" F12x Convert(Float, Long);
    0x89 FloatToDouble "float-to-double" F12x Convert(Float, Double);
    0x8a DoubleToInt "double-to-int" F12x Convert(Double, Int);
    0x8b DoubleToLong "double-to-long" F12x Convert(Double, Long);
    0x8c DoubleToFloat "double-to-float" F12x Convert(Double, Float);
    0x8d IntToByte "int-to-byte" F12x Truncate(Narrowing::Byte);
    0x8e IntToChar "int-to-char" F12x Truncate(Narrowing::Char);
    0x8f IntToShort "int-to-short" F12x Truncate(Narrowing::Short);
    0x90 AddInt "add-int" F23x Binary(Add, Int);
    0x91 SubInt "sub-int" F23x Binary(Sub, Int);
    0x92 MulInt "mul-int" F23x Binary(Mul, Int);
    0x93 DivInt "div-int" F23x Binary(Div, Int);
    0x94 RemInt "rem-int" F23x Binary(Rem, Int);
    0x95 AndInt "and-int" F23x Binary(And, Int);
    0x96 OrInt "or-int" F23x Binary(Or, Int);
    0x97 XorInt "xor-int" F23x Binary(Xor, Int);
    0x98 ShlInt "shl-int" F23x Binary(Shl, Int);
    0x99 ShrInt "shr-int" F23x Binary(Shr, Int);
    0x9a UshrInt "ushr-int" F23x Binary(Ushr, Int);
    0x9b AddLong "add-long" F23x Binary(Add, Long);
    0x9c SubLong "sub-long" F23x Binary(Sub, Long);
    0x9d MulLong "mul-long" F23x Binary(Mul, Long);
    0x9e DivLong "div-long" F23x Binary(Div, Long);
    0x9f RemLong "rem-long" F23x Binary(Rem, Long);
    0xa0 AndLong "and-long" F23x Binary(And, Long);
    0xa1 OrLong "or-long" F23x Binary(Or, Long);
    0xa2 XorLong "xor-long" F23x Binary(Xor, Long);
    0xa3 ShlLong "shl-long" F23x Binary(Shl, Long);
    0xa4 ShrLong "shr-long" F23x Binary(Shr, Long);
    0xa5 UshrLong "ushr-long" F23x Binary(Ushr, Long);
    0xa6 AddFloat "add-float" F23x Binary(Add, Float);
    0xa7 SubFloat "sub-float" F23x Binary(Sub, Float);
    0xa8 MulFloat "mul-float" F23x Binary(Mul, Float);
    0xa9 DivFloat "div-float" F23x Binary(Div, Float);
    0xaa RemFloat "rem-float" F23x Binary(Rem, Float);
    0xab AddDouble "add-double" F23x Binary(Add, Double);
    0xac SubDouble "sub-double" F23x Binary(Sub, Double);
    0xad MulDouble "mul-double" F23x Binary(Mul, Double);
    0xae DivDouble "div-double" F23x Binary(Div, Double);
    0xaf RemDouble "rem-double" F23x Binary(Rem, Double);
    0xb0 AddInt2addr "add-int/2addr" F12x Binary(Add, Int);
    0xb1 SubInt2addr "sub-int/2addr" F12x Binary(Sub, Int);
    0xb2 MulInt2addr "mul-int/2addr" F12x Binary(Mul, Int);
    0xb3 DivInt2addr "div-int/2addr" F12x Binary(Div, Int);
    0xb4 RemInt2addr "rem-int/2addr" F12x Binary(Rem, Int);
    0xb5 AndInt2addr "and-int/2addr" F12x Binary(And, Int);
    0xb6 OrInt2addr "or-int/2addr" F12x Binary(Or, Int);
    0xb7 XorInt2addr "xor-int/2addr" F12x Binary(Xor, Int);
    0xb8 ShlInt2addr "shl-int/2addr" F12x Binary(Shl, Int);
    0xb9 ShrInt2addr "shr-int/2addr" F12x Binary(Shr, Int);
    0xba UshrInt2addr "ushr-int/2addr" F12x Binary(Ushr, Int);
    0xbb AddLong2addr "add-long/2addr" F12x Binary(Add, Long);
    0xbc SubLong2addr "sub-long/2addr" F12x Binary(Sub, Long);
    0xbd MulLong2addr "mul-long/2addr" F12x Binary(Mul, Long);
    0xbe DivLong2addr "div-long/2addr" F12x Binary(Div, Long);
    0xbf RemLong2addr "rem-long/2addr" F12x Binary(Rem, Long);
    0xc0 AndLong2addr "and-long/2addr" F12x Binary(And, Long);
    0xc1 OrLong2addr "or-long/2addr" F12x Binary(Or, Long);
    0xc2 XorLong2addr "xor-long/2addr" F12x Binary(Xor, Long);
    0xc3 ShlLong2addr "shl-long/2addr" F12x Binary(Shl, Long);
    0xc4 ShrLong2addr "shr-long/2addr" F12x Binary(Shr, Long);
    0xc5 UshrLong2addr "ushr-long/2addr" F12x Binary(Ushr, Long);
    0xc6 AddFloat2addr "add-float/2addr" F12x Binary(Add, Float);
    0xc7 SubFloat2addr "sub-float/2addr" F12x Binary(Sub, Float);
    0xc8 MulFloat2addr "mul-float/2addr" F12x Binary(Mul, Float);
    0xc9 DivFloat2addr "div-float/2addr" F12x Binary(Div, Float);
    0xca RemFloat2addr "rem-float/2addr" F12x Binary(Rem, Float);
    0xcb AddDouble2addr "add-double/2addr" F12x Binary(Add, Double);
    0xcc SubDouble2addr "sub-double/2addr" F12x Binary(Sub, Double);
    0xcd MulDouble2addr "mul-double/2addr" F12x Binary(Mul, Double);
    0xce DivDouble2addr "div-double/2addr" F12x Binary(Div, Double);
    0xcf RemDouble2addr "rem-double/2addr" F12x Binary(Rem, Double);
    0xd0 AddIntLit16 "add-int/lit16" F22s BinaryLiteral(Add);
    0xd1 RsubInt "rsub-int" F22s ReverseSub;
    0xd2 MulIntLit16 "mul-int/lit16" F22s BinaryLiteral(Mul);
    0xd3 DivIntLit16 "div-int/lit16" F22s BinaryLiteral(Div);
    0xd4 RemIntLit16 "rem-int/lit16" F22s BinaryLiteral(Rem);
    0xd5 AndIntLit16 "and-int/lit16" F22s BinaryLiteral(And);
    0xd6 OrIntLit16 "or-int/lit16" F22s BinaryLiteral(Or);
    0xd7 XorIntLit16 "xor-int/lit16" F22s BinaryLiteral(Xor);
    0xd8 AddIntLit8 "add-int/lit8" F22b BinaryLiteral(Add);
    0xd9 RsubIntLit8 "rsub-int/lit8" F22b ReverseSub;
    0xda MulIntLit8 "mul-int/lit8" F22b BinaryLiteral(Mul);
    0xdb DivIntLit8 "div-int/lit8" F22b BinaryLiteral(Div);
    0xdc RemIntLit8 "rem-int/lit8" F22b BinaryLiteral(Rem);
    0xdd AndIntLit8 "and-int/lit8" F22b BinaryLiteral(And);
    0xde OrIntLit8 "or-int/lit8" F22b BinaryLiteral(Or);
    0xdf XorIntLit8 "xor-int/lit8" F22b BinaryLiteral(Xor);
    0xe0 ShlIntLit8 "shl-int/lit8" F22b BinaryLiteral(Shl);
    0xe1 ShrIntLit8 "shr-int/lit8" F22b BinaryLiteral(Shr);
    0xe2 UshrIntLit8 "ushr-int/lit8" F22b BinaryLiteral(Ushr);
    0xfa InvokePolymorphic "invoke-polymorphic" F45cc Invoke(InvokeKind::Polymorphic);
    0xfb InvokePolymorphicRange "invoke-polymorphic/range" F4rcc Invoke(InvokeKind::Polymorphic);
    0xfc InvokeCustom "invoke-custom" F35c Invoke(InvokeKind::Custom);
    0xfd InvokeCustomRange "invoke-custom/range" F3rc Invoke(InvokeKind::Custom);
    0xfe ConstMethodHandle "const-method-handle" F21c ConstMethodHandle;
    0xff ConstMethodType "const-method-type" F21c ConstMethodType;
}
