package android.security.keystore;

import java.util.Date;

/** What a key may be used for. It is not part of Android's API, where the three subclasses each declare these methods. */
public class KeyAuthorizations {
    int purposes;
    Date start;
    Date originationEnd;
    Date consumptionEnd;
    /** Null if none were named. */
    String[] digests;
    String[] encryptionPaddings = {};
    String[] signaturePaddings = {};
    String[] blockModes = {};
    boolean isRandomized = true;
    boolean needsAuthentication;
    boolean needsConfirmation;
    boolean needsPresence;
    boolean needsUnlockedDevice;
    int authenticationSeconds;
    int authenticationType = KeyProperties.AUTH_BIOMETRIC_STRONG;
    boolean isValidOnBody;
    boolean endsWithEnrollment = true;
    boolean wantsStrongBox;
    int mostUses = KeyProperties.UNRESTRICTED_USAGE_COUNT;

    KeyAuthorizations(int purposes) {
        this.purposes = purposes;
    }

    /** Arrays and dates are shared, as they are copied on the way in and on the way out. */
    KeyAuthorizations(KeyAuthorizations source) {
        purposes = source.purposes;
        start = source.start;
        originationEnd = source.originationEnd;
        consumptionEnd = source.consumptionEnd;
        digests = source.digests;
        encryptionPaddings = source.encryptionPaddings;
        signaturePaddings = source.signaturePaddings;
        blockModes = source.blockModes;
        isRandomized = source.isRandomized;
        needsAuthentication = source.needsAuthentication;
        needsConfirmation = source.needsConfirmation;
        needsPresence = source.needsPresence;
        needsUnlockedDevice = source.needsUnlockedDevice;
        authenticationSeconds = source.authenticationSeconds;
        authenticationType = source.authenticationType;
        isValidOnBody = source.isValidOnBody;
        endsWithEnrollment = source.endsWithEnrollment;
        wantsStrongBox = source.wantsStrongBox;
        mostUses = source.mostUses;
    }

    static Date copy(Date date) {
        return date == null ? null : new Date(date.getTime());
    }

    static String[] copy(String[] names) {
        return names == null ? new String[0] : names.clone();
    }

    void authenticateFor(int seconds) {
        if (seconds < -1) {
            throw new IllegalArgumentException("seconds must be -1 or larger");
        }
        authenticateFor(Math.max(0, seconds),
                KeyProperties.AUTH_BIOMETRIC_STRONG | (seconds < 0 ? 0 : KeyProperties.AUTH_DEVICE_CREDENTIAL));
    }

    void authenticateFor(int seconds, int type) {
        if (seconds < 0) {
            throw new IllegalArgumentException("timeout must be 0 or larger");
        }
        authenticationSeconds = seconds;
        authenticationType = type;
    }

    void limitUses(int count) {
        if (count <= 0 && count != KeyProperties.UNRESTRICTED_USAGE_COUNT) {
            throw new IllegalArgumentException("maxUsageCount is not valid");
        }
        mostUses = count;
    }

    public String[] getDigests() {
        if (digests == null) {
            throw new IllegalStateException("Digests not specified");
        }
        return copy(digests);
    }

    public boolean isDigestsSpecified() {
        return digests != null;
    }

    public int getPurposes() {
        return purposes;
    }

    public Date getKeyValidityStart() {
        return copy(start);
    }

    public Date getKeyValidityForOriginationEnd() {
        return copy(originationEnd);
    }

    public Date getKeyValidityForConsumptionEnd() {
        return copy(consumptionEnd);
    }

    public String[] getEncryptionPaddings() {
        return copy(encryptionPaddings);
    }

    public String[] getSignaturePaddings() {
        return copy(signaturePaddings);
    }

    public String[] getBlockModes() {
        return copy(blockModes);
    }

    public boolean isRandomizedEncryptionRequired() {
        return isRandomized;
    }

    public boolean isUserAuthenticationRequired() {
        return needsAuthentication;
    }

    public boolean isUserConfirmationRequired() {
        return needsConfirmation;
    }

    public boolean isUserPresenceRequired() {
        return needsPresence;
    }

    public boolean isUnlockedDeviceRequired() {
        return needsUnlockedDevice;
    }

    public int getUserAuthenticationValidityDurationSeconds() {
        return authenticationSeconds;
    }

    public int getUserAuthenticationType() {
        return authenticationType;
    }

    public boolean isUserAuthenticationValidWhileOnBody() {
        return isValidOnBody;
    }

    public boolean isInvalidatedByBiometricEnrollment() {
        return endsWithEnrollment;
    }

    public boolean isStrongBoxBacked() {
        return wantsStrongBox;
    }

    public int getMaxUsageCount() {
        return mostUses;
    }
}
