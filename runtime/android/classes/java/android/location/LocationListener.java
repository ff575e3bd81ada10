package android.location;

import android.os.Bundle;
import java.util.List;

/** A listener overrides what else it wants to hear of. */
public interface LocationListener {
    void onLocationChanged(Location location);

    default void onLocationChanged(List<Location> locations) {
        locations.forEach(this::onLocationChanged);
    }

    default void onFlushComplete(int requestCode) {}

    default void onStatusChanged(String provider, int status, Bundle extras) {}

    default void onProviderEnabled(String provider) {}

    default void onProviderDisabled(String provider) {}
}
