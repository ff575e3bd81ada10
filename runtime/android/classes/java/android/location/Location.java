package android.location;

import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.util.TimeUtils;
import dalvik.run.framework.Creators;
import java.text.DecimalFormat;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

public class Location implements Parcelable {
    public static final int FORMAT_DEGREES = 0;
    public static final int FORMAT_MINUTES = 1;
    public static final int FORMAT_SECONDS = 2;
    public static final Creator<Location> CREATOR = Creators.of(Location::read, Location[]::new);

    /** What a fix may lack. Each accuracy follows what it is of. */
    private enum Reading {
        ACCURACY("hAcc"), ALTITUDE("alt"), VERTICAL_ACCURACY("vAcc"), MSL_ALTITUDE("mslAlt"),
        MSL_ALTITUDE_ACCURACY("mslAltAcc"), SPEED("vel"), SPEED_ACCURACY("sAcc"),
        BEARING("bear"), BEARING_ACCURACY("bAcc");

        final String label;

        Reading(String label) {
            this.label = label;
        }
    }

    private Map<Reading, Number> readings = new EnumMap<>(Reading.class);
    private String provider;
    private long time;
    private long elapsedNanos;
    private double latitude;
    private double longitude;
    private boolean isMock;
    private Bundle extras;

    public Location(String provider) {
        this.provider = provider;
    }

    public Location(Location other) {
        set(other);
    }

    public void set(Location other) {
        readings = new EnumMap<>(other.readings);
        provider = other.provider;
        time = other.time;
        elapsedNanos = other.elapsedNanos;
        latitude = other.latitude;
        longitude = other.longitude;
        isMock = other.isMock;
        setExtras(other.extras);
    }

    public void reset() {
        set(new Location((String) null));
    }

    public String getProvider() {
        return provider;
    }

    public void setProvider(String provider) {
        this.provider = provider;
    }

    public long getTime() {
        return time;
    }

    public void setTime(long time) {
        this.time = time;
    }

    public long getElapsedRealtimeNanos() {
        return elapsedNanos;
    }

    public long getElapsedRealtimeMillis() {
        return TimeUnit.NANOSECONDS.toMillis(elapsedNanos);
    }

    public void setElapsedRealtimeNanos(long nanos) {
        elapsedNanos = nanos;
    }

    public double getLatitude() {
        return latitude;
    }

    public void setLatitude(double latitude) {
        this.latitude = latitude;
    }

    public double getLongitude() {
        return longitude;
    }

    public void setLongitude(double longitude) {
        this.longitude = longitude;
    }

    public boolean isMock() {
        return isMock;
    }

    public boolean isFromMockProvider() {
        return isMock;
    }

    public void setMock(boolean isMock) {
        this.isMock = isMock;
    }

    public Bundle getExtras() {
        return extras;
    }

    public void setExtras(Bundle extras) {
        this.extras = extras == null ? null : new Bundle(extras);
    }

    public boolean isComplete() {
        return provider != null && hasAccuracy() && time != 0 && elapsedNanos != 0;
    }

    private Number read(Reading reading) {
        return readings.getOrDefault(reading, 0);
    }

    public float getAccuracy() {
        return read(Reading.ACCURACY).floatValue();
    }

    public void setAccuracy(float value) {
        readings.put(Reading.ACCURACY, value);
    }

    public boolean hasAccuracy() {
        return readings.containsKey(Reading.ACCURACY);
    }

    public void removeAccuracy() {
        readings.remove(Reading.ACCURACY);
    }

    public double getAltitude() {
        return read(Reading.ALTITUDE).doubleValue();
    }

    public void setAltitude(double value) {
        readings.put(Reading.ALTITUDE, value);
    }

    public boolean hasAltitude() {
        return readings.containsKey(Reading.ALTITUDE);
    }

    public void removeAltitude() {
        readings.remove(Reading.ALTITUDE);
    }

    public float getVerticalAccuracyMeters() {
        return read(Reading.VERTICAL_ACCURACY).floatValue();
    }

    public void setVerticalAccuracyMeters(float value) {
        readings.put(Reading.VERTICAL_ACCURACY, value);
    }

    public boolean hasVerticalAccuracy() {
        return readings.containsKey(Reading.VERTICAL_ACCURACY);
    }

    public void removeVerticalAccuracy() {
        readings.remove(Reading.VERTICAL_ACCURACY);
    }

    public float getSpeed() {
        return read(Reading.SPEED).floatValue();
    }

    public void setSpeed(float value) {
        readings.put(Reading.SPEED, value);
    }

    public boolean hasSpeed() {
        return readings.containsKey(Reading.SPEED);
    }

    public void removeSpeed() {
        readings.remove(Reading.SPEED);
    }

    public float getSpeedAccuracyMetersPerSecond() {
        return read(Reading.SPEED_ACCURACY).floatValue();
    }

    public void setSpeedAccuracyMetersPerSecond(float value) {
        readings.put(Reading.SPEED_ACCURACY, value);
    }

    public boolean hasSpeedAccuracy() {
        return readings.containsKey(Reading.SPEED_ACCURACY);
    }

    public void removeSpeedAccuracy() {
        readings.remove(Reading.SPEED_ACCURACY);
    }

    public float getBearing() {
        return read(Reading.BEARING).floatValue();
    }

    public void setBearing(float degrees) {
        readings.put(Reading.BEARING, degrees % 360 + (degrees % 360 < 0 ? 360 : 0));
    }

    public boolean hasBearing() {
        return readings.containsKey(Reading.BEARING);
    }

    public void removeBearing() {
        readings.remove(Reading.BEARING);
    }

