package com.android.org.conscrypt;

/** The messages that come up from BoringSSL. Apps look in them for {@code BAD_DECRYPT} and the like. */
final class BoringErrors {
    private static final String CIPHER = ":Cipher functions:OPENSSL_internal:";
    private static final String RSA = ":RSA routines:OPENSSL_internal:";

    static final String BAD_DECRYPT = "error:1e000065" + CIPHER + "BAD_DECRYPT";
    static final String NOT_WHOLE_BLOCKS = "error:1e00006a" + CIPHER + "DATA_NOT_MULTIPLE_OF_BLOCK_LENGTH";
    static final String TAG_TOO_LARGE = "error:1e000074" + CIPHER + "TAG_TOO_LARGE";
    static final String WRONG_FINAL_BLOCK = "error:1e00007b" + CIPHER + "WRONG_FINAL_BLOCK_LENGTH";
    static final String BLOCK_TYPE = "error:0400006b" + RSA + "BLOCK_TYPE_IS_NOT_01";
    static final String NOT_ONE_BLOCK = "error:04000070" + RSA + "DATA_LEN_NOT_EQUAL_TO_MOD_LEN";
    static final String TOO_LARGE_FOR_KEY = "error:04000072" + RSA + "DATA_TOO_LARGE_FOR_KEY_SIZE";
    static final String TOO_LARGE_FOR_MODULUS = "error:04000073" + RSA + "DATA_TOO_LARGE_FOR_MODULUS";
    static final String TOO_LARGE_TO_SIGN = "error:04000076" + RSA + "DIGEST_TOO_BIG_FOR_RSA_KEY";
    static final String BAD_OAEP = "error:04000085" + RSA + "OAEP_DECODING_ERROR";
    static final String BAD_PKCS1 = "error:04000089" + RSA + "PKCS_DECODING_ERROR";

    private BoringErrors() {}
}
