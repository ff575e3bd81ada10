package java.util.regex;

import java.util.Map;

class Matcher_ {
    Pattern parentPattern;
    int first;

    public Map<String, Integer> namedGroups() {
        return parentPattern.namedGroups();
    }

    public boolean hasMatch() {
        return first >= 0;
    }

    private MatchResult toMatchResult(String text) {
        MatchResult result = original$toMatchResult(text);
        ((Matcher$ImmutableMatchResult_) result).pattern = parentPattern;
        return result;
    }

    private native MatchResult original$toMatchResult(String text);
}
