//! The format of a JDK's `lib/modules`, which the `jrt` file system reads.
//!
//! ```text
//!   header      magic, version, flags, count of names, length of the next two tables, sizes of the two after
//!   redirects   by a name's hash: the seed of a second hash, which gives its slot
//!   slots       the offset of a location
//!   locations   attributes, each a byte for its kind and length, and then a big-endian value
//!   strings     each ends in a zero
//!   contents
//! ```
//!
//! A file is named `/module/a/b/C.class`. `/modules/module/a/b` lists the locations in that folder, and
//! `/packages/a.b` the modules that have it.

mod read;
mod write;

pub use read::Jimage;
pub use write::JimageBuilder;

/// A file's contents.
#[derive(Clone, Copy)]
pub enum Stored<'a> {
    Plain(&'a [u8]),
    /// A zlib stream, and the size that it expands to.
    Deflated(&'a [u8], usize),
}

const HEADER_SIZE: usize = 28;
/// Of what comes before a zlib stream.
const COMPRESSION_HEADER_SIZE: usize = 29;
const FIRST_SEED: u32 = 0x0100_0193;

/// The kinds of attribute. The first four are offsets of strings.
const MODULE: usize = 1;
const PARENT: usize = 2;
const BASE: usize = 3;
const EXTENSION: usize = 4;
const OFFSET: usize = 5;
const COMPRESSED_SIZE: usize = 6;
const SIZE: usize = 7;

/// Its attributes, by kind.
type Location = [usize; 8];

fn hash(name: &str, seed: u32) -> usize {
    let mixed = name.bytes().fold(seed, |state, byte| state.wrapping_mul(FIRST_SEED) ^ u32::from(byte));
    (mixed & 0x7fff_ffff) as usize
}

/// The strings that a location has for its name, by kind.
fn parts(name: &str) -> [(usize, &str); 4] {
    let (module, parent, base, extension) = match name.strip_prefix('/').and_then(|path| path.split_once('/'))
    {
        None => ("", "", name, ""),
        Some((tree @ ("modules" | "packages"), path)) => (tree, "", path, ""),
        Some((module, path)) => {
            let (parent, file) = path.rsplit_once('/').unwrap_or(("", path));
            let (base, extension) = file.rsplit_once('.').unwrap_or((file, ""));
            (module, parent, base, extension)
        }
    };
    [(MODULE, module), (PARENT, parent), (BASE, base), (EXTENSION, extension)]
}
