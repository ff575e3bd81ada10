package java.util.regex;

import java.util.regex.Pattern.CharPredicate;
import java.util.regex.Pattern.Node;
import java.util.regex.Pattern.TreeInfo;

/** The parts of a compiled pattern that match otherwise in ICU than in the JDK. */
final class IcuNodes {
    private IcuNodes() {}

    static Node oneOf(CharPredicate set) {
        return new Pattern.CharProperty(new Tabulated(set));
    }

    static Node text(int[] characters, boolean ignoresCase) {
        String text = new String(characters, 0, characters.length);
        if (ignoresCase) {
            String folded = CaseFolding.full(text);
            int first = folded.codePointAt(0);
            return folded.length() == Character.charCount(first)
                    ? new Pattern.CharProperty(c -> CaseFolding.simple(c) == first)
                    : new FoldedText(folded);
        }
        if (characters.length == 1) {
            return new Pattern.CharProperty(Pattern.SingleS(characters[0]));
        }
        boolean isPlain = true;
        for (int c : characters) {
            isPlain &= Character.isBmpCodePoint(c) && !Character.isSurrogate((char) c);
        }
        return isPlain ? new Pattern.Slice(characters) : new Pattern.SliceS(characters);
    }

    static Node lineEnd(int flags) {
        boolean isOfAnyLine = (flags & Pattern.MULTILINE) != 0;
        return (flags & Pattern.UNIX_LINES) != 0 ? new Pattern.UnixDollar(isOfAnyLine) : new LineEnd(isOfAnyLine);
    }

    private static boolean splitsCrLf(CharSequence text, int i) {
        return text.charAt(i) == '\n' && text.charAt(i - 1) == '\r';
    }

    private static boolean splitsPair(CharSequence text, int i) {
        return Character.isLowSurrogate(text.charAt(i)) && Character.isHighSurrogate(text.charAt(i - 1));
    }

    /** Where the input ends a text that folds to {@code folded} and starts at {@code i}, or -1. */
    private static int endOfFolded(Matcher matcher, int i, CharSequence text, String folded) {
        for (int matched = 0, c; matched < folded.length(); i += Character.charCount(c)) {
            if (i >= matcher.to) {
                matcher.hitEnd = true;
                return -1;
            }
            c = Character.codePointAt(text, i);
            String several = CaseFolding.expansion(c);
            if (several == null ? folded.codePointAt(matched) != CaseFolding.simple(c) : !folded.startsWith(several, matched)) {
                return -1;
            }
            matched += several == null ? Character.charCount(c) : several.length();
        }
        return i <= matcher.to ? i : -1;
    }

    /** Remembers its answers for ASCII. A race costs only a second look. */
    private static final class Tabulated implements CharPredicate {
        private static final byte MEMBER = 1, OTHER = 2;

        private final byte[] answers = new byte[128];
        private final CharPredicate set;

        Tabulated(CharPredicate set) {
            this.set = set;
        }

        @Override
        public boolean is(int c) {
            if (c >= answers.length) {
                return set.is(c);
            }
            byte answer = answers[c];
            if (answer == 0) {
                answers[c] = answer = set.is(c) ? MEMBER : OTHER;
            }
            return answer == MEMBER;
        }
    }

    /** After an empty match, the next search starts a whole code point further. */
    static final class Search extends Node {
        Search(Node search) {
            next = search;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            if (i > matcher.from && i < matcher.to && i == matcher.last + 1 && splitsPair(text, i)) {
                matcher.first = ++i;
            }
            return next.match(matcher, i, text);
        }
    }

    /** One that takes a number of code points between two bounds. */
    private abstract static class Varying extends Node {
        private final int fewest, most;

        /** A negative {@code most} is no bound. */
        Varying(int fewest, int most) {
            this.fewest = fewest;
            this.most = most;
        }

        @Override
        boolean study(TreeInfo info) {
            info.minLength += fewest;
            info.maxLength += Math.max(most, 0);
            info.maxValid &= most >= 0;
            info.deterministic = false;
            return next.study(info);
        }
    }

    private static final class FoldedText extends Varying {
        private final String folded;

