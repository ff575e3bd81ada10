package com.android.org.conscrypt;

import dalvik.run.crypto.Jdk;
import dalvik.run.crypto.TableProvider;
import java.security.NoSuchAlgorithmException;

public final class JSSEProvider extends TableProvider {
    private static final long serialVersionUID = 1;

    public JSSEProvider() {
        super("HarmonyJSSE", "1.0", "Harmony JSSE Provider",
                "[KeyManagerFactory] PKIX X509; [TrustManagerFactory] PKIX X509; [KeyStore] AndroidCAStore;");
    }

    @Override
    protected Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException {
        return type.equals("KeyStore") ? new SystemCertificates()
                : Jdk.spi(type, type.equals("KeyManagerFactory") ? "SunX509" : "PKIX");
    }
}
