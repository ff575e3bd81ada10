import java.util.List;
import java.util.Map;
import java.util.Set;
import org.json.JSONObject;

public class Till {
    static final String NAME = "till";
    private int total;

    Till(int total) {
        this.total = total;
    }

    Till add(Till other) {
        return new Till(total + other.total);
    }

    int add(int amount) {
        return total += amount;
    }

    @Override
    public String toString() {
        return "till of " + total;
    }

    static long sum(List<Long> amounts, Map<Integer, Set<String>> labels) {
        return amounts.get(1) + labels.get(7).size();
    }

    static String kind(int value) {
        return "int";
    }

    static String kind(double value) {
        return "double";
    }

    static String kind(int[] values) {
        return "array";
    }

    static String kind(Object value) {
        return value.getClass().getSimpleName() + value;
    }

    static String field(JSONObject json) throws Exception {
        return json.getJSONArray("a").getString(0);
    }
}
