package android.text;

public class Selection {
    public static final Object SELECTION_START = new NoCopySpan.Concrete();
    public static final Object SELECTION_END = new NoCopySpan.Concrete();

    private Selection() {}

    public static int getSelectionStart(CharSequence text) {
        return text instanceof Spanned styled ? styled.getSpanStart(SELECTION_START) : -1;
    }

    public static int getSelectionEnd(CharSequence text) {
        return text instanceof Spanned styled ? styled.getSpanStart(SELECTION_END) : -1;
    }

    public static void setSelection(Spannable text, int start, int end) {
        if (start != getSelectionStart(text) || end != getSelectionEnd(text)) {
            text.setSpan(SELECTION_START, start, start, Spanned.SPAN_POINT_POINT | Spanned.SPAN_INTERMEDIATE);
            text.setSpan(SELECTION_END, end, end, Spanned.SPAN_POINT_POINT);
        }
    }

    public static void setSelection(Spannable text, int index) {
        setSelection(text, index, index);
    }

    public static void selectAll(Spannable text) {
        setSelection(text, 0, text.length());
    }

    public static void extendSelection(Spannable text, int index) {
        if (index != getSelectionEnd(text)) {
            text.setSpan(SELECTION_END, index, index, Spanned.SPAN_POINT_POINT);
        }
    }

    public static void removeSelection(Spannable text) {
        text.removeSpan(SELECTION_START);
        text.removeSpan(SELECTION_END);
    }
}
