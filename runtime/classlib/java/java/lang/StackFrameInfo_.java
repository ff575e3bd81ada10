package java.lang;

import dalvik.run.Define;
import java.lang.invoke.MethodType;

/** A frame is the VM's word for a method and an offset in it, so that walking needs no {@code MemberName}. */
abstract class StackFrameInfo_ {
    private boolean retainClassRef;
    private int bci;
    private volatile StackTraceElement ste;

    @Define private int method;

    /** Keeps the method from being unloaded. */
    @Define private Class<?> holder;

    @Define
    StackFrameInfo_(StackWalker walker) {
        retainClassRef = walker.retainClassRef;
    }

    void standFor(int method, int offset) {
        this.method = method;
        holder = classOf(method);
        bci = offset;
        ste = null;
    }

    Class<?> declaringClass() {
        return holder;
    }

    public String getMethodName() {
        return nameOf(method);
    }

    public MethodType getMethodType() {
        ensureRetainClassRefEnabled();
        return MethodType.fromMethodDescriptorString(getDescriptor(), declaringClass().getClassLoader0());
    }

    public String getDescriptor() {
        return descriptorOf(method);
    }

    public boolean isNativeMethod() {
        return toStackTraceElement().isNativeMethod();
    }

    @Define
    static native Class<?> classOf(int method);

    @Define
    private static native String nameOf(int method);

    @Define
    private static native String descriptorOf(int method);

    public abstract StackTraceElement toStackTraceElement();

    private native void ensureRetainClassRefEnabled();
}
