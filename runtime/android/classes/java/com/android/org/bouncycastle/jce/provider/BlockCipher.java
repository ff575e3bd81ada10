package com.android.org.bouncycastle.jce.provider;

import com.sun.crypto.provider.RawBlocks;
import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Blocks;
import dalvik.run.crypto.Entropy;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Lack;
import dalvik.run.crypto.PaddedFlow;
import dalvik.run.crypto.Padding;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.interfaces.PBEKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEParameterSpec;

/** A block cipher in any mode and with any padding. With neither named it is ECB, or CBC for a password, with PKCS #7. */
final class BlockCipher extends CastleCipher {
    private final String algorithm;
    private final int block;
    /** Null unless the cipher's name is a password-based one. */
    private final PasswordScheme scheme;

    private String mode;
    /** Null until the app names one. */
    private String namedMode;
    /** The bytes that the mode takes at a time. */
    private int unit;
    /** 0 if the mode asks for no initialization vector. */
    private int ivLength;
    /** Null for none. */
    private Padding padding = Padding.PKCS7;
    private boolean steals;

    /** The salt and count that {@code getParameters} gives, and the algorithm of the key that they were for. */
    private PBEParameterSpec salted;
    private PasswordScheme saltedFor;

    BlockCipher(String algorithm) {
        this(algorithm, null);
    }

    BlockCipher(String algorithm, PasswordScheme scheme) {
        this.algorithm = algorithm;
        this.scheme = scheme;
        block = RawBlocks.blockSize(algorithm);
        unit = block;
        mode = scheme == null ? "ECB" : "CBC";
        ivLength = scheme == null || scheme.derivation() == Derivation.OPENSSL ? 0 : block;
    }

    @Override
    protected void engineSetMode(String asked) throws NoSuchAlgorithmException {
        namedMode = asked.toUpperCase(Locale.ROOT);
        ivLength = namedMode.equals("ECB") ? 0 : namedMode.equals("CCM") ? 12 : block;
        if (namedMode.startsWith("CFB") || namedMode.startsWith("OFB")) {
            mode = namedMode.substring(0, 3);
            int bits = namedMode.length() == 3 ? 8 * block : Integer.parseInt(namedMode.substring(3));
            if (bits < 8 || bits > 8 * block || bits % 8 != 0) {
                throw new IllegalArgumentException(mode.replace('O', '0') + bits + " not supported");
            }
            unit = bits / 8;
        } else {
            switch (namedMode) {
                case "CBC", "CTR", "CCM", "GCM" -> mode = namedMode;
                case "CTS" -> {
                    mode = "CBC";
                    steals = true;
                }
                // It leaves a password's cipher in CBC.
                case "ECB" -> { }
                default -> super.engineSetMode(asked);
            }
        }
        if (isAuthenticated() && block != 16) {
            throw new IllegalArgumentException("cipher required with a block size of 16.");
        } else if (scheme != null && (steals || !mode.equals("CBC"))) {
            throw Lack.of("password-based ciphers in the mode " + asked);
        }
    }

    @Override
    protected void engineSetPadding(String asked) throws NoSuchPaddingException {
        String name = asked.toUpperCase(Locale.ROOT);
        if (isAuthenticated() && !name.equals("NOPADDING")) {
            throw new NoSuchPaddingException("Only NoPadding can be used with AEAD modes.");
        }
        padding = switch (name) {
            case "NOPADDING", "WITHCTS", "CTSPADDING", "CS3PADDING" -> null;
            case "PKCS5PADDING", "PKCS7PADDING" -> Padding.PKCS7;
            case "ZEROBYTEPADDING" -> Padding.ZERO_BYTE;
            case "ISO10126PADDING", "ISO10126-2PADDING", "X9.23PADDING", "X923PADDING" -> Padding.COUNTED;
            case "ISO7816-4PADDING", "ISO9797-1PADDING" -> Padding.ISO_7816;
            case "TBCPADDING" -> Padding.TBC;
            default -> throw new NoSuchPaddingException("Padding " + asked + " unknown.");
        };
        steals = padding == null && (steals || !name.equals("NOPADDING"));
        if (steals && isStream()) {
            throw new IllegalArgumentException("CTSBlockCipher can only accept ECB, or CBC ciphers");
        }
    }

    private boolean isAuthenticated() {
        return mode.equals("GCM") || mode.equals("CCM");
    }

    private boolean isStream() {
        return mode.equals("CFB") || mode.equals("OFB") || mode.equals("CTR");
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        requireSecret(key);
        salted = null;
        Secret secret = withIvOf(parameters, secretOf(key, parameters));
        if (ivLength != 0 && secret.iv() == null) {
            if (!encrypting || key instanceof BCPBEKey) {
                // Android's build says this of any key.
                throw new InvalidAlgorithmParameterException("No IV set when using PBE key");
            }
            secret = secret.withIv(Entropy.bytes(ivLength, random));
        }
        iv = secret.iv();
        checkKey(secret.key());
        if (isAuthenticated()) {
            Integer tagBits = parameters instanceof GCMParameterSpec spec ? spec.getTLen() : null;
            return mode.equals("GCM") ? new GcmFlow(secret, tagBits, encrypting) : new CcmFlow(secret, tagBits, encrypting);
        }
        Blocks blocks = blocksOf(secret.key());
        if (padding != null) {
            return new PaddedFlow(blocks, unit, padding, encrypting, false);
        } else if (steals) {
            return new StealingFlow(blocks, new RawBlocks(algorithm, encrypting, secret.key()), block, encrypting);
        }
        return isStream() ? new OpenEndedFlow(blocks, unit) : new BlockFlow(blocks, unit);
    }

