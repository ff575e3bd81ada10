package android.security.keystore;

import java.security.spec.KeySpec;

/** As on an ordinary phone, every key is said to be in a trusted environment, and none needs the user. */
public class KeyInfo extends KeyAuthorizations implements KeySpec {
    private final String alias;
    private final int origin;
    private final int keySize;

    /** Not part of Android's API. */
    public KeyInfo(String alias, int origin, int keySize, int usesLeft, KeyAuthorizations rules) {
        super(rules);
        this.alias = alias;
        this.origin = origin;
        this.keySize = keySize;
        digests = copy(digests);
        mostUses = usesLeft;
        authenticationSeconds = 0;
        authenticationType = 0;
        isValidOnBody = false;
        endsWithEnrollment = false;
    }

    public String getKeystoreAlias() {
        return alias;
    }

    public int getOrigin() {
        return origin;
    }

    public int getKeySize() {
        return keySize;
    }

    public int getRemainingUsageCount() {
        return mostUses;
    }

    public int getSecurityLevel() {
        return KeyProperties.SECURITY_LEVEL_TRUSTED_ENVIRONMENT;
    }

    public boolean isInsideSecureHardware() {
        return getSecurityLevel() != KeyProperties.SECURITY_LEVEL_SOFTWARE;
    }

    public boolean isUserAuthenticationRequirementEnforcedBySecureHardware() {
        return needsAuthentication;
    }

    public boolean isTrustedUserPresenceRequired() {
        return needsPresence;
    }
}
