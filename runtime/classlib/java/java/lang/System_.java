package java.lang;

import dalvik.run.Android;
import dalvik.run.Define;
import dalvik.run.Startup;
import dalvik.run.libcore.Callers;
import dalvik.run.libcore.DeviceProperties;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintStream_;
import java.util.Map;
import java.util.Properties;
import jdk.internal.reflect.Reflection;
import jdk.internal.util.StaticProperty;
import jdk.internal.util.SystemProps;

/** Boot makes only the standard streams. The table of properties is made when it is first read. */
public final class System_ {
    private static Properties props;
    private static String lineSeparator;
    private static SecurityManager security;

    /** The VM calls this in place of the three phases. {@code plain} means UTF-8 output and line feeds. */
    private static void boot(String separator, boolean plain) {
        lineSeparator = separator;
        setIn0(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        FileOutputStream out = new FileOutputStream(FileDescriptor.out);
        FileOutputStream err = new FileOutputStream(FileDescriptor.err);
        setOut0(plain ? PrintStream_.standard(out) : newPrintStream(out, Startup.property("sun.stdout.encoding")));
        setErr0(plain ? PrintStream_.standard(err) : newPrintStream(err, Startup.property("sun.stderr.encoding")));
    }

    public static void setSecurityManager(SecurityManager manager) {
        if (manager != null && Android.ENABLED) {
            throw new SecurityException();
        }
        if (manager != null) {
            SecurityManager_.requireInstallable(manager);
        }
        SecurityManager old = security;
        if (old != null) {
            old.checkPermission(new RuntimePermission("setSecurityManager"));
        }
        security = manager;
    }

    public static String getProperty(String key) {
        if (Android.ENABLED) {
            checkKey(key);
            return tableFor(Reflection.getCallerClass(), key).getProperty(key);
        }
        prepareToRead(key);
        return original$getProperty(key);
    }

    public static String getProperty(String key, String fallback) {
        if (Android.ENABLED) {
            checkKey(key);
            return tableFor(Reflection.getCallerClass(), key).getProperty(key, fallback);
        }
        prepareToRead(key);
        return original$getProperty(key, fallback);
    }

    public static Properties getProperties() {
        prepareForChange();
        return Android.ENABLED ? tableFor(Reflection.getCallerClass(), null) : original$getProperties();
    }

    private static Properties tableFor(Class<?> caller, String key) {
        boolean isProgram = Callers.isProgram(caller);
        prepareToRead(isProgram ? null : key);
        return isProgram ? props : ((DeviceProperties) props).ofLibrary;
    }

    public static void setProperties(Properties replacement) {
        prepareForChange();
        if (Android.ENABLED) {
            ((DeviceProperties) props).replaceWith(replacement);
        } else {
            original$setProperties(replacement);
        }
    }

    public static String setProperty(String key, String value) {
        prepareForChange();
        return original$setProperty(key, value);
    }

    public static String clearProperty(String key) {
        prepareForChange();
        return original$clearProperty(key);
    }

    private static void makeProperties() {
        if (props == null) {
            Map<String, String> initial = SystemProps.initProperties();
            VersionProps.init(initial);
            Properties made = Android.ENABLED ? DeviceProperties.from(initial) : createProperties(initial);
            synchronized (System.class) {
                if (props == null) {
                    props = made;
                }
            }
        }
    }

    private static void prepareToRead(String key) {
        makeProperties();
        if ("java.home".equals(key)) {
            homeIsAskedFor();
        }
    }

    /** The library's copies of the initial values must be taken before the program can change any. */
    private static void prepareForChange() {
        makeProperties();
        StaticProperty.javaHome();
    }

    @Define
    private static native void homeIsAskedFor();

    private static native void checkKey(String key);

    public static native void setJavaLangAccess();

    private static native void setIn0(InputStream in);

    private static native void setOut0(PrintStream out);

    private static native void setErr0(PrintStream err);

    private static native PrintStream newPrintStream(FileOutputStream file, String encoding);

    private static native Properties createProperties(Map<String, String> initial);

    private static native String original$getProperty(String key);

    private static native String original$getProperty(String key, String fallback);

    private static native Properties original$getProperties();

    private static native void original$setProperties(Properties replacement);

    private static native String original$setProperty(String key, String value);

    private static native String original$clearProperty(String key);
}
