package android.net;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The {@code %XX} escapes of URIs, over UTF-8. Null stays null. */
final class PercentCoding {
    private static final String UNRESERVED = "_-!.~'()*";
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

    private PercentCoding() {}

    static String encode(String text, String allowed) {
        if (text == null) {
            return null;
        }
        StringBuilder encoded = new StringBuilder();
        text.codePoints().forEach(point -> {
            boolean isPlain = point < 0x80 && Character.isLetterOrDigit(point) || UNRESERVED.indexOf(point) >= 0;
            if (isPlain || allowed != null && allowed.indexOf(point) >= 0) {
                encoded.appendCodePoint(point);
            } else {
                ESCAPES.formatHex(encoded, Character.toString(point).getBytes(StandardCharsets.UTF_8));
            }
        });
        return encoded.toString();
    }

    /** As on Android, a bad digit becomes U+FFFD, and the digits before it still make a byte. */
    static String decode(String text) {
        if (text == null || text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder decoded = new StringBuilder();
        ByteArrayOutputStream escaped = new ByteArrayOutputStream();
        for (int at = 0; at < text.length(); ) {
            char unit = text.charAt(at++);
            if (unit != '%') {
                flush(escaped, decoded).append(unit);
                continue;
            }
            int value = 0;
            int end = at + 2;
            while (at < end && at < text.length() && HexFormat.isHexDigit(text.charAt(at))) {
                value = value << 4 | HexFormat.fromHexDigit(text.charAt(at++));
            }
            if (at < end) {
                flush(escaped, decoded).append('\ufffd');
                if (at++ == text.length()) {
                    break;
                }
            }
            escaped.write(value);
        }
        return flush(escaped, decoded).toString();
    }

    private static StringBuilder flush(ByteArrayOutputStream escaped, StringBuilder decoded) {
        if (escaped.size() > 0) {
            decoded.append(escaped.toString(StandardCharsets.UTF_8));
            escaped.reset();
        }
        return decoded;
    }
}
