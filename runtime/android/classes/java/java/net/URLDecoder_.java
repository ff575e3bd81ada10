package java.net;

import dalvik.run.Android;
import java.nio.charset.Charset;
import java.util.HexFormat;

class URLDecoder_ {
    /** The JDK lets an escape have a sign, or digits of other scripts. */
    public static String decode(String text, Charset charset) {
        if (Android.ENABLED) {
            for (int i = text.indexOf('%'); i >= 0 && i + 2 < text.length(); i = text.indexOf('%', i + 3)) {
                if (!HexFormat.isHexDigit(text.charAt(i + 1)) || !HexFormat.isHexDigit(text.charAt(i + 2))) {
                    throw new IllegalArgumentException(
                            "URLDecoder: Illegal hex characters in escape (%) pattern : " + text.substring(i, i + 3));
                }
            }
        }
        return original$decode(text, charset);
    }

    private static native String original$decode(String text, Charset charset);
}
