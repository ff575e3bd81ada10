package java.util.regex;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern.Node;

/**
 * Parses a pattern of ICU's dialect, which is Android's. The result is a skeleton of groups, alternatives and
 * quantifiers for the JDK to compile, and the nodes that go in the places which it marks.
 */
final class IcuSyntax {
    /** It is no char, which makes the JDK step through the input, and back from a look-behind, by code points. */
    private static final String LEAF = "\ud83c\udf43";

    private static final String UNBALANCED = "Incorrectly nested parentheses in regexp pattern";
    private static final String BAD_INTERVAL = "Error in {min,max} interval";
    private static final String TOO_LARGE = "Decimal number is too large";
    private static final String BAD_NAME = "U_REGEX_INVALID_CAPTURE_GROUP_NAME";
    private static final int MOST_REPEATS = 0xffffff;

    final StringBuilder skeleton = new StringBuilder();
    final Queue<Node> leaves = new ArrayDeque<>();
    final Map<String, Integer> namedGroups = new HashMap<>();
    int highestReference;

    private final IcuScanner in;
    private int groups;

    /** How many parts so far can match text of any length. */
    private int unboundedParts;

    /** Characters that are not yet a leaf, since more may follow. */
    private int[] run = new int[16];
    private int runLength;

    IcuSyntax(String pattern, int flags) {
        if ((flags & Pattern.CANON_EQ) != 0) {
            throw new IllegalArgumentException("CANON_EQ flag isn't supported");
        }
        if ((flags & Pattern.UNICODE_CHARACTER_CLASS) != 0) {
            throw new IllegalArgumentException("UNICODE_CHARACTER_CLASS flag not supported");
        }
        in = new IcuScanner((flags & Pattern.LITERAL) != 0 ? Pattern.quote(pattern) : pattern, flags);
        in.advance();
        alternatives();
        if (in.current != IcuScanner.END) {
            throw in.error(UNBALANCED);
        }
        if (highestReference > groups) {
            throw in.error("Back-reference to a non-existent capture group");
        }
    }

    /** Stops at a closing parenthesis, or at the end. */
    private void alternatives() {
        boolean mayRepeat = false;
        while (in.current != ')' && in.current != IcuScanner.END) {
            if (mayRepeat && isQuantifier()) {
                quantifier();
                mayRepeat = false;
            } else if (in.take('(')) {
                mayRepeat = parenthesized(mayRepeat);
            } else {
                mayRepeat = term();
            }
        }
        endRun();
    }

    /** Returns whether a quantifier may follow. */
    private boolean term() {
        int c = in.current;
        if (isQuantifier() || c == '}') {
            throw in.error(IcuScanner.SYNTAX);
        }
        int literal = in.literal();
        in.advance();
        switch (c) {
            case '\\' -> {
                return escaped();
            }
            case '|' -> {
                structure("|");
                return false;
            }
            case '.' -> {
                return dot();
            }
            case '[' -> leaf(IcuNodes.oneOf(new IcuSets(in).bracketed()));
            case '^' -> leaf(in.has(Pattern.MULTILINE) ? new IcuNodes.LineStart(in.flags) : new Pattern.Begin());
            case '$' -> leaf(IcuNodes.lineEnd(in.flags));
            default -> literal(literal);
        }
        return true;
    }

    private boolean dot() {
        if (!in.has(Pattern.DOTALL)) {
            leaf(new Pattern.CharProperty(in.has(Pattern.UNIX_LINES) ? Pattern.UNIXDOT() : IcuProperties.IN_LINE));
            return true;
        }
        int repeat = in.current;
        if (repeat == '*' || repeat == '+') {
            IcuScanner ahead = in.fork();
            ahead.advance();
            if (ahead.current != '?' && ahead.current != '+') {
                in.advance();
                unboundedParts++;
                if (repeat == '+') {
                    leaf(new IcuNodes.Anything());
                }
                leaf(new IcuNodes.Rest());
                return false;
            }
        }
        leaf(new IcuNodes.Anything());
        return true;
    }

    private boolean escaped() {
        int letter = in.current;
        Node anchor = switch (letter) {
            case 'A' -> new Pattern.Begin();
            case 'b', 'B' -> new IcuNodes.WordBoundary(letter == 'b');
            case 'G' -> new Pattern.LastMatch();
            case 'Z' -> IcuNodes.lineEnd(0);
            case 'z' -> new Pattern.End();
            default -> null;
        };
        if (anchor != null) {
            leaf(anchor);
            in.advance();
            return false;
        }
        switch (letter) {
            case 'p', 'P' -> leaf(IcuNodes.oneOf(new IcuSets(in).property()));
            case 'N' -> literal(in.namedCharacter());
            case 'k' -> namedReference();
            default -> shortEscape(letter);
        }
        return true;
    }

    private void shortEscape(int letter) {
        Pattern.CharPredicate shorthand = IcuProperties.shorthand(letter);
        if (shorthand != null) {
            leaf(IcuNodes.oneOf(shorthand));
        } else if (letter == 'R') {
            leaf(new IcuNodes.LineBreak());
        } else if (letter == 'X') {
            unboundedParts++;
            leaf(new Pattern.XGrapheme());
        } else if (in.isDigit()) {
            int group = letter - '0';
            for (int digit; group < groups && (digit = in.takeAdjacentDigit()) >= 0; ) {
                group = group * 10 + digit;
            }
            reference(group);
        } else if (in.isLetter() || letter == IcuScanner.END) {
            throw in.error(IcuScanner.BAD_ESCAPE);
        } else {
            literal(letter);
        }
        in.advance();
    }

    private void namedReference() {
        in.advance();
        Integer group = in.take('<') && in.isLetter() ? namedGroups.get(groupName()) : null;
        if (group == null) {
            throw in.error(BAD_NAME);
        }
        reference(group);
        in.advance();
    }

