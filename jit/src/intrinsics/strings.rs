//! `String`, and the classes that work on its bytes.

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_abi::{ClassWord, Storage};

use super::expansion::Elements::{self, BytePairs, Own};
use super::{Expanded, Expansion, Intrinsic, NO_RESULT, arrays, gives, objects};
use crate::Program;
use crate::builder::Cursor;
use crate::ir::{
    Access, Binary, Condition, Constant, Facts, Instance, Kernel, Op, Place, Range, Semantics, Type, Unary,
    Value,
};

pub const STRING: &[Intrinsic] = intrinsics![String:
    "length(" => length,
    "charAt(" => char_at,
    "substring(II" => substring,
    "checkIndex(II" => objects::check_index,
];

pub const LATIN1: &[Intrinsic] = intrinsics![StringLatin1:
    "charAt(" => |x| gives(load_char(x, x.arguments(), Own)),
    "equals(" => equals,
    "hashCode(" => |x| hash(x, Own),
    "compareTo(" => |x| compare(x, Own),
    "compareToUTF16Values(" => compare_mixed,
    "indexOfChar(" => |x| find(x, Own),
    "lastIndexOf([BII)" => |x| find_last(x, Own),
    "indexOf([BI[BII" => |x| search(x, Own, Own),
    "inflate([BI[CII" => |x| inflate(x, Own),
    "inflate([BI[BII" => |x| inflate(x, BytePairs),
];

pub const UTF16: &[Intrinsic] = intrinsics![StringUTF16:
    "charAt(" | "getChar(" => |x| gives(load_char(x, x.arguments(), BytePairs)),
    "putChar(" => put_char,
    "hashCode(" => |x| hash(x, BytePairs),
    "compareTo(" => |x| compare(x, BytePairs),
    "indexOfChar(" => |x| find(x, BytePairs),
    "lastIndexOf([BII)" => |x| find_last(x, BytePairs),
    "indexOfUnsafe(" => |x| search(x, BytePairs, BytePairs),
    "indexOfLatin1Unsafe(" => |x| search(x, BytePairs, Own),
    "getChars([BII[CI" => get_chars,
    "toBytes([CII" => to_bytes,
    "compress([CI[BII" => |x| compress(x, Own),
    "compress([BI[BII" => |x| compress(x, BytePairs),
];

pub const CODING: &[Intrinsic] = intrinsics![StringCoding:
    "hasNegatives(" => has_negatives,
    "implEncodeISOArray([B" => |x| gives(narrow(x, BytePairs, 0xff)?),
    "implEncodeISOArray([C" => |x| gives(narrow(x, Own, 0xff)?),
    "implEncodeAsciiArray([C" => |x| gives(narrow(x, Own, 0x7f)?),
];

const INDEX_OR_NONE: Range = Range::new(-1, i32::MAX as i64 - 1);

/// The two fields that hold a string's characters.
#[derive(Clone, Copy)]
pub struct Layout {
    string: Instance,
    value: Access,
    coder: Access,
    pub bytes: ClassWord,
}

impl Layout {
    pub fn of(program: &dyn Program, string: ClassWord) -> Option<Self> {
        let (value, coder) = (program.find_field(string, b"value")?, program.find_field(string, b"coder")?);
        let [value_access, coder] = [value, coder].map(|field| Access {
            place: Place::Field { holder: string, offset: field.offset },
            storage: field.storage,
            semantics: if field.is_trusted_final { Semantics::Immutable } else { Semantics::Plain },
        });
        let string = Instance { class: string, size: program.class(string).instance_size, is_slow: false };
        Some(Self { string, value: value_access, coder, bytes: value.class? })
    }

    pub fn new_latin1(self, cursor: &mut Cursor, bytes: Value, state: Value) -> Value {
        let string = cursor.emit_with_state(Op::NewInstance(self.string), Type::Reference, &[], state);
        cursor.emit(
            Op::Store(Access::plain(self.value.place, Storage::Reference)),
            Type::Void,
            &[string, bytes],
        );
        string
    }

