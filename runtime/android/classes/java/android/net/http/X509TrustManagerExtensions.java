package android.net.http;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.X509TrustManager;

/** Gives the chain by which a server is trusted, as certificate pinning needs it. */
public class X509TrustManagerExtensions {
    private final X509TrustManager manager;
    /** What a trust manager of the app's own must have. Null for the platform's. */
    private final Method ownCheck;

    public X509TrustManagerExtensions(X509TrustManager manager) {
        this.manager = manager;
        try {
            ownCheck = manager.getClass().getClassLoader() == null ? null
                    : manager.getClass().getMethod("checkServerTrusted", X509Certificate[].class, String.class, String.class);
        } catch (NoSuchMethodException absent) {
            throw new IllegalArgumentException("Required method checkServerTrusted(X509Certificate[], String, String) missing");
        }
    }

    @SuppressWarnings("unchecked")
    public List<X509Certificate> checkServerTrusted(X509Certificate[] chain, String authType, String host) throws CertificateException {
        if (ownCheck == null) {
            // Conscrypt ignores the type, so apps say RSA of any key. The JDK would hold the key's usage against it.
            manager.checkServerTrusted(chain, "UNKNOWN");
            return toAnchor(chain);
        }
        try {
            return (List<X509Certificate>) ownCheck.invoke(manager, chain, authType, host);
        } catch (IllegalAccessException cause) {
            throw new CertificateException("Failed to call checkServerTrusted", cause);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw thrown.getCause() instanceof CertificateException refusal ? refusal : new CertificateException("checkServerTrusted failed", thrown.getCause());
        }
    }

    /** Leaves out whatever the server sent that is not a link between its certificate and a trusted one. */
    private List<X509Certificate> toAnchor(X509Certificate[] sent) {
        List<X509Certificate> anchors = List.of(manager.getAcceptedIssuers());
        List<X509Certificate> candidates = new ArrayList<>(anchors);
        candidates.addAll(List.of(sent));
        List<X509Certificate> links = new ArrayList<>();
        for (X509Certificate link = sent[0]; link != null; link = anchors.contains(link) ? null : issuerOf(link, candidates)) {
            links.add(link);
            candidates.removeIf(link::equals);
        }
        return links;
    }

    private static X509Certificate issuerOf(X509Certificate link, List<X509Certificate> candidates) {
        for (X509Certificate candidate : candidates) {
            try {
                if (candidate.getSubjectX500Principal().equals(link.getIssuerX500Principal())) {
                    link.verify(candidate.getPublicKey());
                    return candidate;
                }
            } catch (GeneralSecurityException namesake) {
                // Another may have the same name and the right key.
            }
        }
        return null;
    }

    /** The device's user has installed none. */
    public boolean isUserAddedCertificate(X509Certificate certificate) {
        return false;
    }
}
