package sun.nio.cs;

import dalvik.run.Android;
import java.nio.ByteBuffer;
import java.nio.charset.CoderResult;

/** On Android no surrogate starts a sequence, so each of its bytes is malformed by itself. */
final class UTF_8$Decoder_ {
    private static boolean isMalformed3(int first, int second, int third) {
        return isMalformed3_2(first, second) || (third & 0xc0) != 0x80;
    }

    private static boolean isMalformed3_2(int first, int second) {
        int banned = first == (byte) 0xe0 ? 0x80 : first == (byte) 0xed && Android.ENABLED ? 0xa0 : -1;
        return (second & 0xc0) != 0x80 || (second & 0xe0) == banned;
    }

    private static CoderResult malformedN(ByteBuffer input, int length) {
        if (length != 3) {
            return original$malformedN(input, length);
        }
        return CoderResult.malformedForLength(isMalformed3_2(input.get(), input.get()) ? 1 : 2);
    }

    private static native CoderResult original$malformedN(ByteBuffer input, int length);
}
