package android.text;

import dalvik.run.framework.Scripts;
import java.util.Locale;
import java.util.function.Predicate;

public class TextDirectionHeuristics {
    public static final TextDirectionHeuristic LTR = new Rule(text -> false);
    public static final TextDirectionHeuristic RTL = new Rule(text -> true);
    public static final TextDirectionHeuristic FIRSTSTRONG_LTR = new Rule(text -> firstStrongIsRtl(text, false));
    public static final TextDirectionHeuristic FIRSTSTRONG_RTL = new Rule(text -> firstStrongIsRtl(text, true));
    public static final TextDirectionHeuristic ANYRTL_LTR =
            new Rule(text -> text.codePoints().anyMatch(TextDirectionHeuristics::isRtl));
    public static final TextDirectionHeuristic LOCALE = new Rule(text -> Scripts.isRightToLeft(Locale.getDefault()));

    private record Rule(Predicate<String> test) implements TextDirectionHeuristic {
        @Override
        public boolean isRtl(char[] text, int start, int count) {
            return isRtl(new String(text), start, count);
        }

        @Override
        public boolean isRtl(CharSequence text, int start, int count) {
            if (text == null || start < 0 || count < 0 || text.length() - count < start) {
                throw new IllegalArgumentException();
            }
            return test.test(TextUtils.substring(text, start, start + count));
        }
    }

    private static boolean isRtl(int point) {
        byte direction = Character.getDirectionality(point);
        return direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
                || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
    }

    private static boolean firstStrongIsRtl(String text, boolean fallback) {
        for (int point : text.codePoints().toArray()) {
            if (isRtl(point) || Character.getDirectionality(point) == Character.DIRECTIONALITY_LEFT_TO_RIGHT) {
                return isRtl(point);
            }
        }
        return fallback;
    }
}
