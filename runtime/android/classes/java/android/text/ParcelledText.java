package android.text;

import android.os.Parcel;
import android.text.style.AbsoluteSizeSpan;
import android.text.style.AlignmentSpan;
import android.text.style.BackgroundColorSpan;
import android.text.style.BulletSpan;
import android.text.style.CharacterStyle;
import android.text.style.ForegroundColorSpan;
import android.text.style.LeadingMarginSpan;
import android.text.style.LocaleSpan;
import android.text.style.QuoteSpan;
import android.text.style.RelativeSizeSpan;
import android.text.style.ScaleXSpan;
import android.text.style.StrikethroughSpan;
import android.text.style.StyleSpan;
import android.text.style.SubscriptSpan;
import android.text.style.SuperscriptSpan;
import android.text.style.TypefaceSpan;
import android.text.style.URLSpan;
import android.text.style.UnderlineSpan;
import java.util.Objects;
import java.util.function.Function;

/** Text in a parcel, with those of its spans that the platform knows. */
final class ParcelledText {
    private static final int STYLED = 0;
    private static final int PLAIN = 1;

    private ParcelledText() {}

    static void write(CharSequence text, Parcel out, int flags) {
        out.writeInt(text instanceof Spanned ? STYLED : PLAIN);
        out.writeString8(Objects.toString(text, null));
        if (text instanceof Spanned styled) {
            for (Object span : styled.getSpans(0, text.length(), Object.class)) {
                Object style = span instanceof CharacterStyle wrapper ? wrapper.getUnderlying() : span;
                if (style instanceof ParcelableSpan known && reader(known.getSpanTypeId()) != null) {
                    out.writeInt(known.getSpanTypeId());
                    known.writeToParcel(out, flags);
                    out.writeInt(styled.getSpanStart(span));
                    out.writeInt(styled.getSpanEnd(span));
                    out.writeInt(styled.getSpanFlags(span));
                }
            }
            out.writeInt(0);
        }
    }

    static CharSequence read(Parcel in) {
        int kind = in.readInt();
        String plain = in.readString8();
        if (plain == null || kind == PLAIN) {
            return plain;
        }
        SpannableString text = new SpannableString(plain);
        for (int type = in.readInt(); type != 0; type = in.readInt()) {
            if (reader(type) == null) {
                throw new RuntimeException("bogus span encoding " + type);
            }
            text.setSpan(reader(type).apply(in), in.readInt(), in.readInt(), in.readInt());
        }
        return text;
    }

    private static Function<Parcel, Object> reader(int type) {
        return switch (type) {
            case 1 -> AlignmentSpan.Standard::new;
            case 2 -> ForegroundColorSpan::new;
            case 3 -> RelativeSizeSpan::new;
            case 4 -> ScaleXSpan::new;
            case 5 -> StrikethroughSpan::new;
            case 6 -> UnderlineSpan::new;
            case 7 -> StyleSpan::new;
            case 8 -> BulletSpan::new;
            case 9 -> QuoteSpan::new;
            case 10 -> LeadingMarginSpan.Standard::new;
            case 11 -> URLSpan::new;
            case 12 -> BackgroundColorSpan::new;
            case 13 -> TypefaceSpan::new;
            case 14 -> SuperscriptSpan::new;
            case 15 -> SubscriptSpan::new;
            case 16 -> AbsoluteSizeSpan::new;
            case 18 -> Annotation::new;
            case 23 -> LocaleSpan::new;
            default -> null;
        };
    }
}
