package android.security.keystore2;

/** What can be done with a key of the key store on Android 14. */
final class OperationNames {
    static final String TABLE = """
            [Cipher]
            RSA/ECB/NoPadding RSA/None/NoPadding;
            RSA/ECB/PKCS1Padding RSA/None/PKCS1Padding;
            RSA/ECB/OAEPPadding RSA/None/OAEPPadding;
            RSA/ECB/OAEPWithSHA-1AndMGF1Padding RSA/None/OAEPWithSHA-1AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-256AndMGF1Padding RSA/None/OAEPWithSHA-224AndMGF1Padding RSA/None/OAEPWithSHA-256AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-384AndMGF1Padding RSA/None/OAEPWithSHA-384AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-512AndMGF1Padding RSA/None/OAEPWithSHA-512AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-224AndMGF1Padding; AES/ECB/NoPadding; AES/ECB/PKCS7Padding; AES/CBC/NoPadding;
            AES/CBC/PKCS7Padding; AES/CTR/NoPadding; AES/GCM/NoPadding;
            [Mac]
            HmacSHA1 1.2.840.113549.2.7 HMAC-SHA1 HMAC/SHA1;
            HmacSHA224 HMAC-SHA224 HMAC/SHA224;
            HmacSHA256 1.2.840.113549.2.9 HMAC-SHA256 HMAC/SHA256;
            HmacSHA384 1.2.840.113549.2.10 HMAC-SHA384 HMAC/SHA384;
            HmacSHA512 1.2.840.113549.2.11 HMAC-SHA512 HMAC/SHA512;
            [Signature]
            MD5withRSA MD5WithRSAEncryption MD5/RSA 1.2.840.113549.1.1.4 1.2.840.113549.2.5with1.2.840.113549.1.1.1;
            SHA1withRSA SHA1WithRSAEncryption SHA1/RSA SHA-1/RSA 1.2.840.113549.1.1.5 1.3.14.3.2.26with1.2.840.113549.1.1.1
                1.3.14.3.2.26with1.2.840.113549.1.1.5 1.3.14.3.2.29;
            SHA224withRSA SHA224WithRSAEncryption 2.16.840.1.101.3.4.2.4with1.2.840.113549.1.1.1
                2.16.840.1.101.3.4.2.4with1.2.840.113549.1.1.11;
            SHA256withRSA 1.2.840.113549.1.1.11 SHA256WithRSAEncryption 2.16.840.1.101.3.4.2.1with1.2.840.113549.1.1.1
                2.16.840.1.101.3.4.2.1with1.2.840.113549.1.1.11;
            SHA384withRSA SHA384WithRSAEncryption 1.2.840.113549.1.1.12 2.16.840.1.101.3.4.2.2with1.2.840.113549.1.1.1;
            SHA512withRSA SHA512WithRSAEncryption 1.2.840.113549.1.1.13 2.16.840.1.101.3.4.2.3with1.2.840.113549.1.1.1;
            SHA1withECDSA ECDSA ECDSAwithSHA1 1.2.840.10045.4.1 1.3.14.3.2.26with1.2.840.10045.2.1;
            SHA224withECDSA 1.2.840.10045.4.3.1 2.16.840.1.101.3.4.2.4with1.2.840.10045.2.1;
            SHA256withECDSA 1.2.840.10045.4.3.2 2.16.840.1.101.3.4.2.1with1.2.840.10045.2.1;
            SHA384withECDSA 1.2.840.10045.4.3.3 2.16.840.1.101.3.4.2.2with1.2.840.10045.2.1;
            SHA512withECDSA 1.2.840.10045.4.3.4 2.16.840.1.101.3.4.2.3with1.2.840.10045.2.1;
            NONEwithRSA; SHA1withRSA/PSS; SHA224withRSA/PSS; SHA256withRSA/PSS; SHA384withRSA/PSS; SHA512withRSA/PSS;
            NONEwithECDSA;
            """;

    private OperationNames() {}
}
