package com.android.org.bouncycastle.jce.provider;

import dalvik.run.crypto.BlockFlow;
import dalvik.run.crypto.Flow;
import dalvik.run.crypto.Rc4;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.spec.PBEParameterSpec;

/** RC4 with a key from a password. The key, not the cipher's name, decides its length. */
final class PasswordRc4 extends CastleCipher {
    private PBEParameterSpec salted;

    @Override
    protected void engineSetMode(String mode) throws NoSuchAlgorithmException {
        if (!mode.equalsIgnoreCase("ECB") && !mode.equals("NONE")) {
            super.engineSetMode(mode);
        }
    }

    @Override
    protected void engineSetPadding(String padding) throws NoSuchPaddingException {
        if (!padding.equalsIgnoreCase("NoPadding")) {
            super.engineSetPadding(padding);
        }
    }

    @Override
    protected Flow start(Key key, AlgorithmParameterSpec parameters, SecureRandom random)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        requireSecret(key);
        if (!(key instanceof BCPBEKey password)) {
            if (parameters != null) {
                throw new InvalidAlgorithmParameterException("unknown parameter type.");
            }
            throw new InvalidKeyException("Algorithm requires a PBE key");
        }
        Secret secret = password.secretFor("RC4", parameters);
        if (secret.iv() != null) {
            throw new InvalidKeyException(
                    "invalid parameter passed to RC4 init - com.android.org.bouncycastle.crypto.params.ParametersWithIV");
        }
        salted = password.derived == null ? (PBEParameterSpec) parameters
                : new PBEParameterSpec(password.getSalt(), password.getIterationCount());
        return new BlockFlow(new Rc4(secret.key()), 1);
    }

    @Override
    protected int engineGetBlockSize() {
        return 0;
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return salted == null ? null : parameters("PKCS12PBE", salted);
    }
}
