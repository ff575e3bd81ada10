package java.awt;

/** There is no display, whatever {@code java.awt.headless} says. */
abstract class GraphicsEnvironment_ {
    private static boolean getHeadlessProperty() {
        return true;
    }

    static String getHeadlessMessage() {
        return "this needs a display, and dalvik-run has none";
    }
}
