//! What the library's methods do to the objects that they are given. Positions count the receiver.

use dalvik_dex::model::MethodRef;

use super::library::{self, OBJECT};

#[derive(Clone, Copy)]
pub struct Contract {
    /// The arguments that it may change, with all that they lead to.
    pub changes: Changes,
    /// Whether it moves a position in its receiver, and leaves alone what that is a view of.
    pub advances: bool,
    /// Whether it may call methods of its arguments, which may be the app's.
    pub calls_back: bool,
    pub sharing: Sharing,
}

#[derive(Clone, Copy)]
pub enum Changes {
    Only(&'static [usize]),
    All,
}

/// What a call leaves joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// It keeps nothing, and its result is new.
    Nothing,
    /// The result is the first argument.
    Returns,
    /// The result is a view of the first argument.
    Wraps,
    /// The receiver, which is being constructed, is a view of the second.
    WrapsInReceiver,
    /// The result is in the first argument, or is one of the others.
    Extracts,
    /// The result gets the elements of the first argument.
    Copies,
    /// The third argument gets those of the first.
    CopiesToThird,
    /// Any of the arguments and the result may lead to any other.
    Everything,
}

const READS: Contract =
    Contract { changes: Changes::Only(&[]), advances: false, calls_back: true, sharing: Sharing::Nothing };
/// It does not look at its arguments at all, or only copies them.
const HANDLES: Contract = Contract { calls_back: false, ..READS };
const ANYTHING: Contract = Contract { changes: Changes::All, sharing: Sharing::Everything, ..READS };

impl Contract {
    const fn changing(self, positions: &'static [usize]) -> Self {
        Self { changes: Changes::Only(positions), ..self }
    }

    const fn sharing(self, sharing: Sharing) -> Self {
        Self { sharing, ..self }
    }

    const fn advancing(self) -> Self {
        Self { advances: true, ..self }
    }

    pub fn changes(self, position: usize) -> bool {
        match self.changes {
            Changes::Only(positions) => positions.contains(&position),
            Changes::All => true,
        }
    }
}

/// `None` if it may keep an argument where other code finds it.
pub fn of(method: &MethodRef) -> Option<Contract> {
    let families = [of_language, of_arrays, of_collections, of_streams, of_cryptography];
    families
        .into_iter()
        .find_map(|family| family(method))
        .or_else(|| is_self_contained(&method.class).then_some(ANYTHING))
}

/// Whether a class's methods keep what they are given only in their arguments and results.
pub fn is_self_contained(class: &[u8]) -> bool {
    const PACKAGES: [&[u8]; 11] = [
        b"Ljava/io/",
        b"Ljava/lang/ThreadLocal;",
        b"Ljava/lang/ref/",
        b"Ljava/math/",
        b"Ljava/nio/",
        b"Ljava/security/",
        b"Ljava/text/",
        b"Ljava/util/",
        b"Ljavax/crypto/",
        b"Landroid/util/",
        b"Lorg/json/",
    ];
    const SHARING: [&[u8]; 5] = [b"Executor", b"ForkJoin", b"Future", b"Timer", b"/logging/"];
    let has = |part: &&[u8]| class.windows(part.len()).any(|window| window == *part);
    PACKAGES.iter().any(|package| class.starts_with(package)) && !SHARING.iter().any(has)
        || library::is_builder(class)
        || matches!(class, b"Ljava/lang/Iterable;" | b"Ljava/lang/reflect/Array;")
}

fn takes(method: &MethodRef, ending: &str) -> bool {
    method.proto.parameters().any(|parameter| parameter.ends_with(ending.as_bytes()))
}

/// `contract`, for a method whose result is its receiver if it is not a plain value.
fn fluent(method: &MethodRef, contract: Contract) -> Contract {
    if method.proto.return_type().starts_with(b"L") { contract.sharing(Sharing::Returns) } else { contract }
}

fn of_language(method: &MethodRef) -> Option<Contract> {
    let (class, name, is_void) = (&*method.class, &*method.name, method.proto.return_type() == b"V");
    Some(match (class, name) {
        (OBJECT, b"clone") => HANDLES.sharing(Sharing::Copies),
        (OBJECT, b"equals" | b"hashCode" | b"toString") => READS,
        _ if library::adds_no_state(class) && name != b"valueOf" => HANDLES,
        (b"Ljava/lang/System;", b"arraycopy") => HANDLES.changing(&[2]).sharing(Sharing::CopiesToThird),
        (b"Ljava/lang/System;", b"identityHashCode") => HANDLES,
        (b"Ljava/lang/reflect/Array;", b"newInstance" | b"getLength") => HANDLES,
        (b"Ljava/util/Objects;", b"requireNonNull") => HANDLES.sharing(Sharing::Returns),
        (b"Ljava/util/Objects;", _) if method.proto.return_type() != OBJECT => READS,
        (b"Ljava/lang/String;", b"getChars" | b"getBytes") if is_void => READS.changing(&[3]),
        (b"Ljava/lang/Character;", b"toChars") => READS.changing(&[1]),
        (b"Landroid/text/TextUtils;", b"getChars") => READS.changing(&[3]),
        _ if library::is_builder(class) => match name {
            b"getChars" => READS.changing(&[3]),
            _ if is_void || library::is_builder(method.proto.return_type()) => {
                fluent(method, READS.changing(&[0]))
            }
            _ => READS,
        },
        _ if library::is_value(class) => READS,
        (b"Ljava/lang/Math;" | b"Ljava/lang/StrictMath;" | b"Landroid/graphics/Color;", _) if !is_void => {
            READS
        }
        (b"Ljava/nio/charset/Charset;", b"forName") | (b"Ljava/util/Base64;", _) => READS,
        (b"Ljava/lang/CharSequence;" | b"Ljava/util/regex/Pattern;", _) => READS,
        (b"Landroid/text/TextUtils;" | b"Landroid/util/Base64;" | b"Landroid/util/Log;", _) => READS,
        (b"Ljava/util/Base64$Decoder;" | b"Ljava/util/Base64$Encoder;" | b"Ljava/util/HexFormat;", _) => {
            let fills = method.proto.return_type() == b"I";
            (!["Buffer;", "Stream;", "Appendable;"].iter().any(|it| takes(method, it))).then_some(())?;
            if fills { READS.changing(&[2]) } else { READS }
        }
        _ => return None,
    })
}

