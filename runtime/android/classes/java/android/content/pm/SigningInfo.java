package android.content.pm;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.app.Structs;

public final class SigningInfo implements Parcelable {
    public static final Creator<SigningInfo> CREATOR = Structs.creator(SigningInfo.class);

    private Signature[] signers;
    private Signature[] lineage;

    public SigningInfo() {
        this(null, new Signature[0]);
    }

    /** Not in Android's API. */
    public SigningInfo(Signature[] signers, Signature[] lineage) {
        this.signers = signers;
        this.lineage = lineage;
    }

    public boolean hasMultipleSigners() {
        return signers != null && signers.length > 1;
    }

    public boolean hasPastSigningCertificates() {
        return lineage.length > 0;
    }

    public Signature[] getApkContentsSigners() {
        return signers;
    }

    /** The oldest first; null if there are several signers. */
    public Signature[] getSigningCertificateHistory() {
        return hasMultipleSigners() ? null : hasPastSigningCertificates() ? lineage : signers;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        Structs.write(this, parcel);
    }
}
