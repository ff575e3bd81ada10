package java.lang;

import dalvik.run.Define;
import dalvik.system.VMStack;

class Thread_ {
    private ClassLoader contextClassLoader;

    public ClassLoader getContextClassLoader() {
        return ClassLoader_.constructed(contextClassLoader);
    }

    public StackTraceElement[] getStackTrace() {
        Thread thread = (Thread) (Object) this;
        if (thread != Thread.currentThread()) {
            return original$getStackTrace();
        }
        return looksLikeAndroid() ? VMStack.getThreadStackTrace(thread) : new Exception().getStackTrace();
    }

    @Define
    private static native boolean looksLikeAndroid();

    private native StackTraceElement[] original$getStackTrace();
}
