package android.content.pm;

import android.os.Parcel;
import android.os.Parcelable;
import java.io.ByteArrayInputStream;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.HexFormat;

/** In spite of its name, an X.509 certificate. */
public class Signature implements Parcelable {
    public static final Creator<Signature> CREATOR = new Creator<>() {
        @Override
        public Signature createFromParcel(Parcel parcel) {
            return new Signature(parcel.createByteArray());
        }

        @Override
        public Signature[] newArray(int size) {
            return new Signature[size];
        }
    };

    private final byte[] mSignature;

    public Signature(byte[] encoded) {
        mSignature = encoded.clone();
    }

    public Signature(String hex) {
        mSignature = HexFormat.of().parseHex(hex);
    }

    public byte[] toByteArray() {
        return mSignature.clone();
    }

    public char[] toChars() {
        return toCharsString().toCharArray();
    }

    public String toCharsString() {
        return HexFormat.of().formatHex(mSignature);
    }

    public PublicKey getPublicKey() throws CertificateException {
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(mSignature))
                .getPublicKey();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Signature signature && Arrays.equals(mSignature, signature.mSignature);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(mSignature);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        parcel.writeByteArray(mSignature);
    }
}
