package sun.reflect.annotation;

import dalvik.run.Android;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

class AnnotationInvocationHandler_ {
    private Class<? extends Annotation> type;
    private Map<String, Object> memberValues;

    /** Android names every member, in the order of DEX, and quotes nothing. */
    private String toStringImpl() {
        if (!Android.ENABLED) {
            return original$toStringImpl();
        }
        StringJoiner members = new StringJoiner(", ", "@" + type.getName() + "(", ")");
        new TreeMap<>(memberValues).forEach((name, value) -> members.add(name + "=" + plainly(value)));
        return members.toString();
    }

    private static String plainly(Object value) {
        if (!value.getClass().isArray()) {
            return value.toString();
        }
        StringJoiner elements = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < Array.getLength(value); i++) {
            elements.add(Array.get(value, i).toString());
        }
        return elements.toString();
    }

    private native String original$toStringImpl();
}
