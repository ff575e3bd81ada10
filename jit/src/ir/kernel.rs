//! The compiler's own leaf functions, which work on whole ranges of arrays.

use dalvik_abi::Storage;

use super::{Effects, Memory, Type};

named_enum! {
    /// Each goes with the `Storage` that it takes the elements to have, in which it counts indices too: a
    /// UTF-16 string is a `byte[]` taken as `char`s. None checks its ranges, unless it says so.
    ///
    /// An input called `base` is null, whose address is the base of the heap.
    pub enum Kernel {
        /// `(source, from, target, to, count)`, and `base` for references. The ranges may overlap.
        Copy = "copy",
        /// `(source, from, target, to, count, base)`: `System.arraycopy` of two objects, with all its checks.
        /// It gives 1, or 0 where that would throw, having done nothing that is wrong to do again.
        CheckedCopy = "checked_copy",
        /// `(source, long offset, target, long offset, long bytes, base)`: `Unsafe.copyMemory`, where with a null
        /// array the offset is an address.
        RawCopy = "raw_copy",
        /// The same, reversing the bytes of each element.
        SwappedCopy = "swapped_copy",
        /// `(original, blank, bytes, base)`: turns a new array of that size, which nothing else may use, into a copy of
        /// an instance, and gives that.
        Clone = "clone",
        /// `(array, from, count, long bits)`. For references the bits are 0.
        Fill = "fill",
        /// `(first, second, count)`: 1 if they start with the same elements, else 0.
        Equal = "equal",
        /// `(first, long offset, second, long offset, count)`: the first index that differs, or -1.
        Mismatch = "mismatch",
        /// The same and `base`, where with a null array the offset is an address.
        RawMismatch = "raw_mismatch",
        /// `(first, count, second, count)`: `String.compareTo`.
        Compare = "compare",
        /// The same, of bytes with chars.
        CompareMixed = "compare_mixed",
        /// `(array, count)`: `String.hashCode`.
        Hash = "hash",
        /// `(array, count)`: `Arrays.hashCode`.
        HashArray = "hash_array",
        /// `(array, from, count, element)`: the first index of the element, or -1.
        Find = "find",
        /// `(array, count, element)`: its last index, or -1.
        FindLast = "find_last",
        /// `(array, from, count, pattern, length)`: the first index of the pattern, or -1.
        Search = "search",
        /// The same, for a pattern of bytes among chars.
        SearchLatin1 = "search_latin1",
        /// `(array, from, count)`: 1 if a byte is negative, else 0.
        HasNegatives = "has_negatives",
        /// `(bytes, from, chars, to, count)`
        Inflate = "inflate",
        /// `(chars, from, bytes, to, count, most)`: stops at a char above `most`, and gives how many it copied.
        Compress = "compress",
        /// `(long)`: how many characters it takes in decimal.
        DecimalLength = "decimal_length",
        /// `(bytes, from, count, long)`: writes the number, which takes `count` characters.
        PutDecimal = "put_decimal",
        /// `(state, bytes, from)`: digests one block.
        Sha1 = "sha1",
        Md5 = "md5",
        /// The same: SHA-256 for a state of `int`s, and SHA-512 for one of `long`s.
        Sha2 = "sha2",
        /// `(state)`: the permutation of SHA-3, on 200 bytes.
        Keccak = "keccak",
        /// `(source, from, target, to, keys, length)`, for one block. This and the next need their `Features`.
        AesEncrypt = "aes_encrypt",
        AesDecrypt = "aes_decrypt",
        /// `(bytes, from, count, state, key)`, for whole blocks.
        Ghash = "ghash",
        /// `(checksum, array, long offset, count, base)`: the new checksum. With a null array the offset is an address.
        Crc32 = "crc32",
        Adler32 = "adler32",
        /// The same. It needs SSE4.2.
        Crc32c = "crc32c",
        /// `(x, length, y, length, product)`. This and the rest take magnitudes, most significant `int` first.
        Multiply = "multiply",
        /// `(sum, x, length, y, length)`, where `y` is no longer than `x`, nor `sum` shorter: gives the carry.
        Add = "add",
        /// `(difference, x, length, y, length)`: the same, with the borrow.
        Subtract = "subtract",
        /// `(quotient, x, from, length, divisor)`, with the divisor not zero: gives the remainder.
        Divide = "divide",
        /// `(sum, from, x, length, factor)`: adds `x * factor` to as many `int`s of `sum`, and gives the carry.
        MultiplyAdd = "multiply_add",
        /// `(difference, from, x, length, factor)`: subtracts `x * factor`, and gives the borrow.
        MultiplySubtract = "multiply_subtract",
        /// `(x, y, modulus, length, long inverse, product)`: Montgomery's product. The length is even.
        Montgomery = "montgomery",
    }
}

impl Kernel {
    pub fn result(self) -> Type {
        use Kernel::*;
        match self {
            Copy | RawCopy | SwappedCopy | Fill | Inflate | PutDecimal | Multiply | Montgomery => Type::Void,
            Md5 | Sha1 | Sha2 | Keccak | AesEncrypt | AesDecrypt | Ghash => Type::Void,
            Clone => Type::Reference,
            _ => Type::Int,
        }
    }

    pub fn effects(self, elements: Storage) -> Effects {
        use Kernel::*;
        let writes = match self {
            DecimalLength => return Effects::NONE,
            RawCopy | SwappedCopy | Clone | RawMismatch | Crc32 | Adler32 | Crc32c => return Effects::ALL,
            Equal | Mismatch | Compare | CompareMixed | Hash | HashArray => Memory::Nothing,
            Find | FindLast | Search | SearchLatin1 | HasNegatives => Memory::Nothing,
            CheckedCopy | Inflate => Memory::AllElements,
            Compress => Memory::Elements(Storage::Byte),
            Copy | Fill | PutDecimal | Md5 | Sha1 | Sha2 | Keccak | AesEncrypt | AesDecrypt | Ghash => {
                Memory::Elements(elements)
            }
            Add | Subtract | Divide | Multiply | MultiplyAdd | MultiplySubtract | Montgomery => {
                Memory::Elements(Storage::Int)
            }
        };
        Effects { reads: Memory::AllElements, writes }
    }
}
