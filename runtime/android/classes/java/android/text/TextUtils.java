package android.text;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The helpers that need no styled text. */
public class TextUtils {
    public static final Parcelable.Creator<CharSequence> CHAR_SEQUENCE_CREATOR = Creators.of(in -> {
        in.readInt();
        return in.readString8();
    }, CharSequence[]::new);

    private TextUtils() {}

    public static void writeToParcel(CharSequence text, Parcel out, int flags) {
        out.writeInt(1);
        out.writeString8(text == null ? null : text.toString());
    }

    public static boolean isEmpty(CharSequence text) {
        return text == null || text.length() == 0;
    }

    public static boolean equals(CharSequence first, CharSequence second) {
        return first == null || second == null ? first == second : CharSequence.compare(first, second) == 0;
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

    public static CharSequence concat(CharSequence... parts) {
        return parts.length == 1 ? parts[0] : join("", parts);
    }

    public static String substring(CharSequence text, int start, int end) {
        return text.subSequence(start, end).toString();
    }

    public static int indexOf(CharSequence text, char wanted) {
        return text.toString().indexOf(wanted);
    }

    public static int indexOf(CharSequence text, char wanted, int start) {
        return text.toString().indexOf(wanted, start);
    }

    public static int indexOf(CharSequence text, CharSequence wanted) {
        return text.toString().indexOf(wanted.toString());
    }

    public static int lastIndexOf(CharSequence text, char wanted) {
        return text.toString().lastIndexOf(wanted);
    }

    public static boolean isDigitsOnly(CharSequence text) {
        return text.codePoints().allMatch(Character::isDigit);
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
}
