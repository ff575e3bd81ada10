package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Rsa;
import dalvik.run.crypto.WholeFlow;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.BadPaddingException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.spec.OAEPParameterSpec;

/** What a bare {@code RSA} means: no padding, and no leading zeros in what is decrypted. */
final class RsaCipher extends CastleCipher {
    private boolean isPkcs1;
    /** Null for the other paddings. */
    private OAEPParameterSpec oaep;
    /** The mode {@code 1} encrypts only with a private key, and {@code 2} with a public one. */
    private String mode = "ECB";
    private Rsa rsa;

    @Override
    protected void engineSetMode(String asked) throws NoSuchAlgorithmException {
        switch (asked.toUpperCase(Locale.ROOT)) {
            case "NONE", "ECB", "1", "2" -> mode = asked;
            default -> super.engineSetMode(asked);
        }
    }

    @Override
    protected void engineSetPadding(String asked) throws NoSuchPaddingException {
        String name = asked.toUpperCase(Locale.ROOT);
        isPkcs1 = name.equals("PKCS1PADDING");
        if (!isPkcs1 && !name.equals("NOPADDING")) {
            Matcher named = Pattern.compile("OAEP(?:WITH(?:(MD5)|SHA-?(1|224|256|384|512))ANDMGF1)?PADDING").matcher(name);
            if (!named.matches()) {
                throw new NoSuchPaddingException(asked + " unavailable with RSA.");
            }
            String digest = named.group(1) != null ? "MD5" : "SHA-" + (named.group(2) != null ? named.group(2) : "1");
            oaep = Rsa.oaep(digest, digest);
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (parameters != null && !(parameters instanceof OAEPParameterSpec)) {
            throw new InvalidAlgorithmParameterException("unknown parameter type: " + parameters.getClass().getName());
        } else if (!Rsa.isKey(key)) {
            throw new InvalidKeyException("unknown key type passed to RSA");
        }
        rsa = new Rsa(key);
        if (encrypting && mode.equals(rsa.isPrivate() ? "2" : "1")) {
            throw new InvalidKeyException("mode " + mode + " requires " + (rsa.isPrivate() ? "RSAPublicKey" : "RSAPrivateKey"));
        }
        // These make it OAEP, whatever padding was named.
        if (parameters instanceof OAEPParameterSpec given) {
            if (!(given.getMGFParameters() instanceof MGF1ParameterSpec)) {
                throw new InvalidAlgorithmParameterException("unkown MGF parameters");
            }
            oaep = given;
        }
        return new Block(random);
    }

    private boolean isRaw() {
        return oaep == null && !isPkcs1;
    }

    private int capacity() {
        return oaep != null ? rsa.oaepCapacity(oaep) : isPkcs1 ? rsa.pkcs1Capacity() : rsa.size - 1;
    }

    @Override
    protected int engineGetBlockSize() {
        if (rsa == null) {
            throw new IllegalStateException("RSA Cipher not initialised");
        }
        return encrypting ? capacity() : rsa.size;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return oaep == null ? null : parameters("OAEP", oaep);
    }

    private final class Block extends WholeFlow {
        private final SecureRandom random;

        Block(SecureRandom random) {
            this.random = random;
        }

        @Override
        public int finalSize(int length) {
            return encrypting ? rsa.size : capacity();
        }

        @Override
        public void update(byte[] in, int from, int length, byte[] out, int to) {
            super.update(in, from, length, out, to);
            if (gathered() > engineGetBlockSize() + (isRaw() ? 1 : 0)) {
                throw new ArrayIndexOutOfBoundsException("too much data for RSA block");
            }
        }

        @Override
        protected byte[] transform(byte[] input) throws BadPaddingException {
            if (encrypting) {
                return raise(isRaw() ? input : oaep != null ? rsa.padOaep(input, oaep, random) : rsa.padPkcs1(input, random));
            }
            byte[] block = raise(input);
            byte[] message = isRaw() ? withoutLeadingZeros(block)
                    : oaep != null ? rsa.unpadOaep(block, oaep) : rsa.unpadPkcs1(block);
            if (message == null) {
                throw new BadPaddingException("unable to decrypt block");
            }
            return message;
        }

        private byte[] raise(byte[] block) throws BadPaddingException {
            if (block.length > rsa.size || !rsa.isBelowModulus(block)) {
                throw new RuntimeException("input too large for RSA cipher.");
            }
            return rsa.raise(block);
        }

        private static byte[] withoutLeadingZeros(byte[] block) {
            int start = 0;
            while (start < block.length && block[start] == 0) {
                start++;
            }
            return Arrays.copyOfRange(block, start, block.length);
        }
    }
}