    /// The bytes of a string that is not null, and its coder: 0 for Latin-1, and as a rule 1 for UTF-16. The
    /// bytes are null if no constructor has filled the string in.
    pub fn load(self, cursor: &mut Cursor, string: Value) -> [Value; 2] {
        let bytes = cursor.emit(Op::Load(self.value), Type::Reference, &[string]);
        cursor.narrow_facts(bytes, Facts::instance_of(self.bytes, true));
        [bytes, cursor.emit(Op::Load(self.coder), Type::Int, &[string])]
    }
}

/// The bytes of a constant string, if it has no more than `most`.
pub fn constant_bytes(cursor: &Cursor, array: Value, most: u32) -> Option<Vec<u8>> {
    let program = cursor.cx.program;
    let array = cursor.as_object(array).filter(|&array| cursor.is_stable_array(array))?;
    let length = program.array_length(array).filter(|&length| length <= most)?;
    (0..length)
        .map(|index| Some(program.read(array, ARRAY_DATA_OFFSET + index, Storage::Byte).bits()? as u8))
        .collect()
}

/// Covers at least one byte with loads or stores of one size, as few as may be: `(index, storage, bits)`.
pub fn in_pieces(bytes: &[u8]) -> impl Iterator<Item = (i32, Storage, Constant)> {
    let storage = [Storage::Long, Storage::Int, Storage::Short]
        .into_iter()
        .find(|piece| piece.size() as usize <= bytes.len());
    let storage = storage.unwrap_or(Storage::Byte);
    let size = storage.size() as usize;
    (0..bytes.len()).step_by(size).map(move |start| {
        let start = start.min(bytes.len() - size);
        let mut word = [0; 8];
        word[8 - size..].copy_from_slice(&bytes[start..start + size]);
        let extended = i64::from_le_bytes(word) >> (64 - 8 * size);
        (start as i32, storage, Constant::from_bits(storage.into(), extended as u64))
    })
}

fn storage_of(elements: Elements) -> Storage {
    if elements == BytePairs { Storage::Char } else { Storage::Byte }
}

fn length(x: &mut Expansion) -> Option<Expanded> {
    let [string] = x.arguments();
    let [bytes, coder] = Layout::of(x.program, x.method.holder)?.load(x, string);
    let bytes = x.require_non_null(bytes);
    let length = x.length(bytes);
    gives(x.binary(Binary::Shr, length, coder))
}

/// Each call is taken to see only Latin-1 until it has seen otherwise, whatever the rest of the program sees.
fn char_at(x: &mut Expansion) -> Option<Expanded> {
    let [string, index] = x.arguments();
    let [bytes, coder] = Layout::of(x.program, x.method.holder)?.load(x, string);
    let is_latin1 = (Condition::Equal, coder, x.int(0));
    if x.may_speculate() && x.as_constant(coder).is_none() {
        x.require(is_latin1.0, coder, is_latin1.2);
        return gives(load_char(x, [bytes, index], Own));
    }
    let load = |elements| move |x: &mut Expansion| Some(load_char(x, [bytes, index], elements));
    Some(Expanded(x.either(is_latin1, [1.0, 0.3], load(Own), load(BytePairs))))
}

/// The method itself has the strings that it need not make, the whole and the empty one, and UTF-16.
fn substring(x: &mut Expansion) -> Option<Expanded> {
    const SELDOM: f32 = 0.02;
    let ([string, from, to], layout, zero) =
        (x.arguments(), Layout::of(x.program, x.method.holder)?, x.int(0));
    let [bytes, coder] = layout.load(x, string);
    x.call_unless(Condition::Equal, coder, zero, SELDOM);
    let bytes = x.require_non_null(bytes);
    let length = x.length(bytes);
    let to = x.require(Condition::BelowOrEqual, to, length);
    x.call_unless(Condition::Below, from, to, SELDOM);
    let count = x.binary(Binary::Sub, to, from);
    x.call_unless(Condition::NotEqual, count, length, SELDOM);
    let count = x.refined(count, Facts::within(Range::LENGTH));
    let part = x.allocate(Op::NewArray { class: layout.bytes, element: Storage::Byte }, &[count]);
    arrays::copy_to_start(x, Storage::Byte, [bytes, from, part, count]);
    let state = x.call.state;
    gives(layout.new_latin1(x, part, state))
}

