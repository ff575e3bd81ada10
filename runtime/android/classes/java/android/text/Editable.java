package android.text;

public interface Editable extends CharSequence, GetChars, Spannable, Appendable {
    Editable replace(int start, int end, CharSequence source, int sourceStart, int sourceEnd);

    Editable replace(int start, int end, CharSequence source);

    Editable insert(int at, CharSequence source, int start, int end);

    Editable insert(int at, CharSequence source);

    Editable delete(int start, int end);

    @Override
    Editable append(CharSequence source);

    @Override
    Editable append(CharSequence source, int start, int end);

    @Override
    Editable append(char unit);

    void clear();

    void clearSpans();

    void setFilters(InputFilter[] filters);

    InputFilter[] getFilters();

    class Factory {
        private static final Factory INSTANCE = new Factory();

        public static Factory getInstance() {
            return INSTANCE;
        }

        public Editable newEditable(CharSequence source) {
            return new SpannableStringBuilder(source);
        }
    }
}
