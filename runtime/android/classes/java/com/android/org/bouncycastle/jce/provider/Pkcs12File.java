package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Der;
import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.Jdk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import sun.security.util.DerValue;

/** Reads and writes the bags of a file in the format of RFC 7292. */
final class Pkcs12File {
    private static final String DATA = "1.2.840.113549.1.7.1";
    private static final String ENCRYPTED_DATA = "1.2.840.113549.1.7.6";
    private static final String KEY_BAG = "1.2.840.113549.1.12.10.1.1";
    private static final String SHROUDED_KEY_BAG = "1.2.840.113549.1.12.10.1.2";
    private static final String CERTIFICATE_BAG = "1.2.840.113549.1.12.10.1.3";
    private static final String X509 = "1.2.840.113549.1.9.22.1";
    private static final String FRIENDLY_NAME = "1.2.840.113549.1.9.20";
    private static final String LOCAL_KEY_ID = "1.2.840.113549.1.9.21";
    private static final String PBES2 = "1.2.840.113549.1.5.13";
    private static final String SHA1 = "1.3.14.3.2.26";
    private static final String TRIPLE_DES = "1.2.840.113549.1.12.1.3";
    private static final String SHORT_RC2 = "1.2.840.113549.1.12.1.6";
    private static final int ROUNDS = 51_200;

    private static final Map<String, String> SCHEMES = Map.of("1.2.840.113549.1.12.1.1", "PBEWITHSHAAND128BITRC4",
            "1.2.840.113549.1.12.1.2", "PBEWITHSHAAND40BITRC4", TRIPLE_DES, "PBEWITHSHAAND3-KEYTRIPLEDES-CBC",
            "1.2.840.113549.1.12.1.4", "PBEWITHSHAAND2-KEYTRIPLEDES-CBC", "1.2.840.113549.1.12.1.5", "PBEWITHSHAAND128BITRC2-CBC",
            SHORT_RC2, "PBEWITHSHAAND40BITRC2-CBC");
    /** By the identifier of the digest, or of its HMAC. */
    private static final Map<String, String> DIGESTS = Map.of(SHA1, "SHA-1", "2.16.840.1.101.3.4.2.4", "SHA-224",
            "2.16.840.1.101.3.4.2.1", "SHA-256", "2.16.840.1.101.3.4.2.2", "SHA-384", "2.16.840.1.101.3.4.2.3", "SHA-512",
            "1.2.840.113549.2.7", "SHA-1", "1.2.840.113549.2.8", "SHA-224", "1.2.840.113549.2.9", "SHA-256",
            "1.2.840.113549.2.10", "SHA-384", "1.2.840.113549.2.11", "SHA-512");
    private static final Map<String, Integer> AES_KEY_LENGTHS =
            Map.of("2.16.840.1.101.3.4.1.2", 16, "2.16.840.1.101.3.4.1.22", 24, "2.16.840.1.101.3.4.1.42", 32);

    /** A key in PKCS #8, or a certificate. The name and the id, which is in hexadecimal, may be null. */
    record Bag(boolean isKey, byte[] encoded, String name, String id) {}

    private final char[] password;
    private byte[] secret;

    Pkcs12File(char[] password) {
        this.password = password;
        secret = Sealing.bytesOf(password);
    }

    List<Bag> read(byte[] file) throws IOException {
        DerValue[] parts = Der.fields(file, 2);
        byte[] safes = inside(Der.fields(parts[1], 2)[1]).getOctetString();
        if (parts.length > 2) {
            checkMac(Der.fields(parts[2], 2), safes);
        }
        List<Bag> bags = new ArrayList<>();
        for (DerValue safe : Der.fields(safes, 0)) {
            for (DerValue bag : Der.fields(open(Der.fields(safe, 2)), 0)) {
                readBag(Der.fields(bag, 2), bags);
            }
        }
        return bags;
    }

    private static DerValue inside(DerValue explicit) throws IOException {
        return Der.fields(explicit, 1)[0];
    }

    private static String oidOf(DerValue[] fields) throws IOException {
        return fields[0].getOID().toString();
    }

    private static <T> T known(Map<String, T> table, DerValue[] identifier) throws IOException {
        T found = table.get(oidOf(identifier));
        if (found == null) {
            throw new IOException("unknown PBE algorithm: " + oidOf(identifier));
        }
        return found;
    }

    private void checkMac(DerValue[] fields, byte[] safes) throws IOException {
        if (password == null) {
            throw new NullPointerException("no password supplied when one expected");
        }
        DerValue[] claim = Der.fields(fields[0], 2);
        String digest = known(DIGESTS, Der.fields(claim[0], 1));
        int length = Jdk.digest(digest).getDigestLength();
        int rounds = fields.length > 2 ? fields[2].getInteger() : 1;
        // Writers disagree on whether an empty password has a terminator.
        for (byte[] spelling : password.length == 0 ? List.of(secret, new byte[2]) : List.of(secret)) {
            if (MessageDigest.isEqual(claim[1].getOctetString(),
                    Sealing.mac(digest, length, spelling, fields[1].getOctetString(), rounds, safes))) {
                secret = spelling;
                return;
            }
        }
        throw new IOException("PKCS12 key store mac invalid - wrong password or corrupted file.");
    }

    private byte[] open(DerValue[] safe) throws IOException {
        if (!oidOf(safe).equals(ENCRYPTED_DATA)) {
            return inside(safe[1]).getOctetString();
        }
        DerValue[] content = Der.fields(Der.fields(inside(safe[1]), 2)[1], 3);
        byte implicit = (byte) (DerValue.tag_OctetString | (content[2].isConstructed() ? 0x20 : 0));
        return decrypt(Der.fields(content[1], 2), content[2].withTag(implicit).getOctetString());
    }

