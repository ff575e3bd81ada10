package javax.imageio;

import dalvik.run.Sandbox;

class ImageIO_ {
    /** In the sandbox, streams are buffered in memory and not in temporary files. */
    private static boolean hasCachePermission() {
        return !Sandbox.ENABLED;
    }
}
