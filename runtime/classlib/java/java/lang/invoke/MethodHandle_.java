package java.lang.invoke;

import dalvik.run.Define;
import java.util.function.Function;

class MethodHandle_ {
    LambdaForm form;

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
