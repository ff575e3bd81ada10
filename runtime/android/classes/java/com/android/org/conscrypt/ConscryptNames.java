package com.android.org.conscrypt;

/** The services of {@code AndroidOpenSSL} on Android 14. */
final class ConscryptNames {
    static final String TABLE = """
            [AlgorithmParameters]
            AES 2.16.840.1.101.3.4.1.2 2.16.840.1.101.3.4.1.22 2.16.840.1.101.3.4.1.42;
            DESEDE TDEA 1.2.840.113549.3.7;
            GCM 2.16.840.1.101.3.4.1.6 2.16.840.1.101.3.4.1.26 2.16.840.1.101.3.4.1.46;
            ChaCha20; OAEP; PSS; EC;
            [CertificateFactory]
            X509 X.509;
            [Cipher]
            RSA/ECB/NoPadding RSA/None/NoPadding;
            RSA/ECB/PKCS1Padding RSA/None/PKCS1Padding;
            RSA/ECB/OAEPPadding RSA/None/OAEPPadding;
            RSA/ECB/OAEPWithSHA-1AndMGF1Padding RSA/None/OAEPWithSHA-1AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-224AndMGF1Padding RSA/None/OAEPWithSHA-224AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-256AndMGF1Padding RSA/None/OAEPWithSHA-256AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-384AndMGF1Padding RSA/None/OAEPWithSHA-384AndMGF1Padding;
            RSA/ECB/OAEPWithSHA-512AndMGF1Padding RSA/None/OAEPWithSHA-512AndMGF1Padding;
            AES/ECB/PKCS5Padding AES/ECB/PKCS7Padding;
            AES/CBC/PKCS5Padding AES/CBC/PKCS7Padding;
            AES_128/ECB/PKCS5Padding AES_128/ECB/PKCS7Padding;
            AES_128/CBC/PKCS5Padding AES_128/CBC/PKCS7Padding PBEWithHmacSHA1AndAES_128 PBEWithHmacSHA224AndAES_128
                PBEWithHmacSHA256AndAES_128 PBEWithHmacSHA384AndAES_128 PBEWithHmacSHA512AndAES_128;
            AES_256/ECB/PKCS5Padding AES_256/ECB/PKCS7Padding;
            AES_256/CBC/PKCS5Padding AES_256/CBC/PKCS7Padding PBEWithHmacSHA1AndAES_256 PBEWithHmacSHA224AndAES_256
                PBEWithHmacSHA256AndAES_256 PBEWithHmacSHA384AndAES_256 PBEWithHmacSHA512AndAES_256;
            DESEDE/CBC/PKCS5Padding DESEDE/CBC/PKCS7Padding;
            ARC4 ARCFOUR RC4 +1.2.840.113549.3.4;
            AES/GCM/NoPadding GCM 2.16.840.1.101.3.4.1.6 2.16.840.1.101.3.4.1.26 2.16.840.1.101.3.4.1.46;
            ChaCha20/Poly1305/NoPadding ChaCha20-Poly1305;
            AES/ECB/NoPadding; AES/CBC/NoPadding; AES/CTR/NoPadding; AES_128/ECB/NoPadding; AES_128/CBC/NoPadding;
            AES_256/ECB/NoPadding; AES_256/CBC/NoPadding; DESEDE/CBC/NoPadding; AES_128/GCM/NoPadding; AES_256/GCM/NoPadding;
            AES/GCM-SIV/NoPadding; AES_128/GCM-SIV/NoPadding; AES_256/GCM-SIV/NoPadding; ChaCha20;
            [KeyAgreement]
            XDH X25519;
            ECDH;
            [KeyFactory]
            RSA 1.2.840.113549.1.1.1 1.2.840.113549.1.1.7 2.5.8.1.1;
            EC 1.2.840.10045.2.1 1.3.133.16.840.63.0.2;
            XDH 1.3.101.110 X25519;
            [KeyGenerator]
            ARC4 RC4 1.2.840.113549.3.4;
            DESEDE TDEA;
            HmacMD5 1.3.6.1.5.5.8.1.1 HMAC-MD5 HMAC/MD5;
            HmacSHA1 1.2.840.113549.2.7 1.3.6.1.5.5.8.1.2 HMAC-SHA1 HMAC/SHA1;
            HmacSHA224 1.2.840.113549.2.8 HMAC-SHA224 HMAC/SHA224;
            HmacSHA256 1.2.840.113549.2.9 2.16.840.1.101.3.4.2.1 HMAC-SHA256 HMAC/SHA256;
            HmacSHA384 1.2.840.113549.2.10 HMAC-SHA384 HMAC/SHA384;
            HmacSHA512 1.2.840.113549.2.11 HMAC-SHA512 HMAC/SHA512;
            AES; ChaCha20;
            [KeyManagerFactory]
            PKIX X509;
            [KeyPairGenerator]
            RSA 1.2.840.113549.1.1.1 1.2.840.113549.1.1.7 2.5.8.1.1;
            EC 1.2.840.10045.2.1 1.3.133.16.840.63.0.2;
            XDH 1.3.101.110 X25519;
            [Mac]
            HmacMD5 1.3.6.1.5.5.8.1.1 HMAC-MD5 HMAC/MD5;
            HmacSHA1 1.2.840.113549.2.7 1.3.6.1.5.5.8.1.2 HMAC-SHA1 HMAC/SHA1;
            HmacSHA224 1.2.840.113549.2.8 HMAC-SHA224 HMAC/SHA224 PBEWITHHMACSHA224;
            HmacSHA256 1.2.840.113549.2.9 2.16.840.1.101.3.4.2.1 HMAC-SHA256 HMAC/SHA256 PBEWITHHMACSHA256;
            HmacSHA384 1.2.840.113549.2.10 HMAC-SHA384 HMAC/SHA384 PBEWITHHMACSHA384;
            HmacSHA512 1.2.840.113549.2.11 HMAC-SHA512 HMAC/SHA512 PBEWITHHMACSHA512;
            AESCMAC;
            [MessageDigest]
            SHA-1 SHA1 SHA 1.3.14.3.2.26;
            SHA-224 SHA224 2.16.840.1.101.3.4.2.4;
            SHA-256 SHA256 2.16.840.1.101.3.4.2.1;
            SHA-384 SHA384 2.16.840.1.101.3.4.2.2;
            SHA-512 SHA512 2.16.840.1.101.3.4.2.3;
            MD5 1.2.840.113549.2.5;
            [SSLContext]
            SSL; TLS; TLSv1; TLSv1.1; TLSv1.2; TLSv1.3; Default;
            [SecretKeyFactory]
            DESEDE TDEA;
            [SecureRandom]
            SHA1PRNG;
            [Signature]
            MD5withRSA MD5withRSAEncryption MD5/RSA +1.2.840.113549.1.1.4 1.2.840.113549.2.5with1.2.840.113549.1.1.1;
            SHA1withRSA SHA1withRSAEncryption SHA1/RSA SHA-1/RSA +1.2.840.113549.1.1.5 1.3.14.3.2.26with1.2.840.113549.1.1.1
                1.3.14.3.2.26with1.2.840.113549.1.1.5 +1.3.14.3.2.29;
            SHA224withRSA SHA224withRSAEncryption SHA224/RSA +1.2.840.113549.1.1.14 2.16.840.1.101.3.4.2.4with1.2.840.113549.1.1.1
                2.16.840.1.101.3.4.2.4with1.2.840.113549.1.1.14;
            SHA256withRSA SHA256withRSAEncryption SHA256/RSA +1.2.840.113549.1.1.11 2.16.840.1.101.3.4.2.1with1.2.840.113549.1.1.1
                2.16.840.1.101.3.4.2.1with1.2.840.113549.1.1.11;
            SHA384withRSA SHA384withRSAEncryption SHA384/RSA +1.2.840.113549.1.1.12
                2.16.840.1.101.3.4.2.2with1.2.840.113549.1.1.1;
            SHA512withRSA SHA512withRSAEncryption SHA512/RSA +1.2.840.113549.1.1.13
                2.16.840.1.101.3.4.2.3with1.2.840.113549.1.1.1;
            SHA1withECDSA ECDSA ECDSAwithSHA1 1.2.840.10045.4.1 1.3.14.3.2.26with1.2.840.10045.2.1;
            SHA224withECDSA SHA224/ECDSA +1.2.840.10045.4.3.1 2.16.840.1.101.3.4.2.4with1.2.840.10045.2.1;
            SHA256withECDSA SHA256/ECDSA +1.2.840.10045.4.3.2 2.16.840.1.101.3.4.2.1with1.2.840.10045.2.1;
            SHA384withECDSA SHA384/ECDSA +1.2.840.10045.4.3.3 2.16.840.1.101.3.4.2.2with1.2.840.10045.2.1;
            SHA512withECDSA SHA512/ECDSA +1.2.840.10045.4.3.4 2.16.840.1.101.3.4.2.3with1.2.840.10045.2.1;
            SHA1withRSA/PSS SHA1withRSAandMGF1;
            SHA224withRSA/PSS SHA224withRSAandMGF1;
            SHA256withRSA/PSS SHA256withRSAandMGF1;
            SHA384withRSA/PSS SHA384withRSAandMGF1;
            SHA512withRSA/PSS SHA512withRSAandMGF1;
            NONEwithECDSA; NONEwithRSA;
            """;

    private ConscryptNames() {}
}
