//! The block functions of digests, AES and GCM, and `CRC32C`.

use dalvik_abi::Storage;

use super::expansion::Elements;
use super::{Expanded, Expansion, Intrinsic};
use crate::ir::{Binary, Condition, Kernel, Op, Type, Value};
use crate::x64::Features;

pub const MD5: &[Intrinsic] =
    intrinsics![MD5: "implCompress0(" => |x| digest(x, Kernel::Md5, Storage::Int, 4)];
pub const SHA3: &[Intrinsic] = intrinsics![SHA3: "keccak()" => keccak];
pub const SHA1: &[Intrinsic] =
    intrinsics![SHA: "implCompress0(" => |x| digest(x, Kernel::Sha1, Storage::Int, 5)];
pub const SHA256: &[Intrinsic] =
    intrinsics![SHA2: "implCompress0(" => |x| digest(x, Kernel::Sha2, Storage::Int, 8)];
pub const SHA512: &[Intrinsic] =
    intrinsics![SHA5: "implCompress0(" => |x| digest(x, Kernel::Sha2, Storage::Long, 8)];
pub const AES: &[Intrinsic] = intrinsics![AESCrypt:
    "implEncryptBlock(" => |x| aes(x, Kernel::AesEncrypt),
    "implDecryptBlock(" => |x| aes(x, Kernel::AesDecrypt),
];
pub const GHASH: &[Intrinsic] = intrinsics![GHASH: "processBlocks([BII[J[J)" => ghash];

const AES_BLOCK: i32 = 16;
/// That of a 128-bit key, in words.
const SHORTEST_SCHEDULE: i64 = 44;

pub fn needs(x: &Expansion, features: Features) -> Option<()> {
    x.cx.options.back_end.features.contains(features).then_some(())
}

fn require_elements(x: &mut Expansion, array: Value, from: Value, count: i32) -> Value {
    let count = x.int(count);
    x.require_range(array, Elements::Own, from, count)
}

/// A block is 16 words, of the size that the state has `length` of.
fn digest(x: &mut Expansion, kernel: Kernel, words: Storage, length: i32) -> Option<Expanded> {
    let field = x.own_field(b"state")?;
    let ([digest, bytes, from], zero) = (x.arguments(), x.int(0));
    let state = x.emit(Op::Load(field), Type::Reference, &[digest]);
    let state = require_elements(x, state, zero, length);
    let bytes = require_elements(x, bytes, from, 16 * words.size() as i32);
    Some(x.kernel(kernel, words, &[state, bytes, from]))
}

fn keccak(x: &mut Expansion) -> Option<Expanded> {
    const STATE_BYTES: i32 = 200;
    // Later updates of the library keep the state as `long`s.
    let field = x.program.find_field(x.method.holder, b"state")?;
    (x.program.class(field.class?).element? == Storage::Byte).then_some(())?;
    let (field, digest, zero) = (x.own_field(b"state")?, x.arguments::<1>(), x.int(0));
    let state = x.emit(Op::Load(field), Type::Reference, &digest);
    let state = require_elements(x, state, zero, STATE_BYTES);
    Some(x.kernel(Kernel::Keccak, Storage::Byte, &[state]))
}

fn aes(x: &mut Expansion, kernel: Kernel) -> Option<Expanded> {
    needs(x, Features::AES | Features::SSE4_1)?;
    let field = x.own_field(b"K")?;
    let [cipher, source, from, target, to] = x.arguments();
    let keys = x.emit(Op::Load(field), Type::Reference, &[cipher]);
    let keys = x.require_non_null(keys);
    let length = x.length(keys);
    let length = x.require_against(Condition::GreaterOrEqual, length, SHORTEST_SCHEDULE);
    let (source, target) =
        (require_elements(x, source, from, AES_BLOCK), require_elements(x, target, to, AES_BLOCK));
    Some(x.kernel(kernel, Storage::Byte, &[source, from, target, to, keys, length]))
}

fn ghash(x: &mut Expansion) -> Option<Expanded> {
    let ([bytes, from, blocks, state, key], zero) = (x.arguments(), x.int(0));
    let blocks = x.require_against(Condition::BelowOrEqual, blocks, (i32::MAX / AES_BLOCK).into());
    let count = x.with(Binary::Mul, blocks, AES_BLOCK.into());
    let bytes = x.require_range(bytes, Elements::Own, from, count);
    let [state, key] = [state, key].map(|halves| require_elements(x, halves, zero, 2));
    Some(x.kernel(Kernel::Ghash, Storage::Long, &[bytes, from, count, state, key]))
}
