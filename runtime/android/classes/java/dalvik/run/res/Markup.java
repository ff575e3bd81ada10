package dalvik.run.res;

import android.graphics.Color;
import android.text.Annotation;
import android.text.SpannableString;
import android.text.Spanned;
import android.text.SpannedString;
import android.text.style.AbsoluteSizeSpan;
import android.text.style.BackgroundColorSpan;
import android.text.style.BulletSpan;
import android.text.style.ForegroundColorSpan;
import android.text.style.RelativeSizeSpan;
import android.text.style.StrikethroughSpan;
import android.text.style.StyleSpan;
import android.text.style.SubscriptSpan;
import android.text.style.SuperscriptSpan;
import android.text.style.TypefaceSpan;
import android.text.style.URLSpan;
import android.text.style.UnderlineSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the markup of a string resource into spans. */
final class Markup {
    private static final int BOLD = 1, ITALIC = 2;

    private final String plain;
    private SpannableString marked;

    Markup(String plain) {
        this.plain = plain;
    }

    /** A tag is a name and then its attributes, as in {@code a;href=x}. One that Android does not know is dropped. */
    void mark(String tag, int start, int end) {
        if (tag == null || start < 0 || start > end || end > plain.length()) {
            return;
        }
        marked = marked == null ? new SpannableString(plain) : marked;
        for (Object span : spansFor(tag.split(";"))) {
            marked.setSpan(span, start, end, Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
        }
    }

    CharSequence finish() {
        return marked == null ? plain : new SpannedString(marked);
    }

    private static List<Object> spansFor(String[] tag) {
        List<Object> spans = new ArrayList<>();
        switch (tag.length == 0 ? "" : tag[0]) {
            case "b" -> spans.add(new StyleSpan(BOLD));
            case "i" -> spans.add(new StyleSpan(ITALIC));
            case "u" -> spans.add(new UnderlineSpan());
            case "tt" -> spans.add(new TypefaceSpan("monospace"));
            case "big" -> spans.add(new RelativeSizeSpan(1.25f));
            case "small" -> spans.add(new RelativeSizeSpan(0.8f));
            case "sub" -> spans.add(new SubscriptSpan());
            case "sup" -> spans.add(new SuperscriptSpan());
            case "strike" -> spans.add(new StrikethroughSpan());
            case "li" -> spans.add(new BulletSpan(10));
            default -> {
                for (int i = 1; i < tag.length; i++) {
                    String[] pair = tag[i].split("=", 2);
                    if (pair.length == 2) {
                        spanFor(tag[0], pair[0], pair[1]).ifPresent(spans::add);
                    }
                }
            }
        }
        return spans;
    }

    private static Optional<Object> spanFor(String tag, String attribute, String value) {
        return Optional.ofNullable(
                tag.equals("annotation") ? new Annotation(attribute, value) : switch (tag + " " + attribute) {
            case "a href" -> new URLSpan(value);
            case "font size" -> new AbsoluteSizeSpan(Integer.parseInt(value), true);
            case "font face" -> new TypefaceSpan(value);
            case "font color", "font fgcolor" -> new ForegroundColorSpan(colorOrBlack(value));
            case "font bgcolor" -> new BackgroundColorSpan(colorOrBlack(value));
            default -> null;
        });
    }

    private static int colorOrBlack(String text) {
        try {
            return Color.parseColor(text);
        } catch (IllegalArgumentException | IndexOutOfBoundsException unknown) {
            return Color.BLACK;
        }
    }
}
