package java.io;

import dalvik.run.Define;
import java.nio.charset.Charset;
import sun.nio.cs.UTF_8;

/**
 * The standard streams encode UTF-8 in the VM, and get their writers (with the encoders and buffers behind
 * them) only if they meet half a surrogate pair, whose other half may come with the next call.
 */
public class PrintStream_ extends FilterOutputStream {
    private boolean autoFlush;
    private BufferedWriter textOut;
    private OutputStreamWriter charOut;

    /** Known once it is asked for, or the writers that know it are about to go. */
    @Define private Charset charset;

    @Define
    private PrintStream_(BufferedOutputStream out) {
        super(out);
        autoFlush = true;
    }

    /** A flushing UTF-8 stream whose lines end in a line feed. */
    public static PrintStream standard(FileOutputStream file) {
        return (PrintStream) (Object) new PrintStream_(new BufferedOutputStream(file, 128));
    }

    private synchronized void write(String text) {
        if (!wroteWithoutWriters(text, false)) {
            original$write(text);
        }
    }

    private synchronized void writeln(String text) {
        if (!wroteWithoutWriters(text, true)) {
            original$writeln(text);
        }
    }

    private synchronized void write(char[] text) {
        if (textOut != null || !wroteWithoutWriters(new String(text), false)) {
            original$write(text);
        }
    }

    private synchronized void writeln(char[] text) {
        if (textOut != null || !wroteWithoutWriters(new String(text), true)) {
            original$writeln(text);
        }
    }

    private synchronized void newLine() {
        if (!wroteWithoutWriters("", true)) {
            original$newLine();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            if (textOut == null && out != null) {
                addWriters();
            }
            knownCharset();
            original$close();
        }
    }

    public Charset charset() {
        return knownCharset();
    }

    private synchronized Charset knownCharset() {
        if (charset == null) {
            charset = charOut == null ? UTF_8.INSTANCE : ((OutputStreamWriter_) (Object) charOut).encoderCharset();
        }
        return charset;
    }

    private boolean wroteWithoutWriters(String text, boolean endLine) {
        if (textOut != null || out == null) {
            return false;
        }
        byte[] encoded = encodeUtf8(text, endLine);
        if (encoded == null) {
            addWriters();
            return false;
        }
        ((PrintStream) (Object) this).write(encoded, 0, encoded.length);
        return true;
    }

    private void addWriters() {
        charOut = new OutputStreamWriter(this, UTF_8.INSTANCE);
        textOut = new BufferedWriter(charOut);
    }

    /** Null if the text has an unpaired surrogate. */
    @Define
    private static native byte[] encodeUtf8(String text, boolean endLine);

    private native void original$write(String text);

    private native void original$writeln(String text);

    private native void original$write(char[] text);

    private native void original$writeln(char[] text);

    private native void original$newLine();

    private native void original$close();
}
