package java.util.regex;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

public final class Pattern_ {
    /** The pattern's code points, only while it is being compiled. */
    private int[] temp;

    private boolean compiled;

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
}