    private Secret secretOf(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        boolean isPkcs12 = scheme != null && scheme.derivation() == Derivation.PKCS12;
        if (key instanceof BCPBEKey password) {
            Secret secret = password.secretFor(algorithm, parameters);
            if (password.derived == null || isPkcs12 && secret.iv() != null) {
                salted = parameters instanceof PBEParameterSpec spec ? spec
                        : new PBEParameterSpec(password.getSalt(), password.getIterationCount());
                saltedFor = password.derived == null ? password.scheme : null;
            }
            return parameters instanceof IvParameterSpec given && salted == null ? secret.withIv(given.getIV()) : secret;
        } else if (isPkcs12 || key instanceof PBEKey && scheme != null) {
            // The bytes of any other key count as the password.
            if (parameters instanceof PBEParameterSpec spec) {
                salted = spec;
            } else if (key instanceof PBEKey password && password.getSalt() != null) {
                salted = new PBEParameterSpec(password.getSalt(), password.getIterationCount());
            } else {
                throw new InvalidKeyException("Algorithm requires a PBE key");
            }
            saltedFor = null;
            return scheme.derive(key.getEncoded(), salted, algorithm);
        } else if (scheme != null && scheme.derivation() == Derivation.PBKDF1) {
            throw new InvalidKeyException("Algorithm requires a PBE key");
        }
        return new Secret(key.getEncoded().clone(), null);
    }

    private Secret withIvOf(AlgorithmParameterSpec parameters, Secret secret) throws InvalidAlgorithmParameterException {
        if (parameters instanceof IvParameterSpec given) {
            if (ivLength == 0) {
                if ("ECB".equals(namedMode)) {
                    throw new InvalidAlgorithmParameterException("ECB mode does not use an IV");
                }
                // A bare "AES" or "DES" ignores it.
                return secret;
            } else if (given.getIV().length != ivLength && !isAuthenticated() && !mode.equals("CTR")) {
                throw new InvalidAlgorithmParameterException("IV must be " + ivLength + " bytes long.");
            }
            return secret.withIv(given.getIV());
        } else if (parameters instanceof GCMParameterSpec given) {
            if (!isAuthenticated()) {
                throw new InvalidAlgorithmParameterException("GCMParameterSpec can only be used with AEAD modes.");
            }
            return secret.withIv(given.getIV());
        } else if (parameters != null && !(parameters instanceof PBEParameterSpec)) {
            throw new InvalidAlgorithmParameterException("unknown parameter type.");
        }
        return secret;
    }

    private void checkKey(byte[] key) throws InvalidKeyException {
        int length = key.length;
        if (mode.equals("ECB") && iv != null) {
            throw new InvalidKeyException(
                    "invalid parameter passed to " + algorithm
                            + " init - com.android.org.bouncycastle.crypto.params.ParametersWithIV");
        } else if (mode.equals("CBC") && iv != null && iv.length != block) {
            throw new InvalidKeyException("initialisation vector must be the same length as block size");
        } else if (mode.equals("CTR") && (iv.length > block || iv.length < block / 2)) {
            throw new InvalidKeyException(
                    "CTR/SIC mode requires IV "
                            + (iv.length > block ? "no greater than: " + block : "of at least: " + block / 2) + " bytes.");
        } else if (algorithm.equals("AES") && length != 16 && length != 24 && length != 32) {
            throw new InvalidKeyException("Key length not 128/192/256 bits.");
        } else if (algorithm.equals("DESede") && length != 16 && length != 24) {
            throw new InvalidKeyException("key size must be 16 or 24 bytes.");
        } else if (algorithm.equals("DES") && length != 8) {
            // A short key ends in an index out of bounds, of which only the message is kept.
            throw new InvalidKeyException(length > 8 ? "DES key too long - should be 8 bytes" : "length=" + length + "; index=7");
        }
    }

    private Blocks blocksOf(byte[] key) throws InvalidKeyException {
        if (mode.equals("ECB")) {
            return new RawBlocks(algorithm, encrypting, key);
        }
        byte[] start = iv == null ? new byte[block] : Arrays.copyOf(iv, block);
        if (scheme != null && "CBC".equals(namedMode)) {
            return new DoubledCbc(new RawBlocks(algorithm, encrypting, key), start, encrypting);
        } else if (iv != null && iv.length < block && !mode.equals("CTR")) {
            // The feedback modes put a password's short vector at the end of the block.
            Arrays.fill(start, (byte) 0);
            System.arraycopy(iv, 0, start, block - iv.length, iv.length);
        }
        return new RawBlocks(algorithm, mode, unit, encrypting, key, start);
    }

    @Override
    protected int engineGetBlockSize() {
        return block;
    }

    @Override
    protected void engineUpdateAAD(byte[] in, int from, int length) {
        if (!(flow instanceof Authenticated authenticated)) {
            throw new UnsupportedOperationException("AAD is not supported in the current mode.");
        }
        authenticated.associated().write(in, from, length);
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        if (salted != null) {
            // The provider has parameters for no other password-based name.
            return saltedFor != null && saltedFor.derivation() == Derivation.PKCS12 ? parameters("PKCS12PBE", salted) : null;
        } else if (flow instanceof Authenticated authenticated) {
            return parameters("GCM", new GCMParameterSpec(8 * authenticated.tagLength(), iv));
        }
        return iv == null ? null : parameters(algorithm, new IvParameterSpec(iv));
    }
}
