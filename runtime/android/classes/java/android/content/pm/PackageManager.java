package android.content.pm;

import dalvik.run.Apk;

/** The APK is the only package that is installed. */
public class PackageManager {
    public static final int GET_SIGNATURES = 0x40;
    public static final int GET_SIGNING_CERTIFICATES = 0x8000000;

    public static class NameNotFoundException extends Exception {
        public NameNotFoundException() {}

        public NameNotFoundException(String name) {
            super(name);
        }
    }

    public static final class PackageInfoFlags {
        private final long value;

        private PackageInfoFlags(long value) {
            this.value = value;
        }

        public static PackageInfoFlags of(long value) {
            return new PackageInfoFlags(value);
        }

        public long getValue() {
            return value;
        }
    }

    public ApplicationInfo getApplicationInfo(String name, int flags) throws NameNotFoundException {
        ApplicationInfo info = new ApplicationInfo();
        if (!info.packageName.equals(name)) {
            throw new NameNotFoundException(name);
        }
        return info;
    }

    public PackageInfo getPackageInfo(String name, PackageInfoFlags flags) throws NameNotFoundException {
        return getPackageInfo(name, (int) flags.getValue());
    }

    public PackageInfo getPackageInfo(String name, int flags) throws NameNotFoundException {
        PackageInfo info = new PackageInfo();
        info.applicationInfo = getApplicationInfo(name, 0);
        info.packageName = name;
        info.versionName = Apk.manifestAttribute("versionName");
        info.versionCode = number("versionCode");
        info.versionCodeMajor = number("versionCodeMajor");
        if ((flags & GET_SIGNATURES) != 0) {
            // An app that has changed its key is still told of its first.
            SigningInfo signing = new SigningInfo();
            info.signatures = signing.hasPastSigningCertificates()
                    ? new Signature[] {signing.getSigningCertificateHistory()[0]}
                    : signing.getApkContentsSigners();
        }
        if ((flags & GET_SIGNING_CERTIFICATES) != 0) {
            info.signingInfo = new SigningInfo();
        }
        return info;
    }

    private static int number(String attribute) {
        String text = Apk.manifestAttribute(attribute);
        return text == null ? 0 : Integer.decode(text);
    }
}
