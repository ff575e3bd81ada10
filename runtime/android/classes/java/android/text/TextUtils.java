package android.text;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;
import dalvik.run.framework.Scripts;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** All but what measures text, which needs fonts. */
public class TextUtils {
    public static final int CAP_MODE_CHARACTERS = 0x1000;
    public static final int CAP_MODE_WORDS = 0x2000;
    public static final int CAP_MODE_SENTENCES = 0x4000;
    public static final Parcelable.Creator<CharSequence> CHAR_SEQUENCE_CREATOR =
            Creators.of(ParcelledText::read, CharSequence[]::new);

    public enum TruncateAt {
        START, MIDDLE, END, MARQUEE, END_SMALL
    }

    public interface StringSplitter extends Iterable<String> {
        void setString(String text);
    }

    /** A delimiter at the very end makes no empty last part. */
    public static class SimpleStringSplitter implements StringSplitter, Iterator<String> {
        private final char delimiter;
        private String text = "";
        private int position;

        public SimpleStringSplitter(char delimiter) {
            this.delimiter = delimiter;
        }

        @Override
        public void setString(String text) {
            this.text = Objects.requireNonNull(text);
            position = 0;
        }

        @Override
        public Iterator<String> iterator() {
            return this;
        }

        @Override
        public boolean hasNext() {
            return position < text.length();
        }

        @Override
        public String next() {
            int end = text.indexOf(delimiter, position);
            String part = text.substring(position, end < 0 ? text.length() : end);
            position += part.length() + 1;
            return part;
        }
    }

    private TextUtils() {}

    public static boolean isEmpty(CharSequence text) {
        return text == null || text.length() == 0;
    }

    public static boolean equals(CharSequence first, CharSequence second) {
        return first == null || second == null ? first == second : CharSequence.compare(first, second) == 0;
    }

    public static boolean regionMatches(CharSequence first, int start, CharSequence second, int otherStart,
            int length) {
        return substring(first, start, start + length).equals(substring(second, otherStart, otherStart + length));
    }

    public static void getChars(CharSequence text, int start, int end, char[] into, int offset) {
        substring(text, start, end).getChars(0, end - start, into, offset);
    }

    public static String substring(CharSequence text, int start, int end) {
        if (text instanceof String || text instanceof StringBuilder) {
            return text.subSequence(start, end).toString();
        }
        return new StringBuilder().append(Objects.requireNonNull(text), start, end).toString();
    }

    public static int indexOf(CharSequence text, char wanted) {
        return indexOf(text, wanted, 0);
    }

    public static int indexOf(CharSequence text, char wanted, int start) {
        return indexOf(text, wanted, Math.max(start, 0), text.length());
    }

    public static int indexOf(CharSequence text, char wanted, int start, int end) {
        for (int i = start; i < end; i++) {
            if (text.charAt(i) == wanted) {
                return i;
            }
        }
        return -1;
    }

    public static int indexOf(CharSequence text, CharSequence wanted) {
        return indexOf(text, wanted, 0);
    }

    public static int indexOf(CharSequence text, CharSequence wanted, int start) {
        return indexOf(text, wanted, start, text.length());
    }

    /** Empty text is found at the start, even if that is out of range. */
    public static int indexOf(CharSequence text, CharSequence wanted, int start, int end) {
        if (wanted.length() == 0) {
            return start;
        }
        int found = text.toString().indexOf(wanted.toString(), start);
        return found + wanted.length() <= end ? found : -1;
    }

    public static int lastIndexOf(CharSequence text, char wanted) {
        return lastIndexOf(text, wanted, text.length() - 1);
    }

    public static int lastIndexOf(CharSequence text, char wanted, int last) {
        return lastIndexOf(text, wanted, 0, last);
    }

    public static int lastIndexOf(CharSequence text, char wanted, int start, int last) {
        for (int i = Math.min(last, text.length() - 1); last >= 0 && i >= start; i--) {
            if (text.charAt(i) == wanted) {
                return i;
            }
        }
        return -1;
    }

    public static String join(CharSequence delimiter, Object[] items) {
        return join(delimiter, Arrays.asList(items));
    }

    public static String join(CharSequence delimiter, Iterable<?> items) {
        StringJoiner joined = new StringJoiner(String.valueOf(delimiter));
        for (Object item : items) {
            joined.add(String.valueOf(item));
        }
        return joined.toString();
    }

    /** Unlike {@code String.split}, it keeps trailing empty parts, and empty text has no parts. */
    public static String[] split(String text, String expression) {
        return text.isEmpty() ? new String[0] : text.split(expression, -1);
    }

    public static String[] split(String text, Pattern pattern) {
        return text.isEmpty() ? new String[0] : pattern.split(text, -1);
    }

    /** Styled only if a part is. */
    public static CharSequence concat(CharSequence... parts) {
        if (parts.length == 1) {
            return parts[0];
        }
        if (Arrays.stream(parts).noneMatch(Spanned.class::isInstance)) {
            return join("", parts);
        }
        SpannableStringBuilder whole = new SpannableStringBuilder();
        for (CharSequence part : parts) {
            whole.append(part == null ? "null" : part);
        }
        return new SpannedString(whole);
    }

    public static CharSequence stringOrSpannedString(CharSequence text) {
        return text instanceof Spanned ? SpannedString.valueOf(text) : Objects.toString(text, null);
    }

