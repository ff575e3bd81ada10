package dalvik.run.crypto;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import sun.security.util.DerInputStream;
import sun.security.util.DerOutputStream;
import sun.security.util.DerValue;
import sun.security.util.ObjectIdentifier;

/** ASN.1 as expressions, over the JDK's streams. */
public final class Der {
    public static final byte[] NULL = {DerValue.tag_Null, 0};

    private Der() {}

    /** The fields of the value that the bytes start with. */
    public static DerValue[] fields(byte[] encoded, int fewest) throws IOException {
        return fields(new DerValue(new ByteArrayInputStream(encoded)), fewest);
    }

    public static DerValue[] fields(DerValue value, int fewest) throws IOException {
        List<DerValue> fields = new ArrayList<>();
        for (DerInputStream rest = value.data(); value.isConstructed() && rest.available() > 0; ) {
            fields.add(rest.getDerValue());
        }
        if (!value.isConstructed() || fields.size() < fewest) {
            throw new IOException("malformed ASN.1: expected a sequence of at least " + fewest);
        }
        return fields.toArray(new DerValue[0]);
    }

    public static byte[] tagged(int tag, byte[]... contents) {
        try {
            return new DerValue((byte) tag, Bytes.join(contents)).toByteArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public static byte[] sequence(byte[]... fields) {
        return tagged(DerValue.tag_Sequence, fields);
    }

    public static byte[] set(byte[]... members) {
        return tagged(DerValue.tag_Set, members);
    }

    public static byte[] explicit(int number, byte[] value) {
        return tagged(0xa0 | number, value);
    }

    public static byte[] integer(BigInteger value) {
        return tagged(DerValue.tag_Integer, value.toByteArray());
    }

    public static byte[] integer(int value) {
        return integer(BigInteger.valueOf(value));
    }

    public static byte[] octets(byte[] value) {
        return tagged(DerValue.tag_OctetString, value);
    }

    public static byte[] bits(byte[] value) {
        return tagged(DerValue.tag_BitString, new byte[1], value);
    }

    public static byte[] oid(String dotted) {
        try {
            DerOutputStream out = new DerOutputStream();
            out.putOID(ObjectIdentifier.of(dotted));
            return out.toByteArray();
        } catch (IOException cause) {
            throw new IllegalArgumentException(cause);
        }
    }
}
