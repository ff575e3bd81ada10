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

    /** A malformed escape gives U+FFFD. */
    static String decode(String text) {
        if (text == null || text.indexOf('%') < 0) {
            return text;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] != '%') {
                decoded.write(bytes[at]);
            } else if (at + 2 < bytes.length && HexFormat.isHexDigit(bytes[at + 1]) && HexFormat.isHexDigit(bytes[at + 2])) {
                decoded.write(HexFormat.fromHexDigit(bytes[++at]) << 4 | HexFormat.fromHexDigit(bytes[++at]));
            } else {
                decoded.writeBytes("\ufffd".getBytes(StandardCharsets.UTF_8));
            }
        }
        return decoded.toString(StandardCharsets.UTF_8);
    }
}
