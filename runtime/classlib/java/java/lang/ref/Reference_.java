package java.lang.ref;

/** No thread starts here: the VM starts the reference handler when a collection first has work for it. */
public abstract class Reference_ {
    private static Object processPendingLock;

    static {
        processPendingLock = new Object();
    }

    /** The body of that thread. */
    private static void handleReferences() {
        while (true) {
            processPendingReferences();
        }
    }

    static native boolean waitForReferenceProcessing() throws InterruptedException;

    private static native void processPendingReferences();
}
