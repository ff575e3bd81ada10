package android.content.pm;

import java.util.Arrays;
import java.util.HexFormat;

/** In spite of its name, an X.509 certificate. */
public class Signature {
    private final byte[] encoded;

    public Signature(byte[] encoded) {
        this.encoded = encoded.clone();
    }

    public Signature(String hex) {
        encoded = HexFormat.of().parseHex(hex);
    }

    public byte[] toByteArray() {
        return encoded.clone();
    }

    public char[] toChars() {
        return toCharsString().toCharArray();
    }

    public String toCharsString() {
        return HexFormat.of().formatHex(encoded);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Signature && Arrays.equals(encoded, ((Signature) other).encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }
}