/// Checks an index, and returns the access and the address inputs for the character there.
fn address_char(x: &mut Expansion, [bytes, index]: [Value; 2], elements: Elements) -> (Access, [Value; 2]) {
    let bytes = x.require_non_null(bytes);
    let length = x.length_in(bytes, elements);
    let index = x.require_index(index, length);
    match elements {
        Own => (Access::element(Storage::Byte), [bytes, index]),
        BytePairs => (Access::plain(Place::Bytes, Storage::Char), [bytes, x.with(Binary::Shl, index, 1)]),
    }
}

fn load_char(x: &mut Expansion, at: [Value; 2], elements: Elements) -> Value {
    let (access, address) = address_char(x, at, elements);
    let loaded = x.emit(Op::Load(access), Type::Int, &address);
    if elements == Own { x.with(Binary::And, loaded, 0xff) } else { loaded }
}

fn put_char(x: &mut Expansion) -> Option<Expanded> {
    let [bytes, index, char] = x.arguments();
    let (access, [bytes, index]) = address_char(x, [bytes, index], BytePairs);
    x.emit(Op::Store(access), Type::Void, &[bytes, index, char]);
    NO_RESULT
}

fn equals(x: &mut Expansion) -> Option<Expanded> {
    const LONGEST_INLINE: u32 = 32;
    let [first, second] = x.arguments().map(|bytes| x.require_non_null(bytes));
    let (length, other_length, no) = (x.length(first), x.length(second), x.int(0));
    let known = |constant, other| Some((constant_bytes(x, constant, LONGEST_INLINE)?, other));
    let known = known(first, second).or_else(|| known(second, first));
    let compare = |x: &mut Expansion| match known {
        Some((text, other)) => Some(holds_text(x, other, &text)),
        None => same_bytes(x, [first, second], length),
    };
    Some(Expanded(x.either((Condition::Equal, length, other_length), [1.0, 0.5], compare, |_| Some(no))))
}

fn load_bytes(x: &mut Expansion, array: Value, index: i32, storage: Storage) -> Value {
    let index = x.int(index);
    let index = x.pinned(index);
    x.emit(Op::Load(Access::plain(Place::Bytes, storage)), storage.into(), &[array, index])
}

/// Whether an array that is as long as `text` holds it.
fn holds_text(x: &mut Expansion, array: Value, text: &[u8]) -> Value {
    let mut differences = None;
    for (index, storage, expected) in in_pieces(text) {
        let (found, expected) = (load_bytes(x, array, index, storage), x.constant(expected));
        let difference = x.binary(Binary::Xor, found, expected);
        differences = Some(differences.map_or(difference, |so_far| x.binary(Binary::Or, so_far, difference)));
    }
    let Some(differences) = differences else { return x.int(1) };
    let zero = x.like(differences, 0);
    x.compare(Condition::Equal, differences, zero)
}

/// Most strings that are compared are short, and an array of 1 to 8 bytes is padded to just one word.
fn same_bytes(x: &mut Expansion, arrays: [Value; 2], length: Value) -> Option<Value> {
    let in_one_word = |x: &mut Expansion| {
        let [first, second] = arrays.map(|array| load_bytes(x, array, 0, Storage::Long));
        let (difference, padding) = (x.binary(Binary::Xor, first, second), x.with(Binary::Mul, length, -8));
        let (difference, zero) = (x.binary(Binary::Shl, difference, padding), x.zero(Type::Long));
        Some(x.compare(Condition::Equal, difference, zero))
    };
    let in_kernel = |x: &mut Expansion| {
        x.kernel_within(Range::BOOLEAN, Kernel::Equal, Storage::Byte, &[arrays[0], arrays[1], length])
    };
    let is_short = (Condition::Below, x.with(Binary::Sub, length, 1), x.int(8));
    x.either(is_short, [1.0, 0.4], in_one_word, in_kernel)
}

