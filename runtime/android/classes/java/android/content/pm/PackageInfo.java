package android.content.pm;

public class PackageInfo {
    public String packageName;
    public String versionName;
    public int versionCode;
    public ApplicationInfo applicationInfo;
    /** Null unless {@link PackageManager#GET_SIGNATURES} asked for it. */
    public Signature[] signatures;
    /** Null unless {@link PackageManager#GET_SIGNING_CERTIFICATES} asked for it. */
    public SigningInfo signingInfo;

    int versionCodeMajor;

    public long getLongVersionCode() {
        return (long) versionCodeMajor << 32 | Integer.toUnsignedLong(versionCode);
    }
}
