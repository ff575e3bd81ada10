package android.location;

import dalvik.run.app.Permissions;
import dalvik.run.app.SettingsProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Says which providers there are. None ever has a fix, so what asks for one is not here. */
public class LocationManager {
    private static final List<String> PROVIDERS = List.of("passive", "network", "fused", "gps");

    LocationManager() {}

    public boolean isLocationEnabled() {
        return !Objects.toString(SettingsProvider.get("secure", "location_mode"), "0").equals("0");
    }

    public boolean hasProvider(String name) {
        if (name == null) {
            throw new IllegalArgumentException("invalid null provider");
        }
        return PROVIDERS.contains(name);
    }

    public boolean isProviderEnabled(String name) {
        return hasProvider(name) && isLocationEnabled();
    }

    public List<String> getAllProviders() {
        return new ArrayList<>(PROVIDERS);
    }

    public List<String> getProviders(boolean onlyEnabled) {
        boolean mayKnow = Permissions.has("ACCESS_COARSE_LOCATION") || Permissions.has("ACCESS_FINE_LOCATION");
        return mayKnow && (!onlyEnabled || isLocationEnabled()) ? getAllProviders() : new ArrayList<>();
    }
}
