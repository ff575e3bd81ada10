package java.net;

import dalvik.run.Android;

final class URI$Parser_ {
    /** The masks are bits for the characters below 64, and from there to 127. Android lets a host's label have an underscore. */
    private int scan(int start, int end, long low, long high) throws URISyntaxException {
        boolean isLabel = Android.ENABLED && low == (URI_.L_ALPHANUM | URI_.L_DASH) && high == URI_.H_ALPHANUM;
        return original$scan(start, end, low, isLabel ? high | 1L << '_' - 64 : high);
    }

    private native int original$scan(int start, int end, long low, long high) throws URISyntaxException;
}
