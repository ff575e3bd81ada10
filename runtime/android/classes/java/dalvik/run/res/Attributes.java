package dalvik.run.res;

import android.util.TypedValue;
import java.util.HashMap;
import java.util.Map;

/** The values that styles give to attributes: the contents of a theme, or of one style and its parents. */
public final class Attributes {
    private static final int MOST_PARENTS = 100;

    private final Map<Integer, TypedValue> values = new HashMap<>();

    /** A style of Android's own that should have contributed, or 0. */
    private int lackingStyle;

    /** Without {@code force}, an attribute that has a value keeps it. */
    public synchronized void apply(Resolver resolver, int style, boolean force) {
        Map<Integer, TypedValue> own = new HashMap<>();
        for (int depth = 0; style != 0 && depth < MOST_PARENTS; depth++) {
            if (SystemResources.lacks(style)) {
                lackingStyle = style;
                break;
            }
            Bag bag = resolver.bag(style);
            if (bag == null) {
                break;
            }
            for (int i = 0; i < bag.keys().length; i++) {
                own.putIfAbsent(bag.keys()[i], bag.values()[i]);
            }
            style = bag.parent();
        }
        own.forEach(force ? values::put : values::putIfAbsent);
    }

    /** Null if it has none. That is reported if one of Android's styles might have had one. */
    public synchronized TypedValue get(int attribute) {
        TypedValue value = values.get(attribute);
        if (value == null && lackingStyle != 0 && SystemResources.lacks(attribute)) {
            SystemResources.note(lackingStyle);
        }
        return value;
    }

    /**
     * What a value such as {@code ?attr/colorAccent} stands for, or null if that is not set. Any other stays as it is.
     */
    public TypedValue substitute(TypedValue value) {
        for (int step = 0; value != null && value.type == TypedValue.TYPE_ATTRIBUTE; step++) {
            value = step < Resolver.MOST_REFERENCES ? get(value.data) : null;
        }
        return value;
    }
}
