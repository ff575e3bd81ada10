package dalvik.run.crypto;

import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.InvalidParameterSpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.CipherSpi;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The part that all the device's ciphers share. A subclass checks the key and the parameters, and makes a flow of them. */
public abstract class FlowCipher extends CipherSpi {
    private static final List<Class<? extends AlgorithmParameterSpec>> SPECS =
            List.of(GCMParameterSpec.class, IvParameterSpec.class, PBEParameterSpec.class, OAEPParameterSpec.class);

    protected Flow flow;
    protected boolean encrypting;
    /** Null if the mode has none. */
    protected byte[] iv;

    /** The parameters and the generator may be null. */
    protected abstract Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException;

    /** Throws unless the provider would go on with so little room for its output. */
    protected abstract void requireRoom(int room, int length, boolean isFinal) throws ShortBufferException;

    /** What {@code update} returns when it has no output. Apps that write it out unchecked depend on which it is. */
    protected abstract byte[] nothing();

    /** The exception for a cipher that needs parameters, from the {@code init} that takes none. */
    protected InvalidKeyException lackOfParameters(InvalidAlgorithmParameterException cause) {
        return new InvalidKeyException(cause.getMessage());
    }

    protected byte[] finish() throws IllegalBlockSizeException, BadPaddingException {
        return flow.finish();
    }

    protected static AlgorithmParameters parameters(String algorithm, AlgorithmParameterSpec spec) {
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance(algorithm);
            parameters.init(spec);
            return parameters;
        } catch (GeneralSecurityException cause) {
            throw new ProviderException(cause);
        }
    }

    @Override
    protected void engineSetMode(String mode) throws NoSuchAlgorithmException {
        throw new NoSuchAlgorithmException("can't support mode " + mode);
    }

    @Override
    protected void engineSetPadding(String padding) throws NoSuchPaddingException {
        throw new NoSuchPaddingException("Padding " + padding + " unknown.");
    }

    @Override
    protected byte[] engineGetIV() {
        return iv == null ? null : iv.clone();
    }

    @Override
    protected int engineGetOutputSize(int length) {
        return flow.finalSize(length);
    }

    @Override
    protected final void engineInit(int mode, Key key, SecureRandom random) throws InvalidKeyException {
        try {
            engineInit(mode, key, (AlgorithmParameterSpec) null, random);
        } catch (InvalidAlgorithmParameterException cause) {
            throw lackOfParameters(cause);
        }
    }

    @Override
    protected final void engineInit(int mode, Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        encrypting = mode == Cipher.ENCRYPT_MODE || mode == Cipher.WRAP_MODE;
        iv = null;
        flow = start(key, parameters, random);
    }

    @Override
    protected final void engineInit(int mode, Key key, AlgorithmParameters parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        engineInit(mode, key, parameters == null ? null : specOf(parameters), random);
    }

    private static AlgorithmParameterSpec specOf(AlgorithmParameters parameters) throws InvalidAlgorithmParameterException {
        InvalidParameterSpecException refusal = null;
        for (Class<? extends AlgorithmParameterSpec> kind : SPECS) {
            try {
                return parameters.getParameterSpec(kind);
            } catch (InvalidParameterSpecException otherKind) {
                refusal = otherKind;
            }
        }
        throw new InvalidAlgorithmParameterException("can't handle parameter " + parameters, refusal);
    }

    @Override
    protected final void engineUpdateAAD(ByteBuffer data) {
        byte[] bytes = new byte[data.remaining()];
        data.get(bytes);
        engineUpdateAAD(bytes, 0, bytes.length);
    }

    @Override
    protected final byte[] engineUpdate(byte[] in, int from, int length) {
        byte[] out = new byte[flow.updateSize(length)];
        flow.update(in, from, length, out, 0);
        return out.length == 0 ? nothing() : out;
    }

    @Override
    protected final int engineUpdate(byte[] in, int from, int length, byte[] out, int to) throws ShortBufferException {
        requireRoom(out.length - to, length, false);
        int written = flow.updateSize(length);
        if (in == out) {
            flow.update(Arrays.copyOfRange(in, from, from + length), 0, length, out, to);
        } else {
            flow.update(in, from, length, out, to);
        }
        return written;
    }

    @Override
    protected final byte[] engineDoFinal(byte[] in, int from, int length) throws IllegalBlockSizeException, BadPaddingException {
        int head = length == 0 ? 0 : flow.updateSize(length);
        byte[] out = new byte[head == 0 ? 0 : flow.finalSize(length)];
        if (length > 0) {
            flow.update(in, from, length, out, 0);
        }
        byte[] tail = finish();
        if (head == 0) {
            return tail;
        }
        System.arraycopy(tail, 0, out, head, tail.length);
        return head + tail.length == out.length ? out : Arrays.copyOf(out, head + tail.length);
    }

    @Override
    protected final int engineDoFinal(byte[] in, int from, int length, byte[] out, int to)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        requireRoom(out.length - to, length, true);
        byte[] result = engineDoFinal(in, from, length);
        if (result.length > out.length - to) {
            throw new ShortBufferException("buffer is too short: " + result.length + " > " + (out.length - to));
        }
        System.arraycopy(result, 0, out, to, result.length);
        return result.length;
    }

    @Override
    protected final byte[] engineWrap(Key key) throws IllegalBlockSizeException, InvalidKeyException {
        byte[] encoded = key.getEncoded();
        if (encoded == null) {
            throw new InvalidKeyException("Cannot wrap key, null encoding.");
        }
        try {
            return engineDoFinal(encoded, 0, encoded.length);
        } catch (BadPaddingException cause) {
            throw (IllegalBlockSizeException) new IllegalBlockSizeException(cause.getMessage()).initCause(cause);
        }
    }

    @Override
    protected final Key engineUnwrap(byte[] wrapped, String algorithm, int kind)
            throws InvalidKeyException, NoSuchAlgorithmException {
        try {
            byte[] encoded = engineDoFinal(wrapped, 0, wrapped.length);
            return switch (kind) {
                case Cipher.PUBLIC_KEY -> KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(encoded));
                case Cipher.PRIVATE_KEY -> KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
                default -> new SecretKeySpec(encoded, algorithm);
            };
        } catch (IllegalBlockSizeException | BadPaddingException | InvalidKeySpecException cause) {
            throw new InvalidKeyException(cause);
        }
    }
}
