package java.security;

import dalvik.run.Android;

abstract class MessageDigest_ {
    /** Android's does not end its line. */
    public String toString() {
        return Android.ENABLED ? original$toString().stripTrailing() : original$toString();
    }

    private native String original$toString();
}
