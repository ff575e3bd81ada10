package sun.security.provider;

import java.security.Provider;

public final class CertPathProvider extends Provider {
    private static final long serialVersionUID = 1;

    public CertPathProvider() {
        super("CertPathProvider", "1.0", "Provider of CertPathBuilder and CertPathVerifier");
        put("CertPathBuilder.PKIX", "sun.security.provider.certpath.SunCertPathBuilder");
        put("CertPathValidator.PKIX", "sun.security.provider.certpath.PKIXCertPathValidator");
    }
}
