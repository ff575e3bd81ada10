//! The library's methods by which a program gets at more than its own code names.

use dalvik_dex::model::MethodRef;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// It gives members by their class and name.
    Finds(MemberKind),
    /// It brings in code that is in none of the app's DEX files.
    Loads,
    /// It runs a method that was found by reflection.
    Invokes,
    /// It reads a field that was found by reflection.
    ReadsField,
    WritesField,
    /// Its result is another at each call.
    Varies,
    Gets(Setting),
    Sets(Setting),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Field,
    Method,
    Constructor,
}

/// State that the library keeps, and any code may change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Setting {
    Properties,
    Locale,
    TimeZone,
    ThreadName,
}

/// A class, how the name and descriptor of some of its methods start, and their role.
#[derive(Clone, Copy)]
pub struct Entry {
    class: &'static str,
    start: &'static str,
    pub role: Role,
}

const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;";

#[rustfmt::skip]
const TABLE: &[(&str, &[&str], Role)] = {
    use {MemberKind::*, Role::*, Setting::*};
    &[
        ("Ljava/lang/Class;", &["getField", "getDeclaredField"], Finds(Field)),
        ("Ljava/lang/Class;", &["getMethod", "getDeclaredMethod"], Finds(Method)),
        ("Ljava/lang/Class;", &["getConstructor", "getDeclaredConstructor", "newInstance"], Finds(Constructor)),
        (LOOKUP, &["findGetter", "findSetter", "findVarHandle"], Finds(Field)),
        (LOOKUP, &["findStaticGetter", "findStaticSetter", "findStaticVarHandle"], Finds(Field)),
        (LOOKUP, &["findStatic", "findVirtual", "findSpecial", "bind"], Finds(Method)),
        (LOOKUP, &["findConstructor"], Finds(Constructor)),
        ("Ljava/util/concurrent/atomic/AtomicIntegerFieldUpdater;", &["newUpdater"], Finds(Field)),
        ("Ljava/util/concurrent/atomic/AtomicLongFieldUpdater;", &["newUpdater"], Finds(Field)),
        ("Ljava/util/concurrent/atomic/AtomicReferenceFieldUpdater;", &["newUpdater"], Finds(Field)),

        ("Ljava/lang/System;", &["load"], Loads),
        ("Ljava/lang/Runtime;", &["load"], Loads),
        ("Ljava/lang/ClassLoader;", &["defineClass"], Loads),
        (LOOKUP, &["defineClass", "defineHiddenClass"], Loads),
        ("Ljava/security/SecureClassLoader;", &["defineClass"], Loads),
        ("Ljava/net/URLClassLoader;", &["<init>", "newInstance"], Loads),
        ("Ldalvik/system/BaseDexClassLoader;", &["<init>"], Loads),
        ("Ldalvik/system/DelegateLastClassLoader;", &["<init>"], Loads),
        ("Ldalvik/system/DexClassLoader;", &["<init>"], Loads),
        ("Ldalvik/system/InMemoryDexClassLoader;", &["<init>"], Loads),
        ("Ldalvik/system/PathClassLoader;", &["<init>"], Loads),
        ("Ldalvik/system/DexFile;", &["loadClass"], Loads),

        ("Ljava/lang/reflect/Method;", &["invoke"], Invokes),
        ("Ljava/lang/reflect/Constructor;", &["newInstance"], Invokes),
        ("Ljava/lang/invoke/MethodHandle;", &["invokeWithArguments"], Invokes),
        ("Ljava/lang/reflect/Field;", &["get(", "getBoolean", "getByte", "getChar", "getShort"], ReadsField),
        ("Ljava/lang/reflect/Field;", &["getInt", "getLong", "getFloat", "getDouble"], ReadsField),
        ("Ljava/lang/reflect/Field;", &["set(", "setBoolean", "setByte", "setChar", "setShort"], WritesField),
        ("Ljava/lang/reflect/Field;", &["setInt", "setLong", "setFloat", "setDouble"], WritesField),
        ("Lsun/misc/Unsafe;", &["staticField"], ReadsField),

        ("Ljava/lang/System;", &["currentTimeMillis", "nanoTime", "identityHashCode"], Varies),
        ("Landroid/os/SystemClock;", &["elapsedRealtime", "uptimeMillis", "currentThreadTimeMillis"], Varies),
        ("Ljava/util/Date;", &["<init>()"], Varies),
        ("Ljava/util/Calendar;", &["getInstance"], Varies),
        ("Ljava/util/GregorianCalendar;", &["<init>()"], Varies),
        ("Ljava/time/Clock;", &["system"], Varies),
        ("Ljava/time/", &["now"], Varies),
        ("Ljava/lang/Math;", &["random"], Varies),
        ("Ljava/lang/StrictMath;", &["random"], Varies),
        ("Ljava/util/Random;", &["<init>()"], Varies),
        ("Ljava/util/SplittableRandom;", &["<init>()"], Varies),
        ("Ljava/util/UUID;", &["randomUUID"], Varies),
        ("Ljava/util/concurrent/ThreadLocalRandom;", &["current"], Varies),
        ("Ljava/security/SecureRandom;", &["next", "generateSeed"], Varies),

        ("Ljava/lang/System;", &["setPropert", "clearProperty"], Sets(Properties)),
        ("Ljava/lang/System;", &["getPropert"], Gets(Properties)),
        ("Ljava/lang/Boolean;", &["getBoolean"], Gets(Properties)),
        ("Ljava/lang/Integer;", &["getInteger"], Gets(Properties)),
        ("Ljava/lang/Long;", &["getLong"], Gets(Properties)),
        ("Ljava/util/Locale;", &["setDefault"], Sets(Locale)),
        ("Ljava/util/Locale;", &["getDefault"], Gets(Locale)),
        ("Ljava/lang/String;", &["toLowerCase()", "toUpperCase()", "format(Ljava/lang/", "formatted"], Gets(Locale)),
        ("Ljava/util/TimeZone;", &["setDefault"], Sets(TimeZone)),
        ("Ljava/util/TimeZone;", &["getDefault"], Gets(TimeZone)),
        ("Ljava/lang/Thread;", &["setName", "start"], Sets(ThreadName)),
        ("Ljava/lang/Thread;", &["getName"], Gets(ThreadName)),
    ]
};

fn entries() -> impl Iterator<Item = Entry> {
    TABLE
        .iter()
        .flat_map(|&(class, starts, role)| starts.iter().map(move |&start| Entry { class, start, role }))
}

impl Entry {
    /// The first that fits.
    pub fn of(method: &MethodRef) -> Option<Self> {
        let mut in_class =
            entries().filter(|entry| method.class.starts_with(entry.class.as_bytes())).peekable();
        in_class.peek()?;
        let signature = [&*method.name, &*method.proto.0].concat();
        in_class.find(|entry| signature.starts_with(entry.start.as_bytes()))
    }

    /// Whether a method that is looked up by reflection may be one that finds members or loads code in its turn.
    pub fn may_open_up(class: Option<&[u8]>, name: Option<&[u8]>) -> bool {
        entries().filter(|entry| matches!(entry.role, Role::Finds(_) | Role::Loads)).any(|entry| {
            class.is_none_or(|class| class == entry.class.as_bytes())
                && name.is_none_or(|name| name.starts_with(entry.start.as_bytes()))
        })
    }
}
