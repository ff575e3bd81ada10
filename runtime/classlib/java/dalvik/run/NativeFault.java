package dalvik.run;

/** What would have ended the process on a device: an emulated library has crashed, or has broken a rule of JNI. */
final class NativeFault extends Error {
    private static final long serialVersionUID = 1;

    NativeFault(String message) {
        super(message);
    }
}