    public float getBearingAccuracyDegrees() {
        return read(Reading.BEARING_ACCURACY).floatValue();
    }

    public void setBearingAccuracyDegrees(float value) {
        readings.put(Reading.BEARING_ACCURACY, value);
    }

    public boolean hasBearingAccuracy() {
        return readings.containsKey(Reading.BEARING_ACCURACY);
    }

    public void removeBearingAccuracy() {
        readings.remove(Reading.BEARING_ACCURACY);
    }

    public double getMslAltitudeMeters() {
        return read(Reading.MSL_ALTITUDE).doubleValue();
    }

    public void setMslAltitudeMeters(double value) {
        readings.put(Reading.MSL_ALTITUDE, value);
    }

    public boolean hasMslAltitude() {
        return readings.containsKey(Reading.MSL_ALTITUDE);
    }

    public void removeMslAltitude() {
        readings.remove(Reading.MSL_ALTITUDE);
    }

    public float getMslAltitudeAccuracyMeters() {
        return read(Reading.MSL_ALTITUDE_ACCURACY).floatValue();
    }

    public void setMslAltitudeAccuracyMeters(float value) {
        readings.put(Reading.MSL_ALTITUDE_ACCURACY, value);
    }

    public boolean hasMslAltitudeAccuracy() {
        return readings.containsKey(Reading.MSL_ALTITUDE_ACCURACY);
    }

    public void removeMslAltitudeAccuracy() {
        readings.remove(Reading.MSL_ALTITUDE_ACCURACY);
    }

    public float distanceTo(Location other) {
        return Geodesic.between(latitude, longitude, other.latitude, other.longitude).metres();
    }

    public float bearingTo(Location other) {
        return Geodesic.between(latitude, longitude, other.latitude, other.longitude).firstBearing();
    }

    public static void distanceBetween(double fromLatitude, double fromLongitude, double toLatitude, double toLongitude,
            float[] results) {
        if (results == null || results.length == 0) {
            throw new IllegalArgumentException("results is null or has length < 1");
        }
        Geodesic way = Geodesic.between(fromLatitude, fromLongitude, toLatitude, toLongitude);
        float[] all = {way.metres(), way.firstBearing(), way.lastBearing()};
        System.arraycopy(all, 0, results, 0, Math.min(results.length, all.length));
    }

    public static String convert(double degrees, int format) {
        if (!(Math.abs(degrees) <= 180) || format < FORMAT_DEGREES || format > FORMAT_SECONDS) {
            throw new IllegalArgumentException("coordinate=" + degrees + ", format=" + format);
        }
        StringBuilder text = new StringBuilder(degrees < 0 ? "-" : "");
        double rest = Math.abs(degrees);
        for (int part = FORMAT_DEGREES; part < format; part++) {
            text.append((int) rest).append(':');
            rest = rest % 1 * 60;
        }
        return text + new DecimalFormat("#.#####").format(rest);
    }

    public static double convert(String text) {
        String[] parts = text.replaceFirst("^-", "").split(":");
        double seconds = 0;
        for (int i = 0; i < Math.min(parts.length, 3); i++) {
            double part = i < parts.length - 1 ? Integer.parseInt(parts[i]) : Double.parseDouble(parts[i]);
            if (parts.length == 1) {
                return text.startsWith("-") ? -part : part;
            }
            seconds += part * Math.pow(60, 2 - i);
            boolean isTooFar = seconds > 180 * 3600 || seconds == 180 * 3600 && !text.startsWith("-");
            if (part < 0 || i > 0 && part >= 60 || isTooFar) {
                throw new IllegalArgumentException("coordinate=" + text);
            }
        }
        return (text.startsWith("-") ? -seconds : seconds) / 3600;
    }

    private List<Object> values() {
        return Arrays.asList(provider, time, elapsedNanos, latitude, longitude, isMock, readings);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Location location && values().equals(location.values());
    }

    @Override
    public int hashCode() {
        return Objects.hash(provider, elapsedNanos, latitude, longitude);
    }

    private String describe(Reading reading) {
        return readings.containsKey(reading) ? " " + reading.label + "=" + read(reading) : "";
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                String.format(Locale.ROOT, "Location[%s %.6f,%.6f", provider, latitude, longitude));
        TimeUtils.formatDuration(getElapsedRealtimeMillis(), text.append(describe(Reading.ACCURACY)).append(" et="));
        for (Reading reading : List.of(Reading.ALTITUDE, Reading.MSL_ALTITUDE, Reading.SPEED, Reading.BEARING)) {
            if (readings.containsKey(reading)) {
                text.append(describe(reading)).append(describe(Reading.values()[reading.ordinal() + 1]));
            }
        }
        return text + (isMock ? " mock" : "") + (extras == null || extras.isEmpty() ? "]" : " {" + extras + "}]");
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString(provider);
        out.writeLong(time);
        out.writeLong(elapsedNanos);
        out.writeDouble(latitude);
        out.writeDouble(longitude);
        out.writeBoolean(isMock);
        out.writeBundle(extras);
        for (Reading reading : Reading.values()) {
            out.writeValue(readings.get(reading));
        }
    }

    private static Location read(Parcel in) {
        Location location = new Location(in.readString());
        location.time = in.readLong();
        location.elapsedNanos = in.readLong();
        location.latitude = in.readDouble();
        location.longitude = in.readDouble();
        location.isMock = in.readBoolean();
        location.extras = in.readBundle();
        for (Reading reading : Reading.values()) {
            if (in.readValue(null) instanceof Number value) {
                location.readings.put(reading, value);
            }
        }
        return location;
    }
}
