package dalvik.system;

/** On Android this is the top frame of {@code Thread.getStackTrace}, and code counts on that. */
public final class VMStack {
    private VMStack() {}

    public static native StackTraceElement[] getThreadStackTrace(Thread thread);
}