        FoldedText(String folded) {
            super(1, folded.length());
            this.folded = folded;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            int end = endOfFolded(matcher, i, text, folded);
            return end >= 0 && next.match(matcher, end, text);
        }
    }

    static final class FoldedReference extends Varying {
        private final int group;

        FoldedReference(int group) {
            super(0, -1);
            this.group = group;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            int start = matcher.groups[2 * group];
            if (start < 0) {
                return false;
            }
            int end = endOfFolded(matcher, i, text, CaseFolding.full(text.subSequence(start, matcher.groups[2 * group + 1])));
            return end >= 0 && next.match(matcher, end, text);
        }
    }

    /** A dot that takes line ends too, and CR LF as one. */
    static class Anything extends Varying {
        Anything() {
            super(1, 2);
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            if (i >= matcher.to) {
                matcher.hitEnd = true;
                return false;
            }
            boolean takesTwo = i + 1 < matcher.to && (splitsCrLf(text, i + 1) || splitsPair(text, i + 1));
            return next.match(matcher, i + (takesTwo ? 2 : 1), text);
        }
    }

    static final class LineBreak extends Anything {
        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            return (i >= matcher.to || IcuProperties.LINE_END.is(text.charAt(i))) && super.match(matcher, i, text);
        }
    }

    /** As many of {@link Anything} as can be. */
    static final class Rest extends Varying {
        Rest() {
            super(0, -1);
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            matcher.hitEnd = true;
            for (int end = matcher.to; end >= i; end--) {
                boolean splits = end > i && end < matcher.to && (splitsCrLf(text, end) || splitsPair(text, end));
                if (!splits && next.match(matcher, end, text)) {
                    return true;
                }
            }
            return false;
        }
    }

    static final class LineStart extends Node {
        private final boolean isUnix;

        LineStart(int flags) {
            isUnix = (flags & Pattern.UNIX_LINES) != 0;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            int start = matcher.anchoringBounds ? matcher.from : 0;
            int end = matcher.anchoringBounds ? matcher.to : text.length();
            boolean holds = i <= start || (isUnix
                    ? text.charAt(i - 1) == '\n'
                    : i < end && IcuProperties.LINE_END.is(text.charAt(i - 1)) && !splitsCrLf(text, i));
            return holds && next.match(matcher, i, text);
        }
    }

    private static final class LineEnd extends Node {
        private final boolean isOfAnyLine;

        LineEnd(boolean isOfAnyLine) {
            this.isOfAnyLine = isOfAnyLine;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            int end = matcher.anchoringBounds ? matcher.to : text.length();
            if (i < end) {
                boolean endsLine = IcuProperties.LINE_END.is(text.charAt(i)) && (i == 0 || !splitsCrLf(text, i));
                if (!endsLine || !(isOfAnyLine || i + 1 == end || i + 2 == end && splitsCrLf(text, i + 1))) {
                    return false;
                }
            }
            if (i >= end || !isOfAnyLine) {
                matcher.hitEnd = matcher.requireEnd = true;
            }
            return next.match(matcher, i, text);
        }
    }

    /** Marks and formatting characters belong to what they follow. */
    static final class WordBoundary extends Node {
        private final boolean isWanted;

        WordBoundary(boolean isWanted) {
            this.isWanted = isWanted;
        }

        @Override
        boolean match(Matcher matcher, int i, CharSequence text) {
            return isBoundary(matcher, i, text) == isWanted && next.match(matcher, i, text);
        }

        private static boolean isBoundary(Matcher matcher, int i, CharSequence text) {
            boolean startsWord = false;
            if (i >= (matcher.transparentBounds ? text.length() : matcher.to)) {
                matcher.hitEnd = true;
            } else {
                int following = Character.codePointAt(text, i);
                if (extendsPrevious(following)) {
                    return false;
                }
                startsWord = IcuProperties.WORD.is(following);
            }
            for (int start = matcher.transparentBounds ? 0 : matcher.from, c; i > start; i -= Character.charCount(c)) {
                c = Character.codePointBefore(text, i);
                if (!extendsPrevious(c)) {
                    return startsWord != IcuProperties.WORD.is(c);
                }
            }
            return startsWord;
        }

        private static boolean extendsPrevious(int c) {
            int type = Character.getType(c);
            return type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT;
        }
    }
}
