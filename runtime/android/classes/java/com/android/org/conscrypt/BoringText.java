package com.android.org.conscrypt;

import java.math.BigInteger;
import java.security.PublicKey;
import java.util.HexFormat;

/** Keys and numbers as BoringSSL prints them. */
final class BoringText {
    private static final int BYTES_IN_LINE = 15;

    private BoringText() {}

    static String of(PublicKey key, int indent) {
        String margin = " ".repeat(indent);
        if (key instanceof OpenSSLRSAPublicKey rsa) {
            return margin + "Public-Key: (" + rsa.getModulus().bitLength() + " bit)\n"
                    + margin + "Modulus:" + of(rsa.getModulus(), indent) + margin + "Exponent:"
                    + of(rsa.getPublicExponent(), indent);
        } else if (key instanceof OpenSSLECPublicKey ec) {
            return margin + "Public-Key: (" + EcKeys.CURVES.get(ec.curve) + ")\n"
                    + margin + "pub:" + rows(EcKeys.encode(ec.curve, ec.getW()), BYTES_IN_LINE, indent + 4);
        }
        return margin + "Public Key algorithm unsupported\n";
    }

    private static String of(BigInteger number, int indent) {
        return number.bitLength() <= Long.SIZE ? inBothBases(number) : rows(number.toByteArray(), BYTES_IN_LINE, indent + 4);
    }

    static String inBothBases(BigInteger number) {
        return " " + number + " (0x" + number.toString(16) + ")\n";
    }

    /** Starts on a new line. */
    static String rows(byte[] bytes, int perLine, int indent) {
        StringBuilder text = new StringBuilder();
        for (int from = 0; from < bytes.length; from += perLine) {
            text.append(from == 0 ? "\n" : ":\n").append(" ".repeat(indent));
            HexFormat.ofDelimiter(":").formatHex(text, bytes, from, Math.min(bytes.length, from + perLine));
        }
        return text.append('\n').toString();
    }
}
