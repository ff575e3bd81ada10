package android.text;

/** What the three kinds of text with spans share. */
abstract class StyledText implements Spanned, GetChars {
    final StringBuilder characters;
    final SpanSet spans = new SpanSet(this);

    StyledText(CharSequence source, int start, int end, boolean takesAllSpans) {
        characters = new StringBuilder(TextUtils.substring(source, start, end));
        spans.copy(source, start, end, 0, span -> takesAllSpans || !(span instanceof NoCopySpan));
    }

    @Override
    public int length() {
        return characters.length();
    }

    @Override
    public char charAt(int index) {
        return characters.charAt(index);
    }

    @Override
    public void getChars(int start, int end, char[] into, int offset) {
        characters.getChars(start, end, into, offset);
    }

    @Override
    public <T> T[] getSpans(int start, int end, Class<T> kind) {
        return spans.within(start, end, kind);
    }

    @Override
    public int getSpanStart(Object span) {
        return spans.start(span);
    }

    @Override
    public int getSpanEnd(Object span) {
        return spans.end(span);
    }

    @Override
    public int getSpanFlags(Object span) {
        return spans.flags(span);
    }

    @Override
    public int nextSpanTransition(int start, int limit, Class<?> kind) {
        return spans.nextTransition(start, limit, kind);
    }

    @Override
    public boolean equals(Object other) {
        return spans.textEquals(other);
    }

    @Override
    public int hashCode() {
        return spans.textHashCode();
    }

    @Override
    public String toString() {
        return characters.toString();
    }
}