    private byte[] decrypt(DerValue[] identifier, byte[] data) throws IOException {
        DerValue[] parameters = Der.fields(identifier[1], 2);
        try {
            if (!oidOf(identifier).equals(PBES2)) {
                PasswordScheme scheme = PasswordScheme.of(known(SCHEMES, identifier));
                return Sealing.crypt(false, scheme, secret, parameters[0].getOctetString(), parameters[1].getInteger(), data);
            }
            DerValue[] stretching = Der.fields(Der.fields(parameters[0], 2)[1], 2);
            DerValue last = stretching[stretching.length - 1];
            DerValue[] cipher = Der.fields(parameters[1], 2);
            byte[] key = Derivation.PBKDF2.forMac(last.isConstructed() ? known(DIGESTS, Der.fields(last, 1)) : "SHA-1",
                    Derivation.PBKDF2.bytesOf(password == null ? new char[0] : password), stretching[0].getOctetString(),
                    Sealing.checked(stretching[1].getInteger()), known(AES_KEY_LENGTHS, cipher));
            return Sealing.cbc(false, "AES", new Secret(key, cipher[1].getOctetString()), data);
        } catch (GeneralSecurityException | IllegalArgumentException cause) {
            throw new IOException("exception decrypting data - " + cause);
        }
    }

    /** Any other kind of bag, such as a secret key's, is passed over. */
    private void readBag(DerValue[] bag, List<Bag> bags) throws IOException {
        String name = null;
        String id = null;
        for (DerValue attribute : bag.length > 2 ? Der.fields(bag[2], 0) : new DerValue[0]) {
            DerValue[] fields = Der.fields(attribute, 2);
            if (oidOf(fields).equals(FRIENDLY_NAME)) {
                name = inside(fields[1]).getBMPString();
            } else if (oidOf(fields).equals(LOCAL_KEY_ID)) {
                id = HexFormat.of().formatHex(inside(fields[1]).getOctetString());
            }
        }
        DerValue value = inside(bag[1]);
        switch (oidOf(bag)) {
            case KEY_BAG -> bags.add(new Bag(true, value.toByteArray(), name, id));
            case SHROUDED_KEY_BAG -> {
                DerValue[] shroud = Der.fields(value, 2);
                bags.add(new Bag(true, decrypt(Der.fields(shroud[0], 2), shroud[1].getOctetString()), name, id));
            }
            case CERTIFICATE_BAG -> bags.add(new Bag(false, inside(Der.fields(value, 2)[1]).getOctetString(), name, id));
            default -> { }
        }
    }

    /** With a device's algorithms: triple DES for the keys, RC2 of 40 bits for the certificates, and SHA-1. */
    byte[] write(List<Bag> bags) throws IOException, GeneralSecurityException {
        List<byte[]> keys = new ArrayList<>();
        List<byte[]> certificates = new ArrayList<>();
        for (Bag bag : bags) {
            (bag.isKey ? keys : certificates).add(writeBag(bag));
        }
        byte[] salt = Entropy.bytes(20);
        byte[] sealed = Sealing.crypt(true, PasswordScheme.SHORT_RC2, secret, salt, ROUNDS,
                Der.sequence(certificates.toArray(new byte[0][])));
        byte[] encrypted = Der.sequence(Der.integer(0),
                Der.sequence(Der.oid(DATA), identifier(SHORT_RC2, salt), Der.tagged(0x80, sealed)));
        byte[] safes = Der.sequence(typed(DATA, Der.octets(Der.sequence(keys.toArray(new byte[0][])))),
                typed(ENCRYPTED_DATA, encrypted));

        byte[] macSalt = Entropy.bytes(20);
        byte[] claim = Der.sequence(Der.sequence(Der.oid(SHA1), Der.NULL),
                Der.octets(Sealing.mac("SHA-1", 20, secret, macSalt, ROUNDS, safes)));
        return Der.sequence(Der.integer(3), typed(DATA, Der.octets(safes)),
                Der.sequence(claim, Der.octets(macSalt), Der.integer(ROUNDS)));
    }

    private byte[] writeBag(Bag bag) throws IOException, GeneralSecurityException {
        byte[] attributes = Der.set(
                bag.name == null ? new byte[0] : attribute(FRIENDLY_NAME,
                        Der.tagged(DerValue.tag_BMPString, bag.name.getBytes(StandardCharsets.UTF_16BE))),
                        bag.id == null ? new byte[0] : attribute(LOCAL_KEY_ID, Der.octets(HexFormat.of().parseHex(bag.id))));
        if (!bag.isKey) {
            return Der.sequence(Der.oid(CERTIFICATE_BAG), Der.explicit(0, typed(X509, Der.octets(bag.encoded))), attributes);
        }
        byte[] salt = Entropy.bytes(20);
        byte[] sealed = Sealing.crypt(true, PasswordScheme.TRIPLE_DES, secret, salt, ROUNDS, bag.encoded);
        return Der.sequence(Der.oid(SHROUDED_KEY_BAG),
                Der.explicit(0, Der.sequence(identifier(TRIPLE_DES, salt), Der.octets(sealed))), attributes);
    }

    private static byte[] typed(String oid, byte[] value) {
        return Der.sequence(Der.oid(oid), Der.explicit(0, value));
    }

    private static byte[] attribute(String oid, byte[] value) {
        return Der.sequence(Der.oid(oid), Der.set(value));
    }

    private static byte[] identifier(String scheme, byte[] salt) {
        return Der.sequence(Der.oid(scheme), Der.sequence(Der.octets(salt), Der.integer(ROUNDS)));
    }
}
