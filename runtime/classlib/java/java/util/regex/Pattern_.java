package java.util.regex;

import dalvik.run.Android;
import dalvik.run.Define;
import dalvik.run.libcore.TargetSdk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;

public final class Pattern_ {
    /** The pattern's code points, only while it is being compiled. */
    private int[] temp;

    private boolean compiled;
    private String pattern;
    private int flags, flags0;
    private Map<String, Integer> namedGroups;
    private Pattern.Node root;
    private boolean hasGroupRef;

    /** In Android mode, while it is being compiled: the nodes that are still to be placed. */
    @Define private transient Queue<Pattern.Node> leaves;

    private void compile() {
        if (!Android.ENABLED) {
            original$compile();
            return;
        }
        String source = pattern;
        IcuSyntax syntax = new IcuSyntax(source, flags);
        pattern = syntax.skeleton.toString();
        leaves = syntax.leaves;
        hasGroupRef = syntax.highestReference > 0;
        flags0 = 0;
        try {
            original$compile();
        } finally {
            pattern = source;
            flags0 = flags;
            leaves = null;
        }
        namedGroups = syntax.namedGroups;
        root = new IcuNodes.Search(root);
    }

    private Pattern.Node atom() {
        if (leaves == null) {
            return original$atom();
        }
        next();
        return leaves.remove();
    }

    /** For an app that predates Android 10, an empty match at the start gives an empty first part. */
    public String[] split(CharSequence input, int limit) {
        Matcher matcher = Android.ENABLED && limit != 1 ? matcher(input) : null;
        if (matcher == null || !matcher.lookingAt() || matcher.end() > 0 || !TargetSdk.isBelow(29) || !matcher.find()) {
            return original$split(input, limit);
        }
        String[] rest = original$split(input, limit > 0 ? limit - 1 : limit);
        if (rest.length == 0) {
            return rest;
        }
        String[] parts = new String[1 + rest.length];
        parts[0] = "";
        System.arraycopy(rest, 0, parts, 1, rest.length);
        return parts;
    }

    /** The compiler fills the map through this same method. */
    public Map<String, Integer> namedGroups() {
        if (temp != null) {
            return original$namedGroups();
        }
        if (!compiled) {
            // One that was deserialized is compiled for its first matcher.
            matcher("");
        }
        return Collections.unmodifiableMap(original$namedGroups());
    }

    public String[] splitWithDelimiters(CharSequence input, int limit) {
        List<String> parts = new ArrayList<>();
        Matcher matcher = matcher(input);
        int position = 0;
        while ((limit <= 0 || parts.size() / 2 < limit - 1) && matcher.find()) {
            if (matcher.end() > 0) {
                parts.add(input.subSequence(position, matcher.start()).toString());
                parts.add(matcher.group());
                position = matcher.end();
            }
        }
        if (parts.isEmpty()) {
            return new String[] {input.toString()};
        }
        parts.add(input.subSequence(position, input.length()).toString());
        while (limit == 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
            parts.remove(parts.size() - 1);
        }
        return parts.toArray(new String[0]);
    }

    public native Matcher matcher(CharSequence input);

    private native Map<String, Integer> original$namedGroups();

    private native int next();

    private native void original$compile();

    private native Pattern.Node original$atom();

    private native String[] original$split(CharSequence input, int limit);
}
