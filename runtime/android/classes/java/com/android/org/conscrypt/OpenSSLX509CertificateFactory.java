package com.android.org.conscrypt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CRL;
import java.security.cert.CRLException;
import java.security.cert.CertPath;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactorySpi;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import sun.security.provider.X509Factory;
import sun.security.util.DerValue;

/** Unlike the JDK's, it takes a single certificate from PKCS #7 too, as apps do with their own {@code CERT.RSA}. */
public final class OpenSSLX509CertificateFactory extends CertificateFactorySpi {
    private static final String PEM_END = "-----END CERTIFICATE-----";
    private static final String PEM_PKCS7 = "-----BEGIN PKCS7";
    private static final int LOOK_AHEAD = PEM_PKCS7.length();

    private final X509Factory parser = new X509Factory();

    static final class ParsingException extends Exception {
        private static final long serialVersionUID = 1;

        ParsingException(String message) {
            super(message);
        }

        ParsingException(Exception cause) {
            super(cause);
        }
    }

    @Override
    public Certificate engineGenerateCertificate(InputStream stream) throws CertificateException {
        try {
            PushbackInputStream in = withLookAhead(stream);
            if (!isPkcs7(peek(in))) {
                return next(in);
            }
            List<Certificate> all = adopt(parser.engineGenerateCertificates(in));
            return all.isEmpty() ? null : all.get(0);
        } catch (IOException | CertificateException | ParsingException cause) {
            throw new CertificateException(new ParsingException(cause));
        }
    }

    /** The first thing that is no certificate ends the list, and is no error. */
    @Override
    public Collection<? extends Certificate> engineGenerateCertificates(InputStream stream) throws CertificateException {
        PushbackInputStream in = withLookAhead(stream);
        try {
            byte[] start = peek(in);
            if (isPkcs7(start) || new String(start, StandardCharsets.ISO_8859_1).equals(PEM_PKCS7)) {
                return adopt(parser.engineGenerateCertificates(in));
            }
        } catch (IOException cause) {
            throw new CertificateException(new ParsingException(cause));
        }
        List<Certificate> all = new ArrayList<>();
        while (true) {
            try {
                all.add(next(in));
            } catch (IOException | CertificateException | ParsingException end) {
                return all;
            }
        }
    }

    private static PushbackInputStream withLookAhead(InputStream stream) throws CertificateException {
        if (stream == null) {
            throw new CertificateException(new ParsingException("inStream == null"));
        }
        return new PushbackInputStream(stream, LOOK_AHEAD);
    }

    private static byte[] peek(PushbackInputStream in) throws IOException {
        byte[] start = in.readNBytes(LOOK_AHEAD);
        in.unread(start);
        return start;
    }

    /** It is a sequence that starts with an object identifier, where a certificate starts with another sequence. */
    private static boolean isPkcs7(byte[] start) {
        if (start.length < 2 || start[0] != DerValue.tag_Sequence) {
            return false;
        }
        int body = 2 + Math.max(0, (start[1] & 0xff) - 0x80);
        return body < start.length && start[body] == DerValue.tag_ObjectId;
    }

    /** Text counts as PEM only if its very first character is a dash. */
    private Certificate next(PushbackInputStream in) throws IOException, CertificateException, ParsingException {
        byte[] start = peek(in);
        if (start.length == 0) {
            throw new ParsingException("inStream is empty");
        } else if (start[0] != '-' && start[0] != DerValue.tag_Sequence) {
            throw new ParsingException(new RuntimeException("error:0c0000be:ASN.1 encoding routines:OPENSSL_internal:WRONG_TAG"));
        }
        InputStream encoded = start[0] == '-' ? new ByteArrayInputStream(readPem(in)) : in;
        return new OpenSSLX509Certificate((X509Certificate) parser.engineGenerateCertificate(encoded));
    }

    /** Passes over any other blocks, such as a key, and reads to the end of the certificate's last line. */
    private static byte[] readPem(InputStream in) throws IOException, ParsingException {
        StringBuilder body = null;
        for (String line = readLine(in); line != null; line = readLine(in)) {
            if (line.equals("-----BEGIN CERTIFICATE-----")) {
                body = new StringBuilder();
            } else if (body != null && line.equals(PEM_END)) {
                try {
                    return Base64.getMimeDecoder().decode(body.toString());
                } catch (IllegalArgumentException malformed) {
                    throw new ParsingException(malformed);
                }
            } else if (body != null) {
                body.append(line);
            }
        }
        throw new ParsingException(new RuntimeException(
                body == null ? "error:0900006e:PEM routines:OPENSSL_internal:NO_START_LINE"
                        : "error:09000066:PEM routines:OPENSSL_internal:BAD_END_LINE"));
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        int unit = in.read();
        for (; unit >= 0 && unit != '\n'; unit = in.read()) {
            line.append((char) unit);
        }
        return unit < 0 && line.length() == 0 ? null : line.toString().stripTrailing();
    }

    static List<Certificate> adopt(Collection<? extends Certificate> parsed) {
        List<Certificate> adopted = new ArrayList<>();
        for (Certificate certificate : parsed) {
            adopted.add(certificate instanceof OpenSSLX509Certificate ? certificate
                    : new OpenSSLX509Certificate((X509Certificate) certificate));
        }
        return adopted;
    }

    @Override
    public CertPath engineGenerateCertPath(InputStream stream) throws CertificateException {
        return engineGenerateCertPath(stream, "PkiPath");
    }

    @Override
    public CertPath engineGenerateCertPath(InputStream stream, String encoding) throws CertificateException {
        return engineGenerateCertPath(adopt(parser.engineGenerateCertPath(stream, encoding).getCertificates()));
    }

    @Override
    public CertPath engineGenerateCertPath(List<? extends Certificate> certificates) throws CertificateException {
        return parser.engineGenerateCertPath(certificates);
    }

    @Override
    public Iterator<String> engineGetCertPathEncodings() {
        return parser.engineGetCertPathEncodings();
    }

    @Override
    public CRL engineGenerateCRL(InputStream stream) throws CRLException {
        return parser.engineGenerateCRL(stream);
    }

    @Override
    public Collection<? extends CRL> engineGenerateCRLs(InputStream stream) throws CRLException {
        return parser.engineGenerateCRLs(stream);
    }
}
