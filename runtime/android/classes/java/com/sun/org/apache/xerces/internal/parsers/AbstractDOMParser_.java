package com.sun.org.apache.xerces.internal.parsers;

import dalvik.run.Android;

class AbstractDOMParser_ {
    protected boolean fDeferNodeExpansion;

    /** A node that is made on demand gets its attributes last to first. */
    public void reset() {
        original$reset();
        fDeferNodeExpansion &= !Android.ENABLED;
    }

    private native void original$reset();
}
