package java.lang;

abstract class AbstractStringBuilder_ {
    byte[] value;
    byte coder;
    int count;

    /** A long run is narrowed at once. The library's loop has the rest, and a run that needs a wider array. */
    private void appendChars(char[] chars, int from, int end) {
        int length = end - from;
        if (length >= 16 && coder == String.LATIN1 && StringUTF16.compress(chars, from, value, count, length) == length) {
            count += length;
        } else {
            original$appendChars(chars, from, end);
        }
    }

    private native void original$appendChars(char[] chars, int from, int end);
}
