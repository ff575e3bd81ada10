package java.lang;

import dalvik.run.Android;
import java.util.Objects;

final class StackTraceElement_ {
    /** The format only says which names of modules and built-in loaders to hide, and the VM gives none. */
    private void computeFormat() {}

    private byte format;
    private int lineNumber;
    private String declaringClass, methodName, fileName;

    /** The VM sets a format only where the line is a DEX address, which Android shows though there is no file. */
    public String toString() {
        String text = original$toString();
        boolean showsAddress = format != 0 || fileName == null && lineNumber >= 0 && Android.ENABLED;
        return showsAddress ? text.substring(0, text.length() - 1) + ":" + lineNumber + ")" : text;
    }

    public int hashCode() {
        if (!Android.ENABLED) {
            return original$hashCode();
        }
        int ofMethod = 31 * declaringClass.hashCode() + methodName.hashCode();
        return 31 * (31 * ofMethod + Objects.hashCode(fileName)) + lineNumber;
    }

    private native int original$hashCode();

    private native String original$toString();
}
