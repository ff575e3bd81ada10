package sun.nio.cs;

import java.nio.charset.Charset;

public class StreamEncoder_ {
    private Charset cs;

    public Charset charset() {
        return cs;
    }
}
