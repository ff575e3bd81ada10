package java.util.regex;

import java.util.Objects;

/** How replacements are read for an app that targets Android 13 or older: one digit to a group, and a stray $ is dropped. */
final class LenientReplacement {
    private LenientReplacement() {}

    static StringBuilder expand(Matcher match, String replacement, StringBuilder result) {
        for (int i = 0; i < replacement.length(); ) {
            boolean refers = replacement.charAt(i) == '$';
            while (i < replacement.length() && replacement.charAt(i) == '$') {
                i++;
            }
            if (i == replacement.length()) {
                throw new IllegalArgumentException("Illegal group reference: group index is missing");
            }
            char c = replacement.charAt(i++);
            if (refers && ASCII.isDigit(c)) {
                result.append(Objects.toString(match.group(c - '0'), ""));
            } else if (refers && c == '{') {
                int end = replacement.indexOf('}', i);
                if (end < 0) {
                    throw new IllegalArgumentException("Illegal group reference: group index is missing");
                }
                result.append(Objects.toString(match.group(replacement.substring(i, end)), ""));
                i = end + 1;
            } else if (c != '\\') {
                result.append(c);
            } else if (i < replacement.length()) {
                result.append(replacement.charAt(i++));
            } else {
                throw new IllegalArgumentException("character to be escaped is missing");
            }
        }
        return result;
    }
}
