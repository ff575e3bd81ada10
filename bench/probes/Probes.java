import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/**
 * `Probes <group> [part of a name]` prints, for each probe of a group, its name, the least nanoseconds that a call
 * took once it was warm, and what it computed.
 */
public abstract class Probes {
    /** Its result depends on nothing but the argument. */
    interface Probe {
        long call(int n) throws Exception;
    }

    private static final long WARM_UP = 80_000_000, ROUND = 6_000_000;
    private static final int WARM_CALLS = 20_000, ROUNDS = 8;
    static volatile Object kept;

    private final Map<String, Probe> probes = new LinkedHashMap<>();
    final Random random = new Random(7);

    void add(String name, Probe probe) {
        probes.put(name, probe);
    }

    byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Makes an object escape. */
    static <T> T keep(T object) {
        kept = object;
        return object;
    }

    private static double nanosecondsPerCall(Probe probe, long duration) throws Exception {
        long start = System.nanoTime(), elapsed, sum = 0;
        int calls = 0;
        do {
            for (int end = calls + 1 + calls / 8; calls < end; calls++) {
                sum += probe.call(calls & 0xffff);
            }
        } while ((elapsed = System.nanoTime() - start) < duration);
        kept = sum;
        return (double) elapsed / calls;
    }

    public static void main(String[] args) throws Exception {
        Probes group = (Probes) Class.forName(args[0]).getDeclaredConstructor().newInstance();
        for (var entry : group.probes.entrySet()) {
            if (args.length > 1 && !entry.getKey().contains(args[1])) {
                continue;
            }
            Probe probe = entry.getValue();
            double least = nanosecondsPerCall(probe, WARM_UP);
            // A slow probe takes longer to be called often enough for the best compiler.
            nanosecondsPerCall(probe, Math.min(8 * WARM_UP, (long) least * WARM_CALLS));
            for (int round = 0; round < ROUNDS; round++) {
                least = Math.min(least, nanosecondsPerCall(probe, ROUND));
            }
            System.out.println(entry.getKey() + "\t" + least + "\t" + (probe.call(5) * 31 + probe.call(1234)));
        }
    }
}
