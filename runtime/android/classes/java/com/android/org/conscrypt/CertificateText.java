package com.android.org.conscrypt;

import dalvik.run.crypto.Bytes;
import dalvik.run.crypto.Der;
import java.io.IOException;
import java.math.BigInteger;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import sun.security.util.DerValue;

/** A certificate as BoringSSL prints it. Apps search that text for {@code Android Debug}, or hash it. */
final class CertificateText {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss yyyy 'GMT'", Locale.US).withZone(ZoneOffset.UTC);
    private static final List<String> KEY_USAGES = List.of("Digital Signature", "Non Repudiation", "Key Encipherment",
            "Data Encipherment", "Key Agreement", "Certificate Sign", "CRL Sign", "Encipher Only", "Decipher Only");
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("1.2.840.113549.1.1.1", "rsaEncryption"),
            Map.entry("1.2.840.113549.1.1.4", "md5WithRSAEncryption"),
            Map.entry("1.2.840.113549.1.1.5", "sha1WithRSAEncryption"),
            Map.entry("1.2.840.113549.1.1.11", "sha256WithRSAEncryption"),
            Map.entry("1.2.840.113549.1.1.12", "sha384WithRSAEncryption"),
            Map.entry("1.2.840.113549.1.1.13", "sha512WithRSAEncryption"),
            Map.entry("1.2.840.10040.4.1", "dsaEncryption"),
            Map.entry("1.2.840.10040.4.3", "dsaWithSHA1"),
            Map.entry("2.16.840.1.101.3.4.3.2", "dsa_with_SHA256"),
            Map.entry("1.2.840.10045.2.1", "id-ecPublicKey"),
            Map.entry("1.2.840.10045.4.1", "ecdsa-with-SHA1"),
            Map.entry("1.2.840.10045.4.3.2", "ecdsa-with-SHA256"),
            Map.entry("1.2.840.10045.4.3.3", "ecdsa-with-SHA384"),
            Map.entry("1.2.840.10045.4.3.4", "ecdsa-with-SHA512"),
            Map.entry("1.2.840.113549.1.9.1", "emailAddress"),
            Map.entry("0.9.2342.19200300.100.1.25", "DC"),
            Map.entry("2.5.4.3", "CN"),
            Map.entry("2.5.4.5", "serialNumber"),
            Map.entry("2.5.4.6", "C"),
            Map.entry("2.5.4.7", "L"),
            Map.entry("2.5.4.8", "ST"),
            Map.entry("2.5.4.9", "street"),
            Map.entry("2.5.4.10", "O"),
            Map.entry("2.5.4.11", "OU"),
            Map.entry("2.5.29.14", "X509v3 Subject Key Identifier"),
            Map.entry("2.5.29.15", "X509v3 Key Usage"),
            Map.entry("2.5.29.17", "X509v3 Subject Alternative Name"),
            Map.entry("2.5.29.19", "X509v3 Basic Constraints"),
            Map.entry("2.5.29.35", "X509v3 Authority Key Identifier"),
            Map.entry("2.5.29.37", "X509v3 Extended Key Usage"),
            Map.entry("1.3.6.1.5.5.7.3.1", "TLS Web Server Authentication"),
            Map.entry("1.3.6.1.5.5.7.3.2", "TLS Web Client Authentication"),
            Map.entry("1.3.6.1.5.5.7.3.3", "Code Signing"));
    private static final String VALUE_MARGIN = " ".repeat(16);

    private CertificateText() {}

    static String of(X509Certificate certificate) throws IOException, CertificateException {
        String signature = "    Signature Algorithm: " + nameOf(certificate.getSigAlgOID());
        DerValue keyAlgorithm = Der.fields(Der.fields(certificate.getPublicKey().getEncoded(), 1)[0], 1)[0];
        return "Certificate:\n    Data:\n"
                + "        Version: " + certificate.getVersion() + " (0x" + (certificate.getVersion() - 1) + ")\n"
                + "        Serial Number:" + serial(certificate.getSerialNumber())
                + signature + "\n"
                + "        Issuer: " + name(certificate.getIssuerX500Principal().getEncoded()) + "\n"
                + "        Validity\n"
                + "            Not Before: " + time(certificate.getNotBefore()) + "\n"
                + "            Not After : " + time(certificate.getNotAfter()) + "\n"
                + "        Subject: " + name(certificate.getSubjectX500Principal().getEncoded()) + "\n"
                + "        Subject Public Key Info:\n"
                + "            Public Key Algorithm: " + nameOf(keyAlgorithm.getOID().toString()) + "\n"
                + BoringText.of(certificate.getPublicKey(), 16)
                + extensions(certificate)
                + signature + BoringText.rows(certificate.getSignature(), 18, 9);
    }

    private static String nameOf(String oid) {
        return NAMES.getOrDefault(oid, oid);
    }

    private static String time(Date date) {
        return TIME.format(date.toInstant());
    }

    private static String serial(BigInteger number) {
        if (number.signum() >= 0 && number.bitLength() <= Long.SIZE) {
            return BoringText.inBothBases(number);
        }
        return "\n" + " ".repeat(12) + (number.signum() < 0 ? " (Negative)" : "") + HexFormat.ofDelimiter(":")
                .formatHex(magnitude(number)) + "\n";
    }

    private static byte[] magnitude(BigInteger number) {
        return Bytes.unsigned(number.abs(), Math.max(1, (number.abs().bitLength() + 7) / 8));
    }

    /** Only a part whose key is one or two capitals is set off by a comma. */
    private static String name(byte[] encoded) throws IOException {
        return slashed(Der.fields(encoded, 0)).replaceFirst("^/", "").replaceAll("/(?=[A-Z]{1,2}=)", ", ");
    }

    private static String slashed(DerValue[] name) throws IOException {
        StringBuilder text = new StringBuilder();
        for (DerValue group : name) {
            for (DerValue part : Der.fields(group, 1)) {
                DerValue[] keyAndValue = Der.fields(part, 2);
                text.append('/').append(nameOf(keyAndValue[0].getOID().toString())).append('=');
                for (byte unit : keyAndValue[1].getDataBytes()) {
                    text.append(unit < ' ' || unit > '~' ? String.format("\\x%02X", unit) : (char) unit);
                }
            }
        }
        return text.toString();
    }

    private static String extensions(X509Certificate certificate) throws IOException, CertificateException {
        DerValue[] fields = Der.fields(certificate.getTBSCertificate(), 6);
        DerValue last = fields[fields.length - 1];
        if (!last.isContextSpecific((byte) 3)) {
            return "";
        }
        StringBuilder text = new StringBuilder("        X509v3 extensions:\n");
        for (DerValue extension : Der.fields(Der.fields(last, 1)[0], 0)) {
            DerValue[] parts = Der.fields(extension, 2);
            String oid = parts[0].getOID().toString();
            text.append(" ".repeat(12)).append(nameOf(oid))
                    .append(parts.length > 2 && parts[1].getBoolean() ? ": critical\n" : ": \n");
            text.append(VALUE_MARGIN).append(value(certificate, oid, parts[parts.length - 1].getOctetString())).append('\n');
        }
        return text.toString();
    }

    private static String value(X509Certificate certificate, String oid, byte[] encoded)
            throws IOException, CertificateException {
        StringJoiner list = new StringJoiner(", ");
        switch (oid) {
            case "2.5.29.14" -> list.add(upperHex(new DerValue(encoded).getOctetString()));
            case "2.5.29.15" -> {
                for (int bit = 0; bit < KEY_USAGES.size(); bit++) {
                    if (certificate.getKeyUsage()[bit]) {
                        list.add(KEY_USAGES.get(bit));
                    }
                }
            }
            case "2.5.29.17" -> generalNames(Der.fields(encoded, 0)).forEach(list::add);
            case "2.5.29.19" -> {
                int depth = certificate.getBasicConstraints();
                list.add(depth < 0 ? "CA:FALSE" : depth == Integer.MAX_VALUE ? "CA:TRUE" : "CA:TRUE, pathlen:" + depth);
            }
            case "2.5.29.35" -> list.add(String.join("\n" + VALUE_MARGIN, authority(encoded)) + "\n");
            case "2.5.29.37" -> certificate.getExtendedKeyUsage().forEach(usage -> list.add(nameOf(usage)));
            default -> list.add(printable(encoded));
        }
        return list.toString();
    }

    private static List<String> authority(byte[] encoded) throws IOException {
        List<String> lines = new ArrayList<>();
        for (DerValue field : Der.fields(encoded, 0)) {
            if (field.isContextSpecific((byte) 1)) {
                lines.addAll(generalNames(Der.fields(field, 0)));
            } else if (field.isContextSpecific((byte) 0)) {
                lines.add("keyid:" + upperHex(field.getDataBytes()));
            } else {
                BigInteger serial = new BigInteger(field.getDataBytes());
                lines.add("serial:"
                        + (serial.bitLength() < Integer.SIZE ? serial : "0x" + HexFormat.of().formatHex(magnitude(serial))));
            }
        }
        return lines;
    }

    private static List<String> generalNames(DerValue[] names) throws IOException {
        List<String> texts = new ArrayList<>();
        for (DerValue name : names) {
            texts.add(switch (name.tag & 0x1f) {
                case 1 -> "email:" + printable(name.getDataBytes());
                case 2 -> "DNS:" + printable(name.getDataBytes());
                case 4 -> "DirName:" + slashed(Der.fields(Der.fields(name, 1)[0], 0));
                case 6 -> "URI:" + printable(name.getDataBytes());
                case 7 -> "IP Address:" + address(name.getDataBytes());
                default -> "othername:<unsupported>";
            });
        }
        return texts;
    }

    private static String address(byte[] bytes) {
        boolean isShort = bytes.length == 4;
        StringJoiner text = new StringJoiner(isShort ? "." : ":");
        for (int width = isShort ? 1 : 2, at = 0; at + width <= bytes.length; at += width) {
            text.add(new BigInteger(1, bytes, at, width).toString(isShort ? 10 : 16).toUpperCase(Locale.ROOT));
        }
        return text.toString();
    }

    private static String upperHex(byte[] bytes) {
        return HexFormat.ofDelimiter(":").withUpperCase().formatHex(bytes);
    }

    private static String printable(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte unit : bytes) {
            text.append(unit >= ' ' && unit <= '~' || unit == '\n' || unit == '\r' ? (char) unit : '.');
        }
        return text.toString();
    }
}
