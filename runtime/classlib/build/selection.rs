//! Which of the JDK's modules the library is made of, and which of their packages it leaves out.

pub const BASE: &str = "java.base";

/// A service's providers are listed in this order, and `ServiceLoader` makes each that it passes.
pub const MODULES: &[&str] = &[
    BASE,
    "java.logging",
    "java.sql",
    "java.transaction.xa",
    "java.compiler",
    "jdk.unsupported",
    "jdk.crypto.ec",
    "jdk.charsets",
    "jdk.zipfs",
    "jdk.random",
    "java.xml",
    "jdk.localedata",
    "jdk.net",
    "jdk.nio.mapmode",
    "java.management",
    "jdk.management",
    "java.management.rmi",
    "java.instrument",
    "java.rmi",
    "java.naming",
    "jdk.naming.dns",
    "jdk.naming.rmi",
    "java.scripting",
    "jdk.dynalink",
    "java.prefs",
    "java.net.http",
    "jdk.httpserver",
    "java.security.jgss",
    "java.security.sasl",
    "java.smartcardio",
    "jdk.security.auth",
    "jdk.security.jgss",
    "java.xml.crypto",
    "jdk.xml.dom",
    "java.sql.rowset",
    "java.datatransfer",
    "java.desktop",
    "jdk.jartool",
    "jdk.compiler",
];

/// The folders of `java.desktop` that are of no use without a display.
const FOR_A_DISPLAY: &[&str] = &[
    "com/sun/java/swing/plaf/",
    "javax/swing/plaf/metal/sounds/",
    "sun/awt/X11/",
    "sun/awt/screencast/",
    "sun/java2d/opengl/",
    "sun/java2d/x11/",
    "sun/java2d/xr/",
];

/// Whether the library has a class or resource of one of its modules.
pub fn takes(name: &str) -> bool {
    !FOR_A_DISPLAY.iter().any(|folder| name.starts_with(folder))
}
