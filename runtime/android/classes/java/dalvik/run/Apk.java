package dalvik.run;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import sun.security.pkcs.PKCS7;
import sun.security.pkcs.SignerInfo;

/** The file that the app came in. No signature is checked. */
public final class Apk {
    private Apk() {}

    /** The certificate of each signer, by the newest scheme that the APK is signed with. */
    public static byte[][] signers() {
        byte[][] signers = all(Apk::blockSigner);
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
        List<String> names = List.of(entryNames(0));
        for (String name : names) {
            if (isSignatureBlock(name) && names.contains(name.substring(0, name.lastIndexOf('.')).concat(".SF"))) {
                try {
                    PKCS7 block = new PKCS7(read(0, name));
                    SignerInfo signer = block.getSignerInfos()[0];
                    signers.add(signer.getCertificate(block).getEncoded());
                } catch (IOException | CertificateException | RuntimeException cause) {
                    throw new IllegalStateException(path() + "!" + name + ": there is no signer's certificate", cause);
                }
            }
        }
        return signers.toArray(new byte[0][]);
    }

    private static boolean isSignatureBlock(String name) {
        return name.startsWith("META-INF/") && (name.endsWith(".RSA") || name.endsWith(".DSA") || name.endsWith(".EC"));
    }

    /** The certificates that the signer has had, oldest first; none if it has had only one. */
    public static byte[][] lineage() {
        return all(Apk::pastSigner);
    }

    private static byte[][] all(IntFunction<byte[]> byIndex) {
        List<byte[]> found = new ArrayList<>();
        for (byte[] next; (next = byIndex.apply(found.size())) != null; ) {
            found.add(next);
        }
        return found.toArray(new byte[0][]);
    }

    public static native String path();

    /** What messages call each APK of a bundle, the base first. A DEX file has none. */
    public static native String[] splitNames();

    public static native String[] entryNames(int split);

    /** Null if there is no such entry. */
    public static native byte[] read(int split, String name) throws IOException;

    /** A signer of the APK signing block, or null past the last. */
    private static native byte[] blockSigner(int index);

    private static native byte[] pastSigner(int index);
}
