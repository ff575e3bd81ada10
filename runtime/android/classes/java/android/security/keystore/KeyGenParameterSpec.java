package android.security.keystore;

import java.math.BigInteger;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Date;
import java.util.Objects;
import javax.security.auth.x500.X500Principal;

public final class KeyGenParameterSpec extends KeyAuthorizations implements AlgorithmParameterSpec {
    private final String alias;
    private final int keySize;
    private final AlgorithmParameterSpec parameters;
    private final X500Principal subject;
    private final BigInteger serialNumber;
    private final Date notBefore;
    private final Date notAfter;
    private final byte[] challenge;
    private final boolean attestsDevice;
    private final String attestKeyAlias;

    private KeyGenParameterSpec(Builder builder) {
        super(builder.rules);
        if (builder.notAfter.before(builder.notBefore)) {
            throw new IllegalArgumentException("certificateNotAfter < certificateNotBefore");
        }
        alias = builder.alias;
        keySize = builder.keySize;
        parameters = builder.parameters;
        challenge = builder.challenge;
        subject = builder.subject != null ? builder.subject
                : new X500Principal(challenge == null ? "CN=Fake" : "CN=Android Keystore Key");
        serialNumber = builder.serialNumber;
        notBefore = builder.notBefore;
        notAfter = builder.notAfter;
        attestsDevice = builder.attestsDevice;
        attestKeyAlias = builder.attestKeyAlias;
    }

    public String getKeystoreAlias() {
        return alias;
    }

    public int getKeySize() {
        return keySize;
    }

    public AlgorithmParameterSpec getAlgorithmParameterSpec() {
        return parameters;
    }

    public X500Principal getCertificateSubject() {
        return subject;
    }

    public BigInteger getCertificateSerialNumber() {
        return serialNumber;
    }

    public Date getCertificateNotBefore() {
        return copy(notBefore);
    }

    public Date getCertificateNotAfter() {
        return copy(notAfter);
    }

    public byte[] getAttestationChallenge() {
        return challenge == null ? null : challenge.clone();
    }

    public boolean isDevicePropertiesAttestationIncluded() {
        return attestsDevice;
    }

    public String getAttestKeyAlias() {
        return attestKeyAlias;
    }

    public static final class Builder {
        private static final long START_OF_2048 = 2_461_449_600_000L;

        private final KeyAuthorizations rules;
        private final String alias;
        private int keySize = -1;
        private AlgorithmParameterSpec parameters;
        private X500Principal subject;
        private BigInteger serialNumber = BigInteger.ONE;
        private Date notBefore = new Date(0);
        private Date notAfter = new Date(START_OF_2048);
        private byte[] challenge;
        private boolean attestsDevice;
        private String attestKeyAlias;

        public Builder(String alias, int purposes) {
            if (Objects.requireNonNull(alias, "keystoreAlias == null").isEmpty()) {
                throw new IllegalArgumentException("keystoreAlias must not be empty");
            }
            this.alias = alias;
            rules = new KeyAuthorizations(purposes);
        }

        public Builder setKeySize(int size) {
            if (size < 0) {
                throw new IllegalArgumentException("keySize < 0");
            }
            keySize = size;
            return this;
        }

        public Builder setAlgorithmParameterSpec(AlgorithmParameterSpec spec) {
            parameters = Objects.requireNonNull(spec, "spec == null");
            return this;
        }

        public Builder setCertificateSubject(X500Principal name) {
            subject = Objects.requireNonNull(name, "subject == null");
            return this;
        }

        public Builder setCertificateSerialNumber(BigInteger number) {
            serialNumber = Objects.requireNonNull(number, "serialNumber == null");
            return this;
        }

        public Builder setCertificateNotBefore(Date date) {
            notBefore = copy(Objects.requireNonNull(date, "date == null"));
            return this;
        }

        public Builder setCertificateNotAfter(Date date) {
            notAfter = copy(Objects.requireNonNull(date, "date == null"));
            return this;
        }

        public Builder setAttestationChallenge(byte[] bytes) {
            challenge = bytes == null ? null : bytes.clone();
            return this;
        }

        public Builder setDevicePropertiesAttestationIncluded(boolean included) {
            attestsDevice = included;
            return this;
        }

        public Builder setAttestKeyAlias(String other) {
            attestKeyAlias = other;
            return this;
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

        public KeyGenParameterSpec build() {
            return new KeyGenParameterSpec(this);
        }
    }
}
