package android.net;

import java.util.HashSet;
import java.util.Set;

/** A network must have all of its capabilities, and one of its transports if it names any. */
public class NetworkRequest {
    private final Set<Integer> capabilities;
    private final Set<Integer> transports;

    private NetworkRequest(Builder builder) {
        capabilities = Set.copyOf(builder.capabilities);
        transports = Set.copyOf(builder.transports);
    }

    public boolean canBeSatisfiedBy(NetworkCapabilities network) {
        return network != null && capabilities.stream().allMatch(network::hasCapability)
                && (transports.isEmpty() || transports.stream().anyMatch(network::hasTransport));
    }

    public static class Builder {
        private final Set<Integer> capabilities = new HashSet<>();
        private final Set<Integer> transports = new HashSet<>();

        public Builder addCapability(int capability) {
            capabilities.add(capability);
            return this;
        }

        public Builder removeCapability(int capability) {
            capabilities.remove(capability);
            return this;
        }

        public Builder addTransportType(int transport) {
            transports.add(transport);
            return this;
        }

        public NetworkRequest build() {
            return new NetworkRequest(this);
        }
    }
}
