package android.location;

/** The shortest way between two places on the WGS 84 ellipsoid, by Vincenty's method. Bearings are in degrees. */
record Geodesic(float metres, float firstBearing, float lastBearing) {
    private static final double MAJOR_AXIS = 6378137.0;
    private static final double MINOR_AXIS = 6356752.3142;
    private static final double FLATTENING = (MAJOR_AXIS - MINOR_AXIS) / MAJOR_AXIS;
    private static final int MOST_ROUNDS = 20;

    static Geodesic between(double fromLatitude, double fromLongitude, double toLatitude, double toLongitude) {
        double u1 = Math.atan((1 - FLATTENING) * Math.tan(Math.toRadians(fromLatitude)));
        double u2 = Math.atan((1 - FLATTENING) * Math.tan(Math.toRadians(toLatitude)));
        double sines = Math.sin(u1) * Math.sin(u2);
        double cosines = Math.cos(u1) * Math.cos(u2);
        double apart = Math.toRadians(toLongitude) - Math.toRadians(fromLongitude);
        double lambda = apart;
        for (int round = 1; ; round++) {
            double east = Math.cos(u2) * Math.sin(lambda);
            double north = Math.cos(u1) * Math.sin(u2) - Math.sin(u1) * Math.cos(u2) * Math.cos(lambda);
            double arc = Math.atan2(Math.hypot(east, north), sines + cosines * Math.cos(lambda));
            double sinAzimuth = arc == 0 ? 0 : cosines * Math.sin(lambda) / Math.sin(arc);
            double cosSquared = 1 - sinAzimuth * sinAzimuth;
            double middle = cosSquared == 0 ? 0 : Math.cos(arc) - 2 * sines / cosSquared;
            double c = FLATTENING / 16 * cosSquared * (4 + FLATTENING * (4 - 3 * cosSquared));
            double next = apart + (1 - c) * FLATTENING * sinAzimuth
                    * (arc + c * Math.sin(arc) * (middle + c * Math.cos(arc) * (2 * middle * middle - 1)));
            if (round == MOST_ROUNDS || Math.abs(next - lambda) <= 1e-12 * Math.abs(next)) {
                double arrival = Math.atan2(Math.cos(u1) * Math.sin(lambda),
                        Math.cos(u1) * Math.sin(u2) * Math.cos(lambda) - Math.sin(u1) * Math.cos(u2));
                return new Geodesic((float) length(arc, cosSquared, middle), degrees(Math.atan2(east, north)),
                        degrees(arrival));
            }
            lambda = next;
        }
    }

    private static float degrees(double radians) {
        return (float) Math.toDegrees((float) radians);
    }

    private static double length(double arc, double cosSquared, double middle) {
        double u = cosSquared * (MAJOR_AXIS * MAJOR_AXIS / (MINOR_AXIS * MINOR_AXIS) - 1);
        double a = 1 + u / 16384 * (4096 + u * (-768 + u * (320 - 175 * u)));
        double b = u / 1024 * (256 + u * (-128 + u * (74 - 47 * u)));
        double sin = Math.sin(arc);
        double second = Math.cos(
                arc) * (2 * middle * middle - 1) - b / 6 * middle * (4 * sin * sin - 3) * (4 * middle * middle - 3);
        return MINOR_AXIS * a * (arc - b * sin * (middle + b / 4 * second));
    }
}