    private void reference(int group) {
        highestReference = Math.max(highestReference, group);
        unboundedParts++;
        leaf(in.has(Pattern.CASE_INSENSITIVE) ? new IcuNodes.FoldedReference(group) : new Pattern.BackRef(group));
    }

    /** Leaves the {@code >} current. */
    private String groupName() {
        StringBuilder name = new StringBuilder();
        for (; in.isLetter() || in.isDigit(); in.advance()) {
            name.append((char) in.current);
        }
        if (in.current != '>') {
            throw in.error(BAD_NAME);
        }
        return name.toString();
    }

    /** Returns whether a quantifier may follow, which a comment does not change. */
    private boolean parenthesized(boolean mayRepeat) {
        if (in.current != '?') {
            groups++;
            return group("(", in.flags);
        }
        in.advance(false);
        int kind = in.current;
        switch (kind) {
            case '#' -> {
                while (!in.take(')')) {
                    if (in.current == IcuScanner.END) {
                        throw in.error(UNBALANCED);
                    }
                    in.advance();
                }
                return mayRepeat;
            }
            case ':', '>', '=', '!' -> {
                in.advance();
                return group("(?" + (char) kind, in.flags) && (kind == ':' || kind == '>');
            }
            case '<' -> {
                in.advance();
                return namedOrBehind();
            }
            case 'i', 'd', 'm', 's', 'u', 'w', 'x', '-' -> {
                return flagged();
            }
            case '(', '{' -> throw in.error("Use of unimplemented feature");
            default -> throw in.error(IcuScanner.SYNTAX);
        }
    }

    private boolean namedOrBehind() {
        int kind = in.current;
        if (kind == '=' || kind == '!') {
            in.advance();
            group("(?<" + (char) kind, in.flags);
            return false;
        }
        if (!in.isLetter()) {
            throw in.error(IcuScanner.SYNTAX);
        }
        if (namedGroups.putIfAbsent(groupName(), ++groups) != null) {
            throw in.error(BAD_NAME);
        }
        in.advance();
        return group("(", in.flags);
    }

    private boolean flagged() {
        int outer = in.flags, inner = outer;
        for (boolean sets = true; in.current != ')' && in.current != ':'; in.advance()) {
            int flag = switch (in.current) {
                case 'i' -> Pattern.CASE_INSENSITIVE;
                case 'd' -> Pattern.UNIX_LINES;
                case 'm' -> Pattern.MULTILINE;
                case 's' -> Pattern.DOTALL;
                case 'x' -> Pattern.COMMENTS;
                case 'u', '-' -> 0;
                case 'w' -> throw in.error("dalvik-run lacks the flag w, for Unicode's word boundaries");
                default -> throw in.error("Invalid value for match mode flags");
            };
            sets &= in.current != '-';
            inner = sets ? inner | flag : inner & ~flag;
        }
        endRun();
        in.flags = inner;
        boolean opens = in.current == ':';
        in.advance();
        return opens && group("(?:", outer);
    }

    /** Parses up to and with the closing parenthesis. Always true, as a quantifier may follow most groups. */
    private boolean group(String opening, int outerFlags) {
        structure(opening);
        int unboundedBefore = unboundedParts;
        alternatives();
        if (in.current != ')') {
            throw in.error(UNBALANCED);
        }
        if (opening.startsWith("(?<") && unboundedParts != unboundedBefore) {
            throw in.error("Look-behind pattern matches must have a bounded maximum length");
        }
        structure(")");
        in.flags = outerFlags;
        in.advance();
        return true;
    }

    private boolean isQuantifier() {
        return in.current == '*' || in.current == '+' || in.current == '?' || in.current == '{';
    }

    private void quantifier() {
        if (runLength > 1) {
            int last = run[--runLength];
            endRun();
            literal(last);
        }
        int kind = in.current;
        in.advance();
        if (kind == '{') {
            interval();
        } else {
            // ICU compiles ?? to a jump backwards, which it takes for a loop.
            unboundedParts += kind == '?' && in.current != '?' ? 0 : 1;
            structure(String.valueOf((char) kind));
        }
        if (in.current == '?' || in.current == '+') {
            skeleton.append((char) in.current);
            in.advance();
        }
    }

    private void interval() {
        int least = number();
        int most = least >= 0 && in.take(',') ? number() : least;
        if (least < 0 || !in.take('}')) {
            throw in.error(BAD_INTERVAL);
        }
        if (Math.max(least, most) > MOST_REPEATS) {
            throw in.error(TOO_LARGE);
        }
        if (most >= 0 && most < least) {
            throw in.error("In {min,max}, max is less than min");
        }
        unboundedParts += most < 0 ? 1 : 0;
        structure("{" + least + "," + (most < 0 ? "" : most) + "}");
    }

    /** -1 if there is no digit. */
    private int number() {
        long value = -1;
        for (; in.isDigit(); in.advance()) {
            value = Math.max(value, 0) * 10 + in.current - '0';
            if (value > Integer.MAX_VALUE) {
                throw in.error(TOO_LARGE);
            }
        }
        return (int) value;
    }

    private void literal(int c) {
        if (runLength == run.length) {
            run = Arrays.copyOf(run, 2 * runLength);
        }
        run[runLength++] = c;
    }

    private void endRun() {
        if (runLength > 0) {
            int[] text = Arrays.copyOf(run, runLength);
            runLength = 0;
            leaf(IcuNodes.text(text, in.has(Pattern.CASE_INSENSITIVE)));
        }
    }

    private void leaf(Node node) {
        structure(LEAF);
        leaves.add(node);
    }

    private void structure(String text) {
        endRun();
        skeleton.append(text);
    }
}
