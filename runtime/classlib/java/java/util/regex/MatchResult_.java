package java.util.regex;

import java.util.Map;
import java.util.Objects;

interface MatchResult_ extends MatchResult {
    default Map<String, Integer> namedGroups() {
        throw new UnsupportedOperationException("namedGroups()");
    }

    default boolean hasMatch() {
        throw new UnsupportedOperationException("hasMatch()");
    }

    default int start(String name) {
        return start(numberOf(name));
    }

    default int end(String name) {
        return end(numberOf(name));
    }

    default String group(String name) {
        return group(numberOf(name));
    }

    private int numberOf(String name) {
        Integer number = namedGroups().get(Objects.requireNonNull(name));
        if (number == null) {
            throw new IllegalArgumentException("No group with name <" + name + ">");
        }
        return number;
    }
}
