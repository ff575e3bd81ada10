package sun.awt;

import java.awt.Frame;
import java.awt.HeadlessException;
import java.awt.PrintJob;
import java.awt.SystemTray;
import java.awt.TrayIcon;
import java.awt.Window;
import java.awt.datatransfer.Clipboard;
import java.awt.font.TextAttribute;
import java.awt.im.InputMethodHighlight;
import java.awt.im.spi.InputMethodDescriptor;
import java.awt.peer.FramePeer;
import java.awt.peer.KeyboardFocusManagerPeer;
import java.awt.peer.SystemTrayPeer;
import java.awt.peer.TrayIconPeer;
import java.util.Map;
import java.util.Properties;
import sun.awt.datatransfer.DataTransferer;

/** What {@link HeadlessToolkit} wraps, for the event queue and images that it inherits. */
final class ScreenlessToolkit extends SunToolkit {
    @Override
    public void sync() {}

    /** Null lets {@code java.datatransfer} use its own tables. */
    @Override
    public DataTransferer getDataTransferer() {
        return null;
    }

    @Override
    public boolean isTraySupported() {
        return false;
    }

    @Override
    public boolean isDesktopSupported() {
        return false;
    }

    @Override
    public boolean isTaskbarSupported() {
        return false;
    }

    @Override
    protected boolean syncNativeQueue(long timeout) {
        return false;
    }

    @Override
    public FramePeer createLightweightFrame(LightweightFrame frame) {
        throw new HeadlessException();
    }

    @Override
    public TrayIconPeer createTrayIcon(TrayIcon icon) {
        throw new HeadlessException();
    }

    @Override
    public SystemTrayPeer createSystemTray(SystemTray tray) {
        throw new HeadlessException();
    }

    @Override
    public KeyboardFocusManagerPeer getKeyboardFocusManagerPeer() {
        throw new HeadlessException();
    }

    @Override
    public void grab(Window window) {
        throw new HeadlessException();
    }

    @Override
    public void ungrab(Window window) {
        throw new HeadlessException();
    }

    @Override
    public int getScreenResolution() {
        throw new HeadlessException();
    }

    @Override
    public PrintJob getPrintJob(Frame frame, String title, Properties properties) {
        throw new HeadlessException();
    }

    @Override
    public void beep() {
        throw new HeadlessException();
    }

    @Override
    public Clipboard getSystemClipboard() {
        throw new HeadlessException();
    }

    @Override
    public Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight) {
        throw new HeadlessException();
    }

    @Override
    public InputMethodDescriptor getInputMethodAdapterDescriptor() {
        throw new HeadlessException();
    }
}
