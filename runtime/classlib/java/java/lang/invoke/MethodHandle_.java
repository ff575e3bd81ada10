package java.lang.invoke;

import dalvik.run.Define;
import java.util.function.Function;

class MethodHandle_ {
    @Define
    private static final int MOST_EARLIER_CONVERSIONS = 7;

    LambdaForm form;
    MethodHandle asTypeCache;

    /** What the cache held before, the latest first. The compiler looks in both. */
    @Define
    private MethodHandle[] earlierConversions;

    /** The library remembers one conversion, so two inexact calls of one handle would each undo the other's. */
    private MethodHandle asTypeCached(MethodType wanted) {
        MethodHandle latest = asTypeCache;
        return latest == null || latest.type() == wanted ? latest : earlierConversion(wanted, latest);
    }

    /** If there is none, the caller is about to replace {@code latest}. */
    private MethodHandle earlierConversion(MethodType wanted, MethodHandle latest) {
        MethodHandle[] earlier = earlierConversions;
        if (earlier == null) {
            earlierConversions = earlier = new MethodHandle[MOST_EARLIER_CONVERSIONS];
        }
        for (MethodHandle conversion : earlier) {
            if (conversion != null && conversion.type() == wanted) {
                return conversion;
            }
        }
        if (earlier[0] != latest) {
            System.arraycopy(earlier, 0, earlier, 1, earlier.length - 1);
            earlier[0] = latest;
        }
        return null;
    }

    /** The form is final, but a handle drops its class's initialization barrier, stops counting, or is customized. */
    void updateForm(Function<LambdaForm, LambdaForm> updater) {
        LambdaForm before = form;
        original$updateForm(updater);
        if (form != before) {
            entryChanged(this);
        }
    }

    private native void original$updateForm(Function<LambdaForm, LambdaForm> updater);

    /** Tells the compiler that a handle, or every handle of a form, now runs another method. */
    @Define
    static native void entryChanged(Object handleOrForm);
}
