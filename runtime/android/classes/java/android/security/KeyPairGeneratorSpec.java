package android.security;

import android.content.Context;
import java.math.BigInteger;
import java.security.NoSuchAlgorithmException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Date;
import java.util.Objects;
import javax.security.auth.x500.X500Principal;

/** How apps asked for a key pair before Android 6. */
public final class KeyPairGeneratorSpec implements AlgorithmParameterSpec {
    private final Context context;
    private final String alias;
    private final String keyType;
    private final int keySize;
    private final AlgorithmParameterSpec parameters;
    private final X500Principal subject;
    private final BigInteger serialNumber;
    private final Date start;
    private final Date end;

    private KeyPairGeneratorSpec(Builder builder) {
        context = builder.context;
        alias = builder.alias;
        keyType = builder.keyType;
        keySize = builder.keySize;
        parameters = builder.parameters;
        subject = builder.subject;
        serialNumber = builder.serialNumber;
        start = builder.start;
        end = builder.end;
        require(alias != null && !alias.isEmpty(), "keyStoreAlias must not be empty");
        require(subject != null, "subjectDN == null");
        require(serialNumber != null, "serialNumber == null");
        require(start != null, "startDate == null");
        require(end != null, "endDate == null");
        require(!end.before(start), "endDate < startDate");
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }

    public Context getContext() {
        return context;
    }

    public String getKeystoreAlias() {
        return alias;
    }

    public String getKeyType() {
        return keyType;
    }

    public int getKeySize() {
        return keySize;
    }

    public AlgorithmParameterSpec getAlgorithmParameterSpec() {
        return parameters;
    }

    public X500Principal getSubjectDN() {
        return subject;
    }

    public BigInteger getSerialNumber() {
        return serialNumber;
    }

    public Date getStartDate() {
        return start;
    }

    public Date getEndDate() {
        return end;
    }

    /** Since Android 10 it never is, whatever was asked for. */
    public boolean isEncryptionRequired() {
        return false;
    }

    public static final class Builder {
        private final Context context;
        private String alias;
        private String keyType;
        private int keySize = -1;
        private AlgorithmParameterSpec parameters;
        private X500Principal subject;
        private BigInteger serialNumber;
        private Date start;
        private Date end;

        public Builder(Context context) {
            this.context = Objects.requireNonNull(context, "context == null");
        }

        public Builder setAlias(String name) {
            alias = Objects.requireNonNull(name, "alias == null");
            return this;
        }

        public Builder setKeyType(String type) throws NoSuchAlgorithmException {
            if (!Objects.requireNonNull(type, "keyType == null").equalsIgnoreCase("RSA") && !type.equalsIgnoreCase("EC")) {
                throw new NoSuchAlgorithmException("Unsupported key type: " + type);
            }
            keyType = type;
            return this;
        }

        public Builder setKeySize(int size) {
            require(size >= 0, "keySize < 0");
            keySize = size;
            return this;
        }

        public Builder setAlgorithmParameterSpec(AlgorithmParameterSpec spec) {
            parameters = Objects.requireNonNull(spec, "spec == null");
            return this;
        }

        public Builder setSubject(X500Principal name) {
            subject = Objects.requireNonNull(name, "subject == null");
            return this;
        }

        public Builder setSerialNumber(BigInteger number) {
            serialNumber = Objects.requireNonNull(number, "serialNumber == null");
            return this;
        }

        public Builder setStartDate(Date date) {
            start = Objects.requireNonNull(date, "startDate == null");
            return this;
        }

        public Builder setEndDate(Date date) {
            end = Objects.requireNonNull(date, "endDate == null");
            return this;
        }

        /** Android ignores this too. */
        public Builder setEncryptionRequired() {
            return this;
        }

        public KeyPairGeneratorSpec build() {
            return new KeyPairGeneratorSpec(this);
        }
    }
}