    public static CharSequence getReverse(CharSequence text, int start, int end) {
        char[] units = new char[end - start];
        for (int i = 0; i < units.length; i++) {
            units[i] = AndroidCharacter.getMirror(text.charAt(end - 1 - i));
        }
        return new String(units);
    }

    /** Replaces the first of each source, as it stood before any was replaced. */
    public static CharSequence replace(CharSequence template, String[] sources, CharSequence[] replacements) {
        SpannableStringBuilder text = new SpannableStringBuilder(template);
        for (String source : sources) {
            int at = indexOf(text, source);
            if (at >= 0) {
                text.setSpan(source, at, at + source.length(), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
            }
        }
        for (int i = 0; i < sources.length; i++) {
            if (text.getSpanStart(sources[i]) >= 0) {
                text.replace(text.getSpanStart(sources[i]), text.getSpanEnd(sources[i]), replacements[i]);
            }
        }
        return text;
    }

    /** Puts the values in place of {@code ^1} to {@code ^9}, and one caret in place of two. */
    public static CharSequence expandTemplate(CharSequence template, CharSequence... values) {
        if (values.length > 9) {
            throw new IllegalArgumentException("max of 9 values are supported");
        }
        SpannableStringBuilder text = new SpannableStringBuilder(template);
        for (int at = indexOf(text, '^'); at >= 0 && at + 1 < text.length(); at = indexOf(text, '^', at + 1)) {
            int number = Character.digit(text.charAt(at + 1), 10);
            if (number == 0 || number > values.length) {
                String provided = number == 0 ? "" : "; only " + values.length + " provided";
                throw new IllegalArgumentException("template requests value ^" + number + provided);
            }
            if (number > 0) {
                text.replace(at, at + 2, values[number - 1]);
                at += values[number - 1].length() - 1;
            } else if (text.charAt(at + 1) == '^') {
                text.delete(at + 1, at + 2);
            }
        }
        return text;
    }

    public static int getOffsetBefore(CharSequence text, int offset) {
        return offset == 0 || offset == 1 ? 0 : offset - Character.charCount(Character.codePointBefore(text, offset));
    }

    public static int getOffsetAfter(CharSequence text, int offset) {
        int length = text.length();
        return offset == length || offset == length - 1
                ? length : offset + Character.charCount(Character.codePointAt(text, offset));
    }

    public static void copySpansFrom(Spanned source, int start, int end, Class<?> kind, Spannable target, int offset) {
        for (Object span : source.getSpans(start, end, (Class<?>) (kind == null ? Object.class : kind))) {
            int from = Math.max(source.getSpanStart(span), start) - start + offset;
            target.setSpan(span, from, Math.min(source.getSpanEnd(span), end) - start + offset,
                    source.getSpanFlags(span));
        }
    }

    public static void writeToParcel(CharSequence text, Parcel out, int flags) {
        ParcelledText.write(text, out, flags);
    }

    public static boolean isDigitsOnly(CharSequence text) {
        return text.codePoints().allMatch(Character::isDigit);
    }

    public static boolean isGraphic(CharSequence text) {
        return text.codePoints().anyMatch(TextUtils::isVisible);
    }

    public static boolean isGraphic(char unit) {
        return isVisible(unit);
    }

    private static boolean isVisible(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL, Character.FORMAT, Character.SURROGATE, Character.UNASSIGNED -> false;
            default -> !Character.isSpaceChar(point);
        };
    }

    public static int getTrimmedLength(CharSequence text) {
        return text.toString().trim().length();
    }

    public static String htmlEncode(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** Which of the wanted modes would make the character at the offset a capital. */
    public static int getCapsMode(CharSequence text, int offset, int wanted) {
        int always = offset < 0 ? 0 : wanted & CAP_MODE_CHARACTERS;
        if (offset < 0 || (wanted & (CAP_MODE_WORDS | CAP_MODE_SENTENCES)) == 0) {
            return always;
        }
        int word = skipBack(text, offset, unit -> isQuoteOr(unit, Character.START_PUNCTUATION));
        int gap = skipBack(text, word, unit -> unit == ' ' || unit == '\t');
        if (gap == 0 || text.charAt(gap - 1) == '\n') {
            return always | CAP_MODE_WORDS;
        }
        if (gap == word) {
            return always;
        }
        if ((wanted & CAP_MODE_SENTENCES) == 0) {
            return always | CAP_MODE_WORDS;
        }
        int stop = skipBack(text, gap, unit -> isQuoteOr(unit, Character.END_PUNCTUATION)) - 1;
        if (stop < 0 || ".?!".indexOf(text.charAt(stop)) < 0) {
            return always;
        }
        int letters = skipBack(text, stop, Character::isLetter);
        boolean isAbbreviation = text.charAt(stop) == '.' && letters > 0 && text.charAt(letters - 1) == '.';
        return isAbbreviation ? always : always | CAP_MODE_SENTENCES;
    }

    private static boolean isQuoteOr(int unit, int type) {
        return unit == '"' || unit == '\'' || Character.getType(unit) == type;
    }

    private static int skipBack(CharSequence text, int from, IntPredicate skips) {
        int at = from;
        while (at > 0 && skips.test(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    /** 1 for right to left, and otherwise 0. */
    public static int getLayoutDirectionFromLocale(Locale locale) {
        return locale != null && Scripts.isRightToLeft(locale) ? 1 : 0;
    }
}
