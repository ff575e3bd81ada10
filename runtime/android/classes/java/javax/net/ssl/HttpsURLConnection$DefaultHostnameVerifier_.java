package javax.net.ssl;

import dalvik.run.Android;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import sun.security.util.HostnameChecker;

class HttpsURLConnection$DefaultHostnameVerifier_ {
    /** The JDK's refuses every host, as it is asked only once the real check has failed. Android's is the real check. */
    public boolean verify(String host, SSLSession session) {
        try {
            if (Android.ENABLED && session.getPeerCertificates()[0] instanceof X509Certificate leaf
                    && leaf.getSubjectAlternativeNames() != null) {
                HostnameChecker.getInstance(HostnameChecker.TYPE_TLS).match(host, leaf);
                return true;
            }
            return false;
        } catch (SSLPeerUnverifiedException | CertificateException mismatch) {
            return false;
        }
    }
}
