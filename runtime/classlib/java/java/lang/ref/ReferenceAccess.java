package java.lang.ref;

import jdk.internal.access.JavaLangRefAccess;

/** What the rest of the library may ask of this package. */
public final class ReferenceAccess implements JavaLangRefAccess {
    @Override
    public boolean waitForReferenceProcessing() throws InterruptedException {
        return Reference_.waitForReferenceProcessing();
    }

    /** Waits for the handler first, so that what the last collection found is finalized by this call. */
    @Override
    public void runFinalization() {
        try {
            while (waitForReferenceProcessing()) {}
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        Finalizer.runFinalization();
    }
}
