//! The code of each [`Kernel`].
//!
//! `entries` turns the addresses that compiled code passes into slices, for the safe code of `text`,
//! `vectors`, `magnitudes`, `checksums` and `crypto`. `copy` stays with pointers, since its ranges overlap.

mod checksums;
mod copy;
mod crypto;
mod entries;
mod magnitudes;
#[cfg(test)]
mod tests;
mod text;
mod vectors;

use dalvik_abi::Storage;

use crate::ir::Kernel;

/// The address of a System V function that takes the kernel's inputs.
pub fn address(kernel: Kernel, elements: Storage) -> u64 {
    macro_rules! by_size {
        ($($function:ident)::+) => {
            match elements.size() {
                1 => $($function)::+::<u8> as *const (),
                2 => $($function)::+::<u16> as *const (),
                4 => $($function)::+::<u32> as *const (),
                _ => $($function)::+::<u64> as *const (),
            }
        };
    }
    let is_latin1 = elements == Storage::Byte;
    let function = match kernel {
        Kernel::Copy if elements == Storage::Reference => copy::references as *const (),
        Kernel::Copy => by_size!(copy::primitives),
        Kernel::CheckedCopy => copy::checked as *const (),
        Kernel::RawCopy => copy::raw as *const (),
        Kernel::SwappedCopy => match elements.size() {
            2 => copy::swapped::<[u8; 2]> as *const (),
            4 => copy::swapped::<[u8; 4]> as *const (),
            _ => copy::swapped::<[u8; 8]> as *const (),
        },
        Kernel::Clone => copy::instance as *const (),
        Kernel::Fill => by_size!(entries::fill),
        Kernel::Equal => by_size!(entries::equal),
        Kernel::Mismatch => by_size!(entries::mismatch),
        Kernel::RawMismatch => by_size!(entries::raw_mismatch),
        Kernel::CompareMixed => entries::compare_mixed as *const (),
        Kernel::Compare if is_latin1 => entries::compare::<u8> as *const (),
        Kernel::Compare => entries::compare::<u16> as *const (),
        Kernel::Hash if is_latin1 => entries::hash_latin1 as *const (),
        Kernel::Hash => entries::hash_utf16 as *const (),
        Kernel::HashArray => match elements {
            Storage::Byte => entries::hash_array::<i8> as *const (),
            Storage::Char => entries::hash_array::<u16> as *const (),
            Storage::Short => entries::hash_array::<i16> as *const (),
            _ => entries::hash_array::<i32> as *const (),
        },
        Kernel::FindLast if is_latin1 => entries::find_last_byte as *const (),
        Kernel::FindLast => entries::find_last_char as *const (),
        Kernel::Find if is_latin1 => entries::find_byte as *const (),
        Kernel::Find => entries::find_char as *const (),
        Kernel::Search if is_latin1 => entries::search as *const (),
        Kernel::Search => entries::search_utf16 as *const (),
        Kernel::SearchLatin1 => entries::search_latin1 as *const (),
        Kernel::HasNegatives => entries::has_negatives as *const (),
        Kernel::Inflate => entries::inflate as *const (),
        Kernel::Compress => entries::compress as *const (),
        Kernel::DecimalLength => text::decimal_length as *const (),
        Kernel::PutDecimal => entries::put_decimal as *const (),
        Kernel::Md5 => entries::md5 as *const (),
        Kernel::Keccak => entries::keccak as *const (),
        Kernel::Sha1 => entries::sha1 as *const (),
        Kernel::Sha2 if elements == Storage::Int => entries::sha256 as *const (),
        Kernel::Sha2 => entries::sha512 as *const (),
        Kernel::AesEncrypt => entries::aes_encrypt as *const (),
        Kernel::AesDecrypt => entries::aes_decrypt as *const (),
        Kernel::Ghash => entries::ghash as *const (),
        Kernel::Crc32 => entries::crc32 as *const (),
        Kernel::Adler32 => entries::adler32 as *const (),
        Kernel::Crc32c => entries::crc32c as *const (),
        Kernel::Add => entries::add as *const (),
        Kernel::Subtract => entries::subtract as *const (),
        Kernel::Divide => entries::divide as *const (),
        Kernel::Multiply => entries::multiply as *const (),
        Kernel::MultiplyAdd => entries::multiply_add as *const (),
        Kernel::MultiplySubtract => entries::multiply_subtract as *const (),
        Kernel::Montgomery => entries::montgomery as *const (),
    };
    function as u64
}
