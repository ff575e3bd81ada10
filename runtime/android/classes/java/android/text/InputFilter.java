package android.text;

import java.util.Locale;
import java.util.Objects;

public interface InputFilter {
    /** What to put in place of that part of the source, or null to take it as it is. */
    CharSequence filter(CharSequence source, int start, int end, Spanned target, int targetStart, int targetEnd);

    class AllCaps implements InputFilter {
        private final Locale locale;

        public AllCaps() {
            this(Locale.getDefault());
        }

        public AllCaps(Locale locale) {
            this.locale = Objects.requireNonNull(locale);
        }

        @Override
        public CharSequence filter(CharSequence source, int start, int end, Spanned target, int targetStart,
                int targetEnd) {
            String given = TextUtils.substring(source, start, end);
            String upper = given.toUpperCase(locale);
            if (upper.equals(given)) {
                return null;
            }
            if (!(source instanceof Spanned styled)) {
                return upper;
            }
            SpannableString copy = new SpannableString(upper);
            TextUtils.copySpansFrom(styled, start, end, null, copy, 0);
            return copy;
        }
    }

    class LengthFilter implements InputFilter {
        private final int max;

        public LengthFilter(int max) {
            this.max = max;
        }

        public int getMax() {
            return max;
        }

        @Override
        public CharSequence filter(CharSequence source, int start, int end, Spanned target, int targetStart,
                int targetEnd) {
            int room = max - target.length() + (targetEnd - targetStart);
            if (room <= 0) {
                return "";
            }
            if (room >= end - start) {
                return null;
            }
            return source.subSequence(start,
                    start + room - (Character.isHighSurrogate(source.charAt(start + room - 1)) ? 1 : 0));
        }
    }
}
