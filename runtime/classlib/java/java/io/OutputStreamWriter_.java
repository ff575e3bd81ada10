package java.io;

import java.nio.charset.Charset;
import sun.nio.cs.StreamEncoder_;

class OutputStreamWriter_ {
    private StreamEncoder_ se;

    final Charset encoderCharset() {
        return se.charset();
    }
}
