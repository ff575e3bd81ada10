package sun.java2d.marlin;

import dalvik.run.Sandbox;

class Renderer_ {
    /** It keeps edges in raw memory, as much as a shape asks for, and checks no bounds. */
    Renderer init(int left, int top, int width, int height, int windingRule) {
        if (Sandbox.ENABLED) {
            throw Sandbox.denial("raw memory, which antialiasing uses");
        }
        return original$init(left, top, width, height, windingRule);
    }

    private native Renderer original$init(int left, int top, int width, int height, int windingRule);
}
