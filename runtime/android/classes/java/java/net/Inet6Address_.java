package java.net;

import dalvik.run.Android;

final class Inet6Address_ {
    /** Android writes the longest run of two or more zero groups as {@code ::}. */
    public String getHostAddress() {
        String text = original$getHostAddress();
        if (!Android.ENABLED) {
            return text;
        }
        int end = text.contains("%") ? text.indexOf('%') : text.length();
        String groups = ":" + text.substring(0, end) + ":";
        for (int zeros = 8; zeros >= 2; zeros--) {
            int start = groups.indexOf(":0".repeat(zeros) + ":");
            if (start >= 0) {
                int after = start + 2 * zeros;
                return text.substring(0, Math.max(start - 1, 0)) + "::" + text.substring(Math.min(after, end));
            }
        }
        return text;
    }

    private native String original$getHostAddress();
}
