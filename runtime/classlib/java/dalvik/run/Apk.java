package dalvik.run;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import sun.security.pkcs.PKCS7;
import sun.security.pkcs.SignerInfo;

/** What a {@code Context} knows. The command line supplies the native methods. No signature is checked. */
public final class Apk {
    private Apk() {}

    /** The certificate of each signer, by the newest scheme that the APK is signed with. */
    public static byte[][] signers() {
        byte[][] signers = blockSigners();
        if (signers.length == 0) {
            signers = jarSigners();
        }
        if (signers.length == 0) {
            throw new IllegalStateException(path().concat(" is not signed"));
        }
        return signers;
    }

    private static byte[][] jarSigners() {
        List<byte[]> signers = new ArrayList<>();
        for (String name : entryNames()) {
            if (name.startsWith("META-INF/") && name.matches("META-INF/[^/]*\\.(RSA|DSA|EC)")) {
                try {
                    PKCS7 block = new PKCS7(read(name));
                    SignerInfo signer = block.getSignerInfos()[0];
                    signers.add(signer.getCertificate(block).getEncoded());
                } catch (IOException | CertificateException | RuntimeException cause) {
                    throw new IllegalStateException(path() + "!" + name + ": there is no signer's certificate", cause);
                }
            }
        }
        return signers.toArray(new byte[0][]);
    }

    public static native String path();

    /** An attribute of the manifest's root, or null if it has none such. It always has a package. */
    public static native String manifestAttribute(String name);

    public static native String[] entryNames();

    /** Null if there is no such entry. */
    public static native byte[] read(String name) throws IOException;

    /** The certificates that the signer has had, oldest first; none if it has had only one. */
    public static native byte[][] lineage();

    /** The signers of the APK signing block; none if there is no block. */
    private static native byte[][] blockSigners();
}
