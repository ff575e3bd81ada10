package android.content.pm;

import dalvik.run.Apk;

public final class SigningInfo {
    private final byte[][] signers = Apk.signers();
    private final byte[][] lineage = Apk.lineage();

    SigningInfo() {}

    public boolean hasMultipleSigners() {
        return signers.length > 1;
    }

    public boolean hasPastSigningCertificates() {
        return lineage.length > 0;
    }

    public Signature[] getApkContentsSigners() {
        return signatures(signers);
    }

    /** The oldest first; null if there are several signers. */
    public Signature[] getSigningCertificateHistory() {
        return hasMultipleSigners() ? null : signatures(hasPastSigningCertificates() ? lineage : signers);
    }

    private static Signature[] signatures(byte[][] certificates) {
        Signature[] all = new Signature[certificates.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Signature(certificates[i]);
        }
        return all;
    }
}
