package sun.net.www.protocol.jrt;

import dalvik.run.LibraryResources;
import java.net.URL;
import java.net.URLConnection;

class Handler_ {
    protected URLConnection openConnection(URL url) {
        return new LibraryResources(url);
    }
}