fn of_arrays(method: &MethodRef) -> Option<Contract> {
    (method.class == "Ljava/util/Arrays;").then_some(())?;
    match &*method.name {
        b"asList" => Some(HANDLES.sharing(Sharing::Wraps)),
        b"copyOf" | b"copyOfRange" | b"stream" => Some(HANDLES.sharing(Sharing::Copies)),
        b"binarySearch" | b"compare" | b"mismatch" | b"equals" | b"deepEquals" => Some(READS),
        b"hashCode" | b"deepHashCode" | b"toString" | b"deepToString" => Some(READS),
        _ => None,
    }
}

fn of_collections(method: &MethodRef) -> Option<Contract> {
    const KINDS: [&str; 10] = [
        "Properties;",
        "Hashtable;",
        "Vector;",
        "Collection;",
        "List;",
        "Map;",
        "Set;",
        "Entry;",
        "Iterator;",
        "Iterable;",
    ];
    let (class, name) = (&*method.class, &*method.name);
    if class == b"Ljava/util/Collections;" {
        return name.starts_with(b"unmodifiable").then_some(HANDLES.sharing(Sharing::Wraps));
    }
    (class.starts_with(b"Ljava/") && KINDS.iter().any(|kind| class.ends_with(kind.as_bytes())))
        .then_some(())?;
    match name {
        b"getProperty" | b"size" | b"isEmpty" | b"hasNext" | b"indexOf" | b"lastIndexOf" => Some(READS),
        b"contains" | b"containsKey" | b"containsValue" | b"equals" | b"hashCode" | b"toString" => {
            Some(READS)
        }
        b"get" | b"getOrDefault" | b"getKey" | b"getValue" => Some(READS.sharing(Sharing::Extracts)),
        b"next" => Some(READS.advancing().sharing(Sharing::Extracts)),
        b"iterator" | b"keySet" | b"values" | b"entrySet" | b"subList" => Some(READS.sharing(Sharing::Wraps)),
        _ => None,
    }
}

fn of_streams(method: &MethodRef) -> Option<Contract> {
    let (class, name) = (&*method.class, &*method.name);
    let is_in = |package: &str, kinds: &[&str]| {
        class.starts_with(package.as_bytes()) && kinds.iter().any(|kind| class.ends_with(kind.as_bytes()))
    };
    match name {
        b"wrap" if is_in("Ljava/nio/", &["Buffer;"]) => Some(HANDLES.sharing(Sharing::Wraps)),
        _ if is_in("Ljava/nio/", &["Buffer;"]) => match name {
            b"remaining" | b"hasRemaining" | b"capacity" => Some(READS),
            b"order" | b"position" | b"limit" | b"flip" | b"rewind" => {
                Some(READS.advancing().sharing(Sharing::Wraps))
            }
            b"put" if !takes(method, "Buffer;") => Some(fluent(method, READS.changing(&[0]))),
            _ if name.starts_with(b"get") => Some(fluent(method, READS.advancing().changing(&[1, 2]))),
            _ => None,
        },
        b"<init>" if class == b"Ljava/io/ByteArrayInputStream;" => {
            Some(HANDLES.advancing().sharing(Sharing::WrapsInReceiver))
        }
        _ if name.starts_with(b"read")
            && is_in("Ljava/io/", &["InputStream;"])
            && method.proto.return_type() != OBJECT =>
        {
            Some(READS.advancing().changing(&[1]))
        }
        b"toByteArray" if class == b"Ljava/io/ByteArrayOutputStream;" => Some(READS),
        b"write" | b"print" | b"println" | b"printf" if is_in("Ljava/io/", &["Stream;", "Writer;"]) => {
            Some(fluent(method, READS.changing(&[0])))
        }
        _ => None,
    }
}

fn of_cryptography(method: &MethodRef) -> Option<Contract> {
    let (class, name, result) = (&*method.class, &*method.name, method.proto.return_type());
    let is_engine = matches!(
        class,
        b"Ljava/security/MessageDigest;"
            | b"Ljava/security/Signature;"
            | b"Ljavax/crypto/Cipher;"
            | b"Ljavax/crypto/Mac;"
    ) || class.starts_with(b"Ljava/util/zip/")
        && (class.ends_with(b"32;") || class.ends_with(b"Checksum;"));
    let fills_array = result == b"I" || name == b"doFinal" && result == b"V";
    match name {
        _ if class.starts_with(b"Ljava/security/spec/") || class.starts_with(b"Ljavax/crypto/spec/") => {
            Some(READS)
        }
        b"isEqual" if is_engine => Some(READS),
        b"update" | b"updateAAD" | b"digest" | b"doFinal" | b"sign" | b"verify"
            if is_engine && !fills_array =>
        {
            (!takes(method, "Buffer;")).then_some(READS.changing(&[0]))
        }
        _ => None,
    }
}
