//! What the library's methods do beyond their arguments and results.

use dalvik_dex::model::MethodRef;

use super::library;
use super::roles::{Entry, Role, Setting};

/// In order of how little can be said of a call.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conduct {
    /// It depends on its arguments alone, and touches nothing else.
    #[default]
    Contained,
    /// It also asks about the stack, the app's package, the locale, the time or chance.
    Inquires,
    /// It also prints or logs, or runs native code or what reflection has found.
    Noisy,
    Free,
}

/// How the names of classes start that compute with what they are given.
#[rustfmt::skip]
const CONTAINED: &[&str] = &[
    "java/io/ByteArray", "java/io/CharArray", "java/io/Closeable;", "java/io/DataInput", "java/io/DataOutput",
    "java/io/FilterInputStream;", "java/io/InputStream;", "java/io/OutputStream;", "java/io/StringReader;",
    "java/io/StringWriter;", "java/lang/Comparable;", "java/lang/Iterable;", "java/lang/Number;",
    "java/lang/StackTraceElement;", "java/lang/reflect/Array;", "java/math/", "java/net/URLDecoder;",
    "java/net/URLEncoder;", "java/nio/Buffer;", "java/nio/ByteBuffer;", "java/nio/CharBuffer;", "java/nio/IntBuffer;",
    "java/nio/LongBuffer;", "java/nio/ShortBuffer;", "java/nio/charset/", "java/security/Key;",
    "java/security/KeyFactory;", "java/security/MessageDigest;", "java/security/spec/", "java/util/Abstract",
    "java/util/Array", "java/util/BitSet;", "java/util/Collection", "java/util/Deque;", "java/util/Hash",
    "java/util/Iterator;", "java/util/Linked", "java/util/List", "java/util/Map", "java/util/Queue;",
    "java/util/Random;", "java/util/Set;", "java/util/Stack;", "java/util/StringJoiner;", "java/util/StringTokenizer;",
    "java/util/Tree", "java/util/Vector;", "java/util/concurrent/ConcurrentHashMap;",
    "java/util/concurrent/ConcurrentMap;", "java/util/concurrent/atomic/", "java/util/regex/", "java/util/zip/Adler32;",
    "java/util/zip/CRC32;", "java/util/zip/GZIPInputStream;", "java/util/zip/Inflater", "javax/crypto/Cipher",
    "javax/crypto/Mac;", "javax/crypto/SecretKey", "javax/crypto/spec/", "android/graphics/Color;",
    "android/graphics/PointF;", "android/text/AndroidCharacter;", "android/util/ArrayMap;",
    "android/util/LongSparseArray;", "android/util/LruCache;", "android/util/SparseArray;", "android/util/TypedValue;",
];

/// How the names of a class and of some of its methods start.
#[rustfmt::skip]
const OTHERS: &[(&str, &[&str], Conduct)] = {
    use Conduct::*;
    &[
        ("java/util/Collections;", &["shuffle"], Free),
        // The order of their elements is another in each run.
        ("java/util/Map;", &["of", "copyOf"], Free),
        ("java/util/Set;", &["of", "copyOf"], Free),
        ("java/lang/Throwable;", &["printStackTrace"], Noisy),
        ("java/lang/Throwable;", &["<init>", "get", "fillIn", "initCause", "addSuppressed"], Inquires),
        ("java/lang/Thread;", &["currentThread", "getStackTrace"], Inquires),
        ("java/lang/ThreadLocal;", &[""], Inquires),
        ("java/lang/StackWalker", &[""], Inquires),
        ("java/lang/Class;", &["get", "is", "desiredAssertionStatus"], Inquires),
        ("java/lang/Class;", &["forName"], Noisy),
        ("java/lang/reflect/", &["setAccessible"], Inquires),
        ("java/lang/reflect/", &["get", "invoke", "newInstance"], Noisy),
        ("java/lang/invoke/MethodHandles;", &["lookup"], Inquires),
        ("java/util/Optional", &[""], Inquires),
        ("java/util/stream/", &[""], Inquires),
        ("java/util/concurrent/locks/", &["lock", "unlock", "readLock", "writeLock", "<init>"], Inquires),
        ("android/content/Context", &["getPackage", "getAssets", "getApplicationInfo", "getResources"], Inquires),
        ("android/content/Context", &["getApplicationContext"], Noisy),
        ("android/content/pm/PackageManager;", &["getPackageInfo"], Inquires),
        ("android/content/pm/Sign", &["to", "get", "hashCode"], Inquires),
        ("android/content/res/AssetManager;", &["open"], Inquires),
        ("java/io/PrintStream;", &["print"], Noisy),
        ("java/util/logging/Logger;", &[""], Noisy),
        ("android/util/Log;", &[""], Noisy),
    ]
};

pub fn of(method: &MethodRef) -> Conduct {
    let is_in = |class: &str| method.class.get(1..).is_some_and(|name| name.starts_with(class.as_bytes()));
    let is_named = |start: &&str| method.name.starts_with(start.as_bytes());
    match OTHERS.iter().find(|(class, starts, _)| is_in(class) && starts.iter().any(is_named)) {
        _ if library::is_repeatable(&method.class, &method.name) => Conduct::Contained,
        Some(&(_, _, conduct)) => conduct,
        None => match Entry::of(method).map(|entry| entry.role) {
            Some(Role::Varies | Role::Gets(Setting::Locale)) => Conduct::Inquires,
            None if CONTAINED.iter().copied().any(is_in) => Conduct::Contained,
            _ => Conduct::Free,
        },
    }
}

/// Whether decoders use it, and little else that takes constants does.
pub fn scrambles(method: &MethodRef) -> bool {
    let has = |part: &str| method.class.windows(part.len()).any(|window| window == part.as_bytes());
    let takes_array = method.proto.parameters().next().is_some_and(|first| first.len() == 2);
    ["Base64", "/Cipher", "/Inflater", "/GZIP", "/URLDecoder"].into_iter().any(has)
        || method.name == "reverse"
        || method.class == "Ljava/lang/String;" && takes_array
}
