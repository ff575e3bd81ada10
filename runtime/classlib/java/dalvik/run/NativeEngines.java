package dalvik.run;

/** The JDK's native libraries that the VM has no counterpart of. */
public final class NativeEngines {
    private NativeEngines() {}

    /** Fails as a JDK without that library does, for which the code that loads it is often ready. */
    public static void requireBuiltIn(String library) {
        String purpose = switch (library) {
            case "fontmanager" -> "fonts";
            case "j2gss" -> "the system's GSS-API";
            case "j2pcsc" -> "smart card readers";
            case "javajpeg" -> "JPEG";
            case "jsound" -> "sound devices";
            case "mlib_image" -> "convolving images and transforming rasters";
            case "splashscreen" -> "splash screens";
            default -> null;
        };
        if (purpose != null) {
            throw new UnsatisfiedLinkError("dalvik-run lacks the JDK's native library " + library + ", for " + purpose);
        }
    }
}
