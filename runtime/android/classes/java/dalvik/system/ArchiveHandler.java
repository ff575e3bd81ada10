package dalvik.system;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.util.jar.JarFile;
import sun.net.www.ParseUtil;
import sun.net.www.protocol.jar.Handler;

/**
 * Opens {@code jar:} URLs from an archive that the VM already has open. That works in the sandbox, and for
 * APKs that {@code ZipFile} refuses.
 */
final class ArchiveHandler extends Handler {
    private final BaseDexClassLoader loader;
    private final int entry;
    private final String prefix;

    ArchiveHandler(BaseDexClassLoader loader, int entry, String prefix) {
        this.loader = loader;
        this.entry = entry;
        this.prefix = prefix;
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        // A URL made relative to one of ours inherits this handler, wherever it points.
        return url.getFile().startsWith(prefix) ? new Connection(url) : super.openConnection(url);
    }

    private final class Connection extends JarURLConnection {
        private byte[] contents;

        Connection(URL url) throws MalformedURLException {
            super(url);
        }

        @Override
        public void connect() throws IOException {
            if (!connected) {
                String name = ParseUtil.decode(url.getFile().substring(prefix.length()));
                if (!loader.hasResource(entry, name)) {
                    throw new FileNotFoundException("JAR entry " + name + " not found in " + getJarFileURL().getPath());
                }
                contents = loader.readResource(entry, name);
                connected = true;
            }
        }

        @Override
        public InputStream getInputStream() throws IOException {
            connect();
            return new ByteArrayInputStream(contents);
        }

        @Override
        public long getContentLengthLong() {
            try {
                connect();
                return contents.length;
            } catch (IOException unreadable) {
                return -1;
            }
        }

        @Override
        public String getContentType() {
            String guess = guessContentTypeFromName(url.getPath());
            return guess != null ? guess : "content/unknown";
        }

        @Override
        public JarFile getJarFile() throws IOException {
            URLConnection standard = ArchiveHandler.super.openConnection(url);
            standard.setUseCaches(getUseCaches());
            return ((JarURLConnection) standard).getJarFile();
        }
    }
}
