package android.security.keystore;

import java.security.KeyStore;
import java.util.Date;

public final class KeyProtection extends KeyAuthorizations implements KeyStore.ProtectionParameter {
    private KeyProtection(KeyAuthorizations rules) {
        super(rules);
    }

    public static final class Builder {
        private final KeyAuthorizations rules;

        public Builder(int purposes) {
            rules = new KeyAuthorizations(purposes);
        }

        public Builder setKeyValidityStart(Date date) {
            rules.start = copy(date);
            return this;
        }

        public Builder setKeyValidityForOriginationEnd(Date date) {
            rules.originationEnd = copy(date);
            return this;
        }

        public Builder setKeyValidityForConsumptionEnd(Date date) {
            rules.consumptionEnd = copy(date);
            return this;
        }

        public Builder setKeyValidityEnd(Date date) {
            return setKeyValidityForOriginationEnd(date).setKeyValidityForConsumptionEnd(date);
        }

        public Builder setDigests(String... digests) {
            rules.digests = digests == null ? null : copy(digests);
            return this;
        }

        public Builder setEncryptionPaddings(String... paddings) {
            rules.encryptionPaddings = copy(paddings);
            return this;
        }

        public Builder setSignaturePaddings(String... paddings) {
            rules.signaturePaddings = copy(paddings);
            return this;
        }

        public Builder setBlockModes(String... modes) {
            rules.blockModes = copy(modes);
            return this;
        }

        public Builder setRandomizedEncryptionRequired(boolean required) {
            rules.isRandomized = required;
            return this;
        }

        public Builder setUserAuthenticationRequired(boolean required) {
            rules.needsAuthentication = required;
            return this;
        }

        public Builder setUserConfirmationRequired(boolean required) {
            rules.needsConfirmation = required;
            return this;
        }

        public Builder setUserPresenceRequired(boolean required) {
            rules.needsPresence = required;
            return this;
        }

        public Builder setUnlockedDeviceRequired(boolean required) {
            rules.needsUnlockedDevice = required;
            return this;
        }

        public Builder setUserAuthenticationValidityDurationSeconds(int seconds) {
            rules.authenticateFor(seconds);
            return this;
        }

        public Builder setUserAuthenticationParameters(int seconds, int type) {
            rules.authenticateFor(seconds, type);
            return this;
        }

        public Builder setUserAuthenticationValidWhileOnBody(boolean remainsValid) {
            rules.isValidOnBody = remainsValid;
            return this;
        }

        public Builder setInvalidatedByBiometricEnrollment(boolean invalidated) {
            rules.endsWithEnrollment = invalidated;
            return this;
        }

        public Builder setIsStrongBoxBacked(boolean wanted) {
            rules.wantsStrongBox = wanted;
            return this;
        }

        public Builder setMaxUsageCount(int count) {
            rules.limitUses(count);
            return this;
        }

        public KeyProtection build() {
            return new KeyProtection(rules);
        }
    }
}
