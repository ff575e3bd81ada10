package android.os;

import dalvik.run.framework.Creators;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class PatternMatcher implements Parcelable {
    public static final int PATTERN_LITERAL = 0;
    public static final int PATTERN_PREFIX = 1;
    public static final int PATTERN_SIMPLE_GLOB = 2;
    public static final int PATTERN_ADVANCED_GLOB = 3;
    public static final int PATTERN_SUFFIX = 4;
    public static final Creator<PatternMatcher> CREATOR = Creators.of(PatternMatcher::new, PatternMatcher[]::new);

    private static final List<String> TYPE_NAMES = List.of("LITERAL: ", "PREFIX: ", "GLOB: ", "ADVANCED: ", "SUFFIX: ");
    private static final Pattern ADVANCED_PART =
            Pattern.compile("(\\[\\^?(?:\\\\.|[^\\]\\\\])+\\]|\\\\.|[^\\[*+\\{\\\\])([*+]|\\{\\d+(?:,\\d*)?\\})?",
                    Pattern.DOTALL);

    private final String pattern;
    private final int type;
    private final Pattern advanced;

    public PatternMatcher(String pattern, int type) {
        this.pattern = pattern;
        this.type = type;
        advanced = type == PATTERN_ADVANCED_GLOB ? translate(pattern) : null;
    }

    public PatternMatcher(Parcel in) {
        this(in.readString(), in.readInt());
        in.createIntArray();
    }

    /** An advanced glob is a regular expression with no groups, which never gives back what it has matched. */
    private static Pattern translate(String glob) {
        StringBuilder expression = new StringBuilder();
        Matcher part = ADVANCED_PART.matcher(glob);
        for (int at = 0; at < glob.length(); at = part.end()) {
            if (!part.region(at, glob.length()).lookingAt()) {
                throw new IllegalArgumentException("Malformed pattern at " + at + ": " + glob);
            }
            String atom = part.group(1);
            boolean isLiteral = !atom.equals(".") && !atom.startsWith("[");
            expression.append(isLiteral ? Pattern.quote(atom.substring(atom.length() - 1)) : atom);
            expression.append(part.group(2) == null ? "" : part.group(2) + "+");
        }
        return Pattern.compile(expression.toString(), Pattern.DOTALL);
    }

    public final String getPath() {
        return pattern;
    }

    public final int getType() {
        return type;
    }

    public boolean match(String text) {
        return text != null && switch (type) {
            case PATTERN_LITERAL -> text.equals(pattern);
            case PATTERN_PREFIX -> text.startsWith(pattern);
            case PATTERN_SIMPLE_GLOB -> matchesGlob(text);
            case PATTERN_ADVANCED_GLOB -> advanced.matcher(text).matches();
            case PATTERN_SUFFIX -> text.endsWith(pattern);
            default -> false;
        };
    }

    /** It never goes back: {@code .*} runs to the first of the character after it, and {@code a*} takes every a. */
    private boolean matchesGlob(String text) {
        int next = 0;
        int at = 0;
        while (next < pattern.length() && at < text.length()) {
            if (pattern.startsWith(".*", next)) {
                next += 2;
                if (next == pattern.length()) {
                    return true;
                }
                next += pattern.startsWith("\\", next) ? 1 : 0;
                at = text.indexOf(patternAt(next++), at) + 1;
                if (at == 0) {
                    return false;
                }
                continue;
            }
            next += pattern.startsWith("\\", next) ? 1 : 0;
            char wanted = patternAt(next++);
            if (pattern.startsWith("*", next)) {
                next++;
                while (at < text.length() && text.charAt(at) == wanted) {
                    at++;
                }
            } else if (text.charAt(at++) != wanted && wanted != '.') {
                return false;
            }
        }
        return next >= pattern.length() ? at == text.length() : pattern.substring(next).equals(".*");
    }

    private char patternAt(int index) {
        return index < pattern.length() ? pattern.charAt(index) : '\0';
    }

    @Override
    public String toString() {
        return "PatternMatcher{" + (type >= 0 && type < TYPE_NAMES.size() ? TYPE_NAMES.get(type) : "? ") + pattern
                + "}";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString(pattern);
        out.writeInt(type);
        out.writeIntArray(null);
    }
}
