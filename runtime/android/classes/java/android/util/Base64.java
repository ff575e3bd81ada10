package android.util;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Android's Base64: it wraps and ends lines unless told not to, and skips stray characters when it decodes. */
public class Base64 {
    public static final int DEFAULT = 0;
    public static final int NO_PADDING = 1;
    public static final int NO_WRAP = 2;
    public static final int CRLF = 4;
    public static final int URL_SAFE = 8;
    public static final int NO_CLOSE = 16;

    private static final int LINE_LENGTH = 76;

    private Base64() {}

    public static String encodeToString(byte[] input, int flags) {
        return encodeToString(input, 0, input.length, flags);
    }

    public static String encodeToString(byte[] input, int offset, int length, int flags) {
        java.util.Base64.Encoder encoder = (flags & URL_SAFE) != 0
                ? java.util.Base64.getUrlEncoder() : java.util.Base64.getEncoder();
        if ((flags & NO_PADDING) != 0) {
            encoder = encoder.withoutPadding();
        }
        byte[] part = new byte[length];
        System.arraycopy(input, offset, part, 0, length);
        String text = encoder.encodeToString(part);
        if ((flags & NO_WRAP) != 0) {
            return text;
        }
        StringBuilder lines = new StringBuilder();
        for (int start = 0; start < text.length(); start += LINE_LENGTH) {
            lines.append(text, start, Math.min(start + LINE_LENGTH, text.length()))
                    .append((flags & CRLF) != 0 ? "\r\n" : "\n");
        }
        return lines.toString();
    }

    public static byte[] encode(byte[] input, int flags) {
        return encode(input, 0, input.length, flags);
    }

    public static byte[] encode(byte[] input, int offset, int length, int flags) {
        return encodeToString(input, offset, length, flags).getBytes(StandardCharsets.US_ASCII);
    }

    public static byte[] decode(String text, int flags) {
        return decode(text.getBytes(StandardCharsets.UTF_8), flags);
    }

    public static byte[] decode(byte[] input, int flags) {
        return decode(input, 0, input.length, flags);
    }

    public static byte[] decode(byte[] input, int offset, int length, int flags) {
        boolean urlSafe = (flags & URL_SAFE) != 0;
        byte[] kept = new byte[length];
        int count = 0;
        for (int i = offset; i < offset + length; i++) {
            if (isSymbol(input[i], flags)) {
                kept[count++] = input[i];
            }
        }
        try {
            return (urlSafe ? java.util.Base64.getUrlDecoder() : java.util.Base64.getDecoder())
                    .decode(Arrays.copyOf(kept, count));
        } catch (IllegalArgumentException cause) {
            throw new IllegalArgumentException("bad base-64", cause);
        }
    }

    static boolean isSymbol(byte unit, int flags) {
        String marks = (flags & URL_SAFE) != 0 ? "-_=" : "+/=";
        return unit > 0 && (Character.isLetterOrDigit(unit) || marks.indexOf(unit) >= 0);
    }
}