fn hash(x: &mut Expansion, elements: Elements) -> Option<Expanded> {
    let bytes = x.require_non_null(x.arguments::<1>()[0]);
    let count = x.length_in(bytes, elements);
    Some(x.kernel(Kernel::Hash, storage_of(elements), &[bytes, count]))
}

/// The method takes two arrays, and perhaps how much of each to compare.
fn compare(x: &mut Expansion, elements: Elements) -> Option<Expanded> {
    let [[first, first_count], [second, second_count]] = [0, 1].map(|side| {
        let bytes = x.require_non_null(x.call.arguments[side]);
        let length = x.length_in(bytes, elements);
        let count = x.call.arguments.get(side + 2).copied();
        [bytes, count.map_or(length, |count| x.require(Condition::BelowOrEqual, count, length))]
    });
    let in_kernel = |x: &mut Expansion| {
        x.kernel(Kernel::Compare, storage_of(elements), &[first, first_count, second, second_count]).0
    };
    if elements == BytePairs {
        return Some(Expanded(in_kernel(x)));
    }
    // Most comparisons are settled in the first word, if there is one.
    let (shared, zero) = (x.binary(Binary::Min, first_count, second_count), x.int(0));
    let by_length = |x: &mut Expansion| Some(x.binary(Binary::Sub, first_count, second_count));
    let by_first_word = |x: &mut Expansion| {
        let words = [first, second].map(|bytes| load_bytes(x, bytes, 0, Storage::Long));
        let difference = x.binary(Binary::Xor, words[0], words[1]);
        let bit = x.unary(Unary::TrailingZeros, difference);
        let (index, eight) = (x.with(Binary::Ushr, bit, 3), x.int(8));
        let by_byte = |x: &mut Expansion| {
            let shift = x.with(Binary::And, bit, -8);
            let [first, second] = words.map(|word| {
                let shifted = x.binary(Binary::Ushr, word, shift);
                let low = x.convert(shifted, Type::Int);
                x.with(Binary::And, low, 0xff)
            });
            Some(x.binary(Binary::Sub, first, second))
        };
        let by_rest = |x: &mut Expansion| {
            x.either((Condition::LessOrEqual, shared, eight), [1.0, 0.5], by_length, in_kernel)
        };
        let compared = x.binary(Binary::Min, shared, eight);
        x.either((Condition::Less, index, compared), [1.0, 0.4], by_byte, by_rest)
    };
    Some(Expanded(x.either((Condition::Greater, shared, zero), [1.0, 0.01], by_first_word, by_length)))
}

fn compare_mixed(x: &mut Expansion) -> Option<Expanded> {
    let ([bytes, chars, byte_count, char_count], zero) = (x.arguments(), x.int(0));
    let bytes = x.require_range(bytes, Own, zero, byte_count);
    let chars = x.require_range(chars, BytePairs, zero, char_count);
    Some(x.kernel(Kernel::CompareMixed, Storage::Char, &[bytes, byte_count, chars, char_count]))
}

/// The search starts at `last`, which may be anywhere.
fn find_last(x: &mut Expansion, elements: Elements) -> Option<Expanded> {
    let [bytes, wanted, last] = x.arguments();
    let bytes = x.require_non_null(bytes);
    x.require_against(Condition::BelowOrEqual, wanted, if elements == Own { 0xff } else { 0xffff });
    let length = x.length_in(bytes, elements);
    let end = x.with(Binary::Sub, length, 1);
    let last = x.binary(Binary::Min, last, end);
    let last = x.with(Binary::Max, last, -1);
    let count = x.with(Binary::Add, last, 1);
    gives(x.kernel_within(INDEX_OR_NONE, Kernel::FindLast, storage_of(elements), &[bytes, count, wanted])?)
}

fn find(x: &mut Expansion, elements: Elements) -> Option<Expanded> {
    let [bytes, wanted, from, to] = x.arguments();
    let count = x.binary(Binary::Sub, to, from);
    let bytes = x.require_range(bytes, elements, from, count);
    gives(x.kernel_within(
        INDEX_OR_NONE,
        Kernel::Find,
        storage_of(elements),
        &[bytes, from, count, wanted],
    )?)
}

