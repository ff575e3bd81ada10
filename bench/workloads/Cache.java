import java.util.LinkedHashMap;
import java.util.Map;

/** The collector: entries of a cache live long enough to be promoted, and then die. */
class Cache implements Workload {
    private record Page(String address, int[] content) {}

    private final int requests;

    Cache(int size) {
        requests = 3000 * size;
    }

    public long run() {
        Map<Long, Page> pages = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Long, Page> eldest) {
                return size() > 50_000;
            }
        };
        Dice dice = new Dice();
        long served = 0;
        for (int request = 0; request < requests; request++) {
            long key = dice.below(1 + dice.below(400_000));
            Page page = pages.computeIfAbsent(key, id -> new Page("/page/" + id, new int[(int) (id % 64)]));
            served += page.address.length() + page.content.length;
        }
        return served;
    }
}
