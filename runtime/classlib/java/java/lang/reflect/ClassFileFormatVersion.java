package java.lang.reflect;

/** The versions of the class-file format, as far as the library's additions go. */
public enum ClassFileFormatVersion {
    RELEASE_0,
    RELEASE_1,
    RELEASE_2,
    RELEASE_3,
    RELEASE_4,
    RELEASE_5,
    RELEASE_6,
    RELEASE_7,
    RELEASE_8,
    RELEASE_9,
    RELEASE_10,
    RELEASE_11,
    RELEASE_12,
    RELEASE_13,
    RELEASE_14,
    RELEASE_15,
    RELEASE_16,
    RELEASE_17,
    RELEASE_18,
    RELEASE_19,
    RELEASE_20,
    RELEASE_21;

    public static ClassFileFormatVersion latest() {
        return RELEASE_21;
    }

    public static ClassFileFormatVersion valueOf(Runtime.Version version) {
        return valueOf("RELEASE_" + version.feature());
    }

    public static ClassFileFormatVersion fromMajor(int major) {
        if (major < RELEASE_1.major() || major > latest().major()) {
            throw new IllegalArgumentException("Out of range major class file version " + major);
        }
        return values()[major - 44];
    }

    public int major() {
        return 44 + Math.max(1, ordinal());
    }

    public Runtime.Version runtimeVersion() {
        return compareTo(RELEASE_6) < 0 ? null : Runtime.Version.parse(Integer.toString(ordinal()));
    }
}
