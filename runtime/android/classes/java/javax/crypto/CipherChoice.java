package javax.crypto;

import java.nio.ByteBuffer;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import sun.security.jca.Providers_;

/**
 * Stands between a {@code Cipher} and its provider's engine. Android searches anew at each {@code init}, takes the first
 * engine that accepts the key and the parameters, and if none does throws the first refusal. Each of that shows: what
 * Conscrypt refuses often works all the same, in Bouncy Castle.
 */
final class CipherChoice extends CipherSpi {
    /** The algorithm, and then the mode and the padding or two nulls. */
    private final String[] parts;
    private final List<Spelling> spellings;
    /** Null unless the app named one. */
    private final Provider named;
    private final Cipher cipher;
    private CipherSpi engine;

    /** A name under which a provider may list the cipher, and what must then still be set. */
    private record Spelling(String name, String mode, String padding) {}

    private interface Start {
        void apply(CipherSpi engine) throws GeneralSecurityException;
    }

    private CipherChoice(String transformation, Provider named) throws NoSuchAlgorithmException {
        this.named = named;
        parts = split(transformation);
        String algorithm = parts[0];
        String mode = parts[1];
        String padding = parts[2];
        Spelling bare = new Spelling(algorithm, mode, padding);
        spellings = mode == null ? List.of(bare) : List.of(new Spelling(algorithm + "/" + mode + "/" + padding, null, null),
                new Spelling(algorithm + "/" + mode, null, padding), new Spelling(algorithm + "//" + padding, mode, null), bare);
        cipher = new Cipher(this, transformation);
    }

    static Cipher create(String transformation, Provider named) throws NoSuchAlgorithmException {
        CipherChoice choice = new CipherChoice(transformation, named);
        try {
            if (choice.search(null, null)) {
                return choice.cipher;
            }
        } catch (InvalidKeyException | InvalidAlgorithmParameterException cause) {
            throw new IllegalStateException(cause);
        }
        throw new NoSuchAlgorithmException(named == null ? "No provider found for " + transformation
                : "Provider " + named.getName() + " does not provide " + transformation);
    }

    private static String[] split(String transformation) throws NoSuchAlgorithmException {
        if (transformation == null || transformation.isEmpty()) {
            throw new NoSuchAlgorithmException("No transformation given");
        }
        StringTokenizer tokens = new StringTokenizer(transformation, "/");
        if (tokens.countTokens() != 1 && tokens.countTokens() != 3) {
            throw new NoSuchAlgorithmException("Invalid transformation format:" + transformation);
        }
        String[] parts = new String[3];
        for (int i = 0; tokens.hasMoreTokens(); i++) {
            parts[i] = tokens.nextToken().trim();
        }
        if (parts[0].isEmpty()) {
            throw new NoSuchAlgorithmException("Invalid transformation:algorithm not specified-" + transformation);
        }
        return parts;
    }

    /** False if no engine was even tried. With no way to start, any engine of that name will do. */
    private boolean search(Key key, Start start) throws InvalidKeyException, InvalidAlgorithmParameterException {
        Exception refusal = null;
        for (Provider provider : named != null ? List.of(named) : Providers_.installed().providers()) {
            for (Spelling spelling : spellings) {
                Provider.Service service = provider.getService("Cipher", spelling.name);
                if (service == null || named == null && key != null && !service.supportsParameter(key)) {
                    continue;
                }
                try {
                    if (adopt(service, spelling, start)) {
                        return true;
                    }
                } catch (GeneralSecurityException | RuntimeException cause) {
                    refusal = refusal == null ? cause : refusal;
                }
                if (named != null) {
                    break;
                }
            }
        }
        if (refusal instanceof InvalidKeyException badKey) {
            throw badKey;
        } else if (refusal instanceof InvalidAlgorithmParameterException badParameters) {
            throw badParameters;
        } else if (refusal != null) {
            throw (RuntimeException) refusal;
        }
        return false;
    }

