package com.android.org.bouncycastle.jce.provider;

import java.security.InvalidAlgorithmParameterException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.interfaces.PBEKey;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;

/**
 * A key that was made with a salt holds what was derived, and a cipher then ignores the salt in its own parameters. One
 * that was made without holds just the password.
 */
public final class BCPBEKey implements PBEKey {
    private static final long serialVersionUID = 1;

    final PasswordScheme scheme;
    /** Null if there was no salt. */
    final Secret derived;
    private final char[] password;
    private final byte[] salt;
    private final int rounds;
    private volatile boolean isDestroyed;

    BCPBEKey(PasswordScheme scheme, PBEKeySpec spec, Secret derived) {
        this.scheme = scheme;
        this.derived = derived;
        password = spec.getPassword();
        salt = spec.getSalt();
        rounds = spec.getIterationCount();
    }

    Secret secretFor(String cipher, AlgorithmParameterSpec parameters) throws InvalidAlgorithmParameterException {
        requireAlive();
        return derived != null ? derived : scheme.derive(getEncoded(), required(parameters), cipher);
    }

    static PBEParameterSpec required(AlgorithmParameterSpec parameters) throws InvalidAlgorithmParameterException {
        if (!(parameters instanceof PBEParameterSpec spec)) {
            throw new InvalidAlgorithmParameterException("PBE requires PBE parameters to be set.");
        }
        return spec;
    }

    private void requireAlive() {
        if (isDestroyed) {
            throw new IllegalStateException("key has been destroyed");
        }
    }

    @Override
    public String getAlgorithm() {
        requireAlive();
        return scheme.name();
    }

    @Override
    public String getFormat() {
        return "RAW";
    }

    @Override
    public byte[] getEncoded() {
        requireAlive();
        return derived != null ? derived.key().clone() : scheme.derivation().bytesOf(password);
    }

    @Override
    public char[] getPassword() {
        requireAlive();
        return password.clone();
    }

    @Override
    public byte[] getSalt() {
        requireAlive();
        return salt == null ? null : salt.clone();
    }

    @Override
    public int getIterationCount() {
        requireAlive();
        return rounds;
    }

    @Override
    public void destroy() {
        isDestroyed = true;
        Arrays.fill(password, '\0');
    }

    @Override
    public boolean isDestroyed() {
        return isDestroyed;
    }
}
