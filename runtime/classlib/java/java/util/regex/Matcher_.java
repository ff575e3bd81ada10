package java.util.regex;

import dalvik.run.Android;
import dalvik.run.libcore.TargetSdk;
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

    public String group(int group) {
        requireMatchOnDevice();
        return original$group(group);
    }

    public int start() {
        requireMatchOnDevice();
        return original$start();
    }

    public int start(int group) {
        requireMatchOnDevice();
        return original$start(group);
    }

    public int end() {
        requireMatchOnDevice();
        return original$end();
    }

    public int end(int group) {
        requireMatchOnDevice();
        return original$end(group);
    }

    int getMatchedGroupIndex(String name) {
        requireMatchOnDevice();
        if (Android.ENABLED && name != null && !parentPattern.namedGroups().containsKey(name)) {
            throw new IllegalArgumentException("No capturing group in the pattern with the name " + name);
        }
        return original$getMatchedGroupIndex(name);
    }

    private void requireMatchOnDevice() {
        if (first < 0 && Android.ENABLED) {
            throw new IllegalStateException("No successful match so far");
        }
    }

    private StringBuilder appendExpandedReplacement(String replacement, StringBuilder result) {
        return Android.ENABLED && replacement.indexOf('$') >= 0 && TargetSdk.isBelow(34)
                ? LenientReplacement.expand((Matcher) (Object) this, replacement, result)
                : original$appendExpandedReplacement(replacement, result);
    }

    private native MatchResult original$toMatchResult(String text);

    private native String original$group(int group);

    private native int original$start();

    private native int original$start(int group);

    private native int original$end();

    private native int original$end(int group);

    private native int original$getMatchedGroupIndex(String name);

    private native StringBuilder original$appendExpandedReplacement(String replacement, StringBuilder result);
}
