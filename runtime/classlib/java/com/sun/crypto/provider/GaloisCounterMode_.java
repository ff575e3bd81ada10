package com.sun.crypto.provider;

import java.security.Key;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;

abstract class GaloisCounterMode_ {
    /** On Android a bare initialization vector means a tag of 128 bits. */
    protected void engineInit(int mode, Key key, AlgorithmParameterSpec given, SecureRandom random) {
        original$engineInit(mode, key, given instanceof IvParameterSpec bare ? new GCMParameterSpec(128, bare.getIV()) : given, random);
    }

    private native void original$engineInit(int mode, Key key, AlgorithmParameterSpec given, SecureRandom random);
}
