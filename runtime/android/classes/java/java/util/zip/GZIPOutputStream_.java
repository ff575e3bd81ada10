package java.util.zip;

import dalvik.run.Android;
import java.io.FilterOutputStream;
import java.io.IOException;

class GZIPOutputStream_ extends FilterOutputStream {
    GZIPOutputStream_() {
        super(null);
    }

    /** The last byte names the operating system, and Android leaves it 0. */
    private void writeHeader() throws IOException {
        if (Android.ENABLED) {
            out.write(new byte[] {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, 0});
        } else {
            original$writeHeader();
        }
    }

    private native void original$writeHeader() throws IOException;
}
