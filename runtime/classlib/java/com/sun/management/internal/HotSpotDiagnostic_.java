package com.sun.management.internal;

class HotSpotDiagnostic_ {
    private void dumpHeap0(String file, boolean onlyLive) {
        throw new UnsupportedOperationException("dalvik-run cannot dump its heap");
    }
}
