package sun.awt;

import java.awt.GraphicsDevice;
import java.awt.HeadlessException;
import sun.java2d.SunGraphicsEnvironment;

final class ScreenlessEnvironment extends SunGraphicsEnvironment {
    @Override
    protected int getNumScreens() {
        return 0;
    }

    @Override
    protected GraphicsDevice makeScreenDevice(int number) {
        throw new HeadlessException();
    }

    @Override
    public boolean isDisplayLocal() {
        return false;
    }
}
