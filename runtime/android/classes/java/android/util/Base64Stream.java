package android.util;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Encodes or decodes a stream, by handing {@link Base64} whole lines or whole groups as they come. */
final class Base64Stream {
    private static final int BYTES_PER_LINE = 57;
    private static final int SYMBOLS_PER_GROUP = 4;

    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private final int flags;
    private final boolean encodes;
    private boolean hasMetPadding;

    Base64Stream(int flags, boolean encodes) {
        this.flags = flags;
        this.encodes = encodes;
    }

    /** Returns what is ready. */
    byte[] convert(byte[] input, int offset, int length, boolean isLast) throws IOException {
        for (int i = offset; i < offset + length; i++) {
            hasMetPadding |= !encodes && input[i] == '=';
            if (encodes || Base64.isSymbol(input[i], flags)) {
                waiting.write(input[i]);
            }
        }
        int unit = encodes ? BYTES_PER_LINE : SYMBOLS_PER_GROUP;
        int ready = isLast ? waiting.size() : hasMetPadding ? 0 : waiting.size() / unit * unit;
        byte[] all = waiting.toByteArray();
        waiting.reset();
        waiting.write(all, ready, all.length - ready);
        if (encodes) {
            String text = Base64.encodeToString(all, 0, ready, flags);
            // Android ends the last line of a stream only if it is full, or its last group is not.
            return (isLast && ready % unit != 0 && ready % 3 == 0 ? text.strip() : text)
                    .getBytes(StandardCharsets.US_ASCII);
        }
        try {
            return Base64.decode(all, 0, ready, flags);
        } catch (IllegalArgumentException malformed) {
            throw new Base64DataException("bad base-64");
        }
    }
}