fn search(x: &mut Expansion, text: Elements, sought: Elements) -> Option<Expanded> {
    let [bytes, to, pattern, length, from] = x.arguments();
    let (count, zero) = (x.binary(Binary::Sub, to, from), x.int(0));
    let (bytes, pattern) =
        (x.require_range(bytes, text, from, count), x.require_range(pattern, sought, zero, length));
    x.require(Condition::NotEqual, length, zero);
    let kernel = if text == sought { Kernel::Search } else { Kernel::SearchLatin1 };
    let elements = if text == Own { Storage::Byte } else { Storage::Char };
    gives(x.kernel_within(INDEX_OR_NONE, kernel, elements, &[bytes, from, count, pattern, length])?)
}

fn has_negatives(x: &mut Expansion) -> Option<Expanded> {
    let [bytes, from, count] = x.arguments();
    let bytes = x.require_range(bytes, Own, from, count);
    gives(x.kernel_within(Range::BOOLEAN, Kernel::HasNegatives, Storage::Byte, &[bytes, from, count])?)
}

/// Checks the arguments `(source, from, target, to, count)` of a conversion between two arrays.
fn conversion(x: &mut Expansion, held: Elements, wanted: Elements) -> [Value; 5] {
    let [source, from, target, to, count] = x.arguments();
    let (source, target) =
        (x.require_range(source, held, from, count), x.require_range(target, wanted, to, count));
    if held != wanted {
        x.require(Condition::NotEqual, source, target);
    }
    [source, from, target, to, count]
}

fn inflate(x: &mut Expansion, chars: Elements) -> Option<Expanded> {
    let inputs = conversion(x, Own, chars);
    Some(x.kernel(Kernel::Inflate, Storage::Char, &inputs))
}

/// Copies chars to bytes until one is above `most`, and gives how many it copied.
fn narrow(x: &mut Expansion, chars: Elements, most: i32) -> Option<Value> {
    let ([source, from, target, to, count], most) = (conversion(x, chars, Own), x.int(most));
    x.kernel_within(Range::LENGTH, Kernel::Compress, Storage::Char, &[source, from, target, to, count, most])
}

/// The method gives 0 unless all the chars fit.
fn compress(x: &mut Expansion, chars: Elements) -> Option<Expanded> {
    let ([.., count], copied, zero) = (x.arguments::<5>(), narrow(x, chars, 0xff)?, x.int(0));
    gives(x.emit(Op::Select(Condition::Equal), Type::Int, &[copied, count, copied, zero]))
}

fn to_bytes(x: &mut Expansion) -> Option<Expanded> {
    let class = x.program.find_class(x.method.holder, b"[B")?;
    let [chars, from, count] = x.arguments();
    let chars = x.require_range(chars, Own, from, count);
    let count = x.require_against(Condition::Below, count, (i32::MAX / 4).into());
    let length = x.with(Binary::Shl, count, 1);
    let bytes = x.allocate(Op::NewArray { class, element: Storage::Byte }, &[length]);
    let (base, size) = (x.constant(Constant::Null), x.convert(length, Type::Long));
    let (from, start) = (x.convert(from, Type::Long), x.integer(Type::Long, ARRAY_DATA_OFFSET.into()));
    let from = x.with(Binary::Shl, from, 1);
    let from = x.binary(Binary::Add, from, start);
    x.kernel(Kernel::RawCopy, Storage::Byte, &[chars, from, bytes, start, size, base]);
    gives(bytes)
}

fn get_chars(x: &mut Expansion) -> Option<Expanded> {
    let [bytes, from, end, chars, to] = x.arguments();
    let count = x.binary(Binary::Sub, end, from);
    let (bytes, chars) =
        (x.require_range(bytes, BytePairs, from, count), x.require_range(chars, Own, to, count));
    arrays::copy(x, Storage::Char, [bytes, from, chars, to, count]);
    NO_RESULT
}
