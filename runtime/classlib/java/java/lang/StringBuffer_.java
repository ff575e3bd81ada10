package java.lang;

final class StringBuffer_ {
    public synchronized StringBuffer repeat(int codePoint, int count) {
        return append(Repetition.of(codePoint, count));
    }

    public synchronized StringBuffer repeat(CharSequence text, int count) {
        return append(Repetition.of(text, count));
    }

    public native StringBuffer append(String text);
}
