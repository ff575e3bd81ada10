package java.util.regex;

import dalvik.run.Define;
import java.util.Map;

class Matcher$ImmutableMatchResult_ {
    private int first;

    @Define Pattern pattern;

    public Map<String, Integer> namedGroups() {
        return pattern.namedGroups();
    }

    public boolean hasMatch() {
        return first >= 0;
    }
}
