package dalvik.run.res;

import android.util.TypedValue;
import java.util.List;

/** A start tag, an end tag or some text, of the kinds of {@link XmlPullParser}. For text, {@code name} holds it. */
public record XmlEvent(int kind, int line, String namespace, String name, List<Attribute> attributes) {
    public static final String ANDROID = "http://schemas.android.com/apk/res/android";

    /** {@code id} is the resource that the name stands for, or 0. {@code raw} is what was written, if that was kept. */
    public record Attribute(String namespace, String name, int id, String raw, TypedValue value) {
        public String text() {
            if (raw != null) {
                return raw;
            }
            CharSequence coerced = value.coerceToString();
            return coerced == null ? null : coerced.toString();
        }
    }
}
