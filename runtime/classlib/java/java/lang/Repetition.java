package java.lang;

/** What {@code StringBuilder.repeat} and {@code StringBuffer.repeat} append. */
final class Repetition {
    private Repetition() {}

    static String of(int codePoint, int count) {
        return count == 0 ? "" : of(Character.toString(codePoint), count);
    }

    static String of(CharSequence text, int count) {
        return String.valueOf(text).repeat(count);
    }
}
