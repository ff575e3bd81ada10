package android.telephony.cdma;

/** Only the conversion of angles, which obfuscators use to hide constants. */
public class CdmaCellLocation {
    private static final int PER_DEGREE = 4 * 3600;

    private CdmaCellLocation() {}

    public static double convertQuartSecToDecDegrees(int quarterSeconds) {
        // The misspelling is Android's.
        if (Math.abs((long) quarterSeconds) > 180 * PER_DEGREE) {
            throw new IllegalArgumentException("Invalid coordiante value:" + quarterSeconds);
        }
        return (double) quarterSeconds / PER_DEGREE;
    }
}
