package java.util;

import dalvik.run.Android;
import dalvik.run.libcore.TargetSdk;

final class UUID_ {
    /** Reads what is not of the usual form. For an app that predates Android 14, a part may be of any length. */
    private static UUID fromString1(String text) {
        if (!Android.ENABLED || !TargetSdk.isBelow(34)) {
            return original$fromString1(text);
        }
        String[] parts = text.split("-");
        if (parts.length != 5) {
            throw new IllegalArgumentException("Invalid UUID string: " + text);
        }
        long high = hex(parts[0]) << 32 | hex(parts[1]) << 16 | hex(parts[2]);
        return new UUID(high, hex(parts[3]) << 48 | hex(parts[4]));
    }

    private static long hex(String digits) {
        return Long.decode("0x" + digits);
    }

    private static native UUID original$fromString1(String text);
}
