package sun.awt;

import java.awt.GraphicsEnvironment;
import java.awt.Toolkit;

class PlatformGraphicsInfo_ {
    public static GraphicsEnvironment createGE() {
        return new ScreenlessEnvironment();
    }

    public static Toolkit createToolkit() {
        return new ScreenlessToolkit();
    }
}
