import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.regex.Pattern;

/** Strings, regular expressions and streams: a report of the words in a text. */
class Concordance implements Workload {
    private static final Pattern GAPS = Pattern.compile("[ .]+");
    private final String text;

    Concordance(int size) {
        text = new Dice().prose(1500 * size);
    }

    public long run() {
        Map<String, Long> counts =
                text.lines().flatMap(GAPS::splitAsStream).collect(groupingBy(String::toUpperCase, counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .map(entry -> String.format("%-10s%6d", entry.getKey(), entry.getValue()))
                .collect(joining("\n"))
                .hashCode();
    }
}
