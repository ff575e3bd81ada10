package android.view;

public final class WindowManagerImpl implements WindowManager {
    @Override
    public Display getDefaultDisplay() {
        return Display.BUILT_IN;
    }
}
