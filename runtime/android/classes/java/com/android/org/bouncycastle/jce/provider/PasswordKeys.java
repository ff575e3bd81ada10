package com.android.org.bouncycastle.jce.provider;

import java.security.InvalidKeyException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactorySpi;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The factory of password-based keys. Only PBKDF2 heeds the length that a spec asks for. */
final class PasswordKeys extends SecretKeyFactorySpi {
    private final PasswordScheme scheme;

    PasswordKeys(PasswordScheme scheme) {
        this.scheme = scheme;
    }

    @Override
    protected SecretKey engineGenerateSecret(KeySpec given) throws InvalidKeySpecException {
        if (!(given instanceof PBEKeySpec spec)) {
            throw new InvalidKeySpecException("Invalid KeySpec");
        }
        boolean isPbkdf2 = scheme.derivation() == Derivation.PBKDF2 || scheme.derivation() == Derivation.PBKDF2_8BIT;
        byte[] password = scheme.derivation().bytesOf(spec.getPassword());
        byte[] salt = spec.getSalt();
        if (salt == null) {
            if (isPbkdf2 && (scheme.keyLength() == 0 || password.length == 0)) {
                throw new InvalidKeySpecException("missing required salt");
            }
            return new BCPBEKey(scheme, spec, null);
        } else if (isPbkdf2 && spec.getKeyLength() <= 0) {
            throw new InvalidKeySpecException("positive key length required: " + spec.getKeyLength());
        } else if (isPbkdf2 && password.length == 0) {
            throw new IllegalArgumentException("password empty");
        } else if (isPbkdf2 || scheme.cipher() == null) {
            int length = isPbkdf2 ? spec.getKeyLength() / 8 : scheme.keyLength();
            return new BCPBEKey(scheme, spec, new Secret(scheme.derivation()
                    .forMac(scheme.digest(), password, salt, spec.getIterationCount(), length), null));
        }
        return new BCPBEKey(scheme, spec,
                scheme.derive(password, new PBEParameterSpec(salt, spec.getIterationCount()), scheme.cipher()));
    }

    @Override
    protected KeySpec engineGetKeySpec(SecretKey key, Class<?> kind) throws InvalidKeySpecException {
        if (key == null || kind == null) {
            throw new InvalidKeySpecException((kind == null ? "keySpec" : "key") + " parameter is null");
        } else if (!SecretKeySpec.class.isAssignableFrom(kind)) {
            throw new InvalidKeySpecException("java.lang.NoSuchMethodException: " + kind.getName() + ".<init> [class [B]");
        }
        return new SecretKeySpec(key.getEncoded(), scheme.name());
    }

    @Override
    protected SecretKey engineTranslateKey(SecretKey key) throws InvalidKeyException {
        if (key == null || !key.getAlgorithm().equalsIgnoreCase(scheme.name())) {
            throw new InvalidKeyException(key == null ? "key parameter is null" : "Key not of type " + scheme.name() + ".");
        }
        return new SecretKeySpec(key.getEncoded(), scheme.name());
    }
}
