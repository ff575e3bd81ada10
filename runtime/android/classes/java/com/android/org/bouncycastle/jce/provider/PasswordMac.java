package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.Hmac;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.spec.PBEParameterSpec;

/** {@code PBEwithHmacSHA1}. */
final class PasswordMac extends Hmac {
    PasswordMac() {
        super("SHA-1");
    }

    @Override
    protected byte[] secretOf(Key key, AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (key == null) {
            throw new InvalidKeyException("key is null");
        }
        byte[] secret = key.getEncoded();
        if (key instanceof BCPBEKey password && password.derived == null) {
            PBEParameterSpec spec = BCPBEKey.required(parameters);
            PasswordScheme scheme = password.scheme;
            secret = scheme.derivation()
                    .forMac(scheme.digest(), secret, spec.getSalt(), spec.getIterationCount(), scheme.keyLength());
        } else if (parameters != null && !(key instanceof BCPBEKey)) {
            throw new InvalidAlgorithmParameterException("inappropriate parameter type: " + parameters.getClass().getName());
        }
        return secret;
    }
}
