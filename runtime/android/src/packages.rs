//! Which packages a device has, and which the JDK.

fn is_in(packages: &[&str], descriptor: &[u8]) -> bool {
    packages.iter().any(|start| descriptor.starts_with(start.as_bytes()))
}

/// Whether a class of the library is to seem absent.
pub fn is_hidden(descriptor: &[u8], is_device: bool) -> bool {
    if is_device { is_desktop_only(descriptor) } else { is_device_only(descriptor) }
}

/// Whether the library has this class only for programs that are to think that they are on a device. Libraries look for
/// these to learn where they are.
fn is_device_only(descriptor: &[u8]) -> bool {
    #[rustfmt::skip]
    const PACKAGES: &[&str] = &[
        "Landroid/app/", "Landroid/content/Context;", "Landroid/content/ContextWrapper;", "Landroid/content/pm/",
        "Landroid/content/res/", "Landroid/os/Environment;", "Landroid/os/Looper;", "Landroid/os/Process;",
        "Landroid/preference/", "Landroid/provider/", "Landroid/security/",
        "Lcom/android/", "Ldalvik/system/DexFile;", "Ldalvik/system/VMRuntime;", "Ldalvik/system/VMStack;",
        "Ljava/lang/BootClassLoader;", "Llibcore/", "Lorg/apache/", "Lorg/kxml2/", "Lorg/xmlpull/",
    ];
    // The library has Android's names for password-based ciphers in every mode.
    is_in(PACKAGES, descriptor) && !descriptor.starts_with(b"Lcom/android/org/bouncycastle/")
}

/// Whether it is of a package that no device has. Apps ask for those to learn where they are, and bring their own.
fn is_desktop_only(descriptor: &[u8]) -> bool {
    #[rustfmt::skip]
    const PACKAGES: &[&str] = &[
        "Lcom/sun/management/", "Lcom/sun/net/httpserver/", "Lcom/sun/source/", "Lcom/sun/tools/",
        "Ljava/applet/", "Ljava/awt/", "Ljava/lang/instrument/", "Ljava/lang/management/", "Ljava/net/http/", "Ljava/rmi/",
        "Ljavax/accessibility/", "Ljavax/annotation/", "Ljavax/imageio/", "Ljavax/lang/", "Ljavax/management/",
        "Ljavax/naming/", "Ljavax/print/", "Ljavax/rmi/", "Ljavax/script/", "Ljavax/security/auth/kerberos/",
        "Ljavax/security/sasl/", "Ljavax/smartcardio/", "Ljavax/sound/", "Ljavax/sql/rowset/", "Ljavax/swing/",
        "Ljavax/tools/", "Ljavax/transaction/", "Ljavax/xml/crypto/", "Lorg/ietf/",
    ];
    // A device has the first, and `java.beans` needs the second.
    const KEPT: &[&str] = &["Ljava/awt/font/", "Ljavax/swing/SwingContainer;"];
    is_in(PACKAGES, descriptor) && !is_in(KEPT, descriptor)
}

/// Whether it is of a package that a device lacks, and the library may need for itself.
pub(crate) fn is_only_in_jdk(descriptor: &[u8]) -> bool {
    is_in(&["Lcom/sun/", "Ljavax/", "Lorg/jcp/", "Lorg/w3c/", "Lsun/"], descriptor)
        && !is_on_device(descriptor)
}

/// Whether it is of a package on a device's boot class path.
pub(crate) fn is_on_device(descriptor: &[u8]) -> bool {
    #[rustfmt::skip]
    const PACKAGES: &[&str] = &[
        "Landroid/", "Lcom/android/internal/", "Lcom/android/okhttp/", "Lcom/android/org/", "Ldalvik/", "Ljava/",
        "Ljavax/crypto/", "Ljavax/microedition/khronos/", "Ljavax/net/", "Ljavax/security/", "Ljavax/sql/",
        "Ljavax/xml/XMLConstants;", "Ljavax/xml/datatype/", "Ljavax/xml/namespace/", "Ljavax/xml/parsers/",
        "Ljavax/xml/transform/", "Ljavax/xml/validation/", "Ljavax/xml/xpath/", "Llibcore/", "Lorg/apache/harmony/",
        "Lorg/apache/http/", "Lorg/json/", "Lorg/w3c/dom/", "Lorg/xml/", "Lorg/xmlpull/v1/", "Lsun/misc/Cleaner;",
        "Lsun/misc/Unsafe;", "Lsun/nio/", "Lsun/security/",
    ];
    // The support libraries have the framework's kind of name, but ship in the app.
    #[rustfmt::skip]
    const EXCEPTED: &[&str] = &[
        "Landroid/arch/", "Landroid/databinding/", "Landroid/support/", "Ljavax/xml/transform/stax/",
        "Lorg/w3c/dom/bootstrap/", "Lorg/w3c/dom/css/", "Lorg/w3c/dom/events/", "Lorg/w3c/dom/html/",
        "Lorg/w3c/dom/ranges/", "Lorg/w3c/dom/smil/", "Lorg/w3c/dom/stylesheets/", "Lorg/w3c/dom/svg/", "Lorg/w3c/dom/xpath/",
    ];
    is_in(PACKAGES, descriptor) && !is_in(EXCEPTED, descriptor) && !is_desktop_only(descriptor)
}