    private boolean adopt(Provider.Service service, Spelling spelling, Start start) throws GeneralSecurityException {
        if (!allows(service, "SupportedModes", parts[1]) || !allows(service, "SupportedPaddings", parts[2])) {
            return false;
        }
        CipherSpi candidate;
        try {
            candidate = (CipherSpi) service.newInstance(null);
            if (spelling.mode != null) {
                candidate.engineSetMode(spelling.mode);
            }
            if (spelling.padding != null) {
                candidate.engineSetPadding(spelling.padding);
            }
        } catch (NoSuchAlgorithmException | NoSuchPaddingException lacking) {
            return false;
        }
        if (start != null) {
            start.apply(candidate);
        }
        engine = candidate;
        ((Cipher_) (Object) cipher).provider = service.getProvider();
        return true;
    }

    private static boolean allows(Provider.Service service, String attribute, String value) {
        String pattern = value == null ? null : service.getAttribute(attribute);
        return pattern == null || value.toUpperCase(Locale.ROOT).matches(pattern.toUpperCase(Locale.ROOT));
    }

    private void init(Key key, Start start) throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (search(key, start)) {
            return;
        } else if (key == null || named != null) {
            throw new ProviderException("No provider found for " + Arrays.toString(parts));
        }
        throw new InvalidKeyException("No provider offers " + Arrays.toString(parts) + " for " + key.getAlgorithm()
                + " key of class " + key.getClass().getName() + " and export format " + key.getFormat());
    }

    @Override
    protected void engineInit(int mode, Key key, SecureRandom random) throws InvalidKeyException {
        try {
            init(key, candidate -> candidate.engineInit(mode, key, random));
        } catch (InvalidAlgorithmParameterException cause) {
            throw new InvalidKeyException(cause);
        }
    }

    @Override
    protected void engineInit(int mode, Key key, AlgorithmParameterSpec spec, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        init(key, candidate -> candidate.engineInit(mode, key, spec, random));
    }

    @Override
    protected void engineInit(int mode, Key key, AlgorithmParameters parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        init(key, candidate -> candidate.engineInit(mode, key, parameters, random));
    }

    @Override
    protected void engineSetMode(String mode) throws NoSuchAlgorithmException {
        engine.engineSetMode(mode);
    }

    @Override
    protected void engineSetPadding(String padding) throws NoSuchPaddingException {
        engine.engineSetPadding(padding);
    }

    @Override
    protected int engineGetBlockSize() {
        return engine.engineGetBlockSize();
    }

    @Override
    protected int engineGetOutputSize(int length) {
        return engine.engineGetOutputSize(length);
    }

    @Override
    protected byte[] engineGetIV() {
        return engine.engineGetIV();
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return engine.engineGetParameters();
    }

    @Override
    protected void engineUpdateAAD(byte[] in, int from, int length) {
        engine.engineUpdateAAD(in, from, length);
    }

    @Override
    protected void engineUpdateAAD(ByteBuffer in) {
        engine.engineUpdateAAD(in);
    }

    @Override
    protected byte[] engineUpdate(byte[] in, int from, int length) {
        return engine.engineUpdate(in, from, length);
    }

    @Override
    protected int engineUpdate(byte[] in, int from, int length, byte[] out, int to) throws ShortBufferException {
        return engine.engineUpdate(in, from, length, out, to);
    }

    @Override
    protected byte[] engineDoFinal(byte[] in, int from, int length) throws IllegalBlockSizeException, BadPaddingException {
        return engine.engineDoFinal(in, from, length);
    }

    @Override
    protected int engineDoFinal(byte[] in, int from, int length, byte[] out, int to)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        return engine.engineDoFinal(in, from, length, out, to);
    }

    @Override
    protected byte[] engineWrap(Key key) throws IllegalBlockSizeException, InvalidKeyException {
        return engine.engineWrap(key);
    }

    @Override
    protected Key engineUnwrap(byte[] wrapped, String algorithm, int kind) throws InvalidKeyException, NoSuchAlgorithmException {
        return engine.engineUnwrap(wrapped, algorithm, kind);
    }
}
