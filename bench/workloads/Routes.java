import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Collections and boxes: shortest paths through a road map. */
class Routes implements Workload {
    private record Road(int to, int length) {}

    private final Map<Integer, List<Road>> roads = new HashMap<>();

    Routes(int size) {
        Dice dice = new Dice();
        int towns = 100 * size;
        for (int road = 0; road < 6 * towns; road++) {
            roads.computeIfAbsent(road % towns, town -> new ArrayList<>())
                    .add(new Road(dice.below(towns), 1 + dice.below(100)));
        }
    }

    public long run() {
        long total = 0;
        for (int start = 0; start < 5; start++) {
            Map<Integer, Integer> distances = new HashMap<>();
            PriorityQueue<Road> frontier = new PriorityQueue<>(Comparator.comparingInt(Road::length));
            frontier.add(new Road(start, 0));
            for (Road route; (route = frontier.poll()) != null; ) {
                if (distances.putIfAbsent(route.to, route.length) == null) {
                    total += route.length;
                    for (Road road : roads.get(route.to)) {
                        if (!distances.containsKey(road.to)) {
                            frontier.add(new Road(road.to, route.length + road.length));
                        }
                    }
                }
            }
        }
        return total;
    }
}
