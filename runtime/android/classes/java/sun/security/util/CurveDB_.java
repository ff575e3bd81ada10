package sun.security.util;

import dalvik.run.Android;

class CurveDB_ {
    /** Apps know P-256 by OpenSSL's name. */
    public static NamedCurve lookup(String name) {
        return original$lookup(Android.ENABLED && name.equals("prime256v1") ? "secp256r1" : name);
    }

    private static native NamedCurve original$lookup(String name);
}
