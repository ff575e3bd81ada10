package javax.crypto;

final class JceSecurity_ {
    private static CryptoPermissions defaultPolicy;

    /** Key sizes are unlimited. The JDK learns that by listing a folder of its home, which ours has not. */
    private static void setupJurisdictionPolicies() {
        defaultPolicy = new CryptoPermissions();
        defaultPolicy.add(CryptoAllPermission.INSTANCE);
    }
}
