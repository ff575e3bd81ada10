package java.lang;

final class StackTraceElement_ {
    /** The format only says which names of modules and built-in loaders to hide, and the VM gives none. */
    private void computeFormat() {}

    private byte format;
    private int lineNumber;

    /** The VM sets a format only where the line is a DEX address, which Android shows though there is no file. */
    public String toString() {
        String text = original$toString();
        return format == 0 ? text : text.substring(0, text.length() - 1) + ":" + lineNumber + ")";
    }

    private native String original$toString();
}
