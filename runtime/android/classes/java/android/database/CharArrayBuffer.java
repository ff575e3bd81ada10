package android.database;

public final class CharArrayBuffer {
    public char[] data;
    public int sizeCopied;

    public CharArrayBuffer(int size) {
        this(new char[size]);
    }

    public CharArrayBuffer(char[] data) {
        this.data = data;
    }
}
