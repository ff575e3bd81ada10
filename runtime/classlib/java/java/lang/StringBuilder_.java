package java.lang;

final class StringBuilder_ {
    public StringBuilder repeat(int codePoint, int count) {
        return append(Repetition.of(codePoint, count));
    }

    public StringBuilder repeat(CharSequence text, int count) {
        return append(Repetition.of(text, count));
    }

    public native StringBuilder append(String text);
}
