package dalvik.run;

import android.util.Log;
import dalvik.run.app.AppManifest;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import jdk.internal.access.SharedSecrets;

/** The parts of JNI's functions, and of an emulated library's imports, that are simplest in Java. */
final class NativeCalls {
    private NativeCalls() {}

    static void describe(Throwable thrown) {
        System.err.print("Exception in thread \"".concat(Thread.currentThread().getName()).concat("\" "));
        thrown.printStackTrace();
    }

    static ByteBuffer wrap(long address, int capacity) {
        return SharedSecrets.getJavaNioAccess().newDirectByteBuffer(address, capacity, null, null);
    }

    static void log(int priority, String tag, String message) {
        Log.println(priority, tag, message);
    }

    static void write(boolean isError, byte[] bytes) {
        PrintStream stream = isError ? System.err : System.out;
        stream.write(bytes, 0, bytes.length);
        stream.flush();
    }

    /** The offset in seconds, whether it is summer time, and the abbreviation, as in {@code 7200 true/CEST}. */
    static String zoneAt(long seconds) {
        TimeZone zone = TimeZone.getDefault();
        Date date = new Date(Math.multiplyExact(seconds, 1000));
        boolean isSummer = zone.inDaylightTime(date);
        return zone.getOffset(date.getTime()) / 1000 + " " + isSummer + "/" + zone.getDisplayName(isSummer, TimeZone.SHORT, Locale.US);
    }

    /** Null if the program has none. A library that does not ask for it can run all the same. */
    static String packageName() {
        try {
            return Android.ENABLED && AppManifest.isPresent() ? AppManifest.packageName() : null;
        } catch (RuntimeException damagedManifest) {
            return null;
        }
    }

    static void nameThread(String name) {
        Thread.currentThread().setName(name);
    }

    /** An emulated library's threads are Java's, so that the same limits hold for them, and the same means stop them. */
    static void startThread(long number) {
        Thread thread = new Thread(null, new Start(number), "native-".concat(Long.toString(number)), 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    private static final class Start implements Runnable {
        private final long number;

        Start(long number) {
            this.number = number;
        }

        @Override
        public void run() {
            runThread(number);
        }
    }

    private static native void runThread(long number);
}
