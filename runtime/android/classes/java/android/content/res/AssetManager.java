package android.content.res;

import dalvik.run.Apk;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.TreeSet;

public final class AssetManager implements AutoCloseable {
    private static final String ROOT = "assets/";

    public InputStream open(String name) throws IOException {
        byte[] contents = name.isEmpty() || name.endsWith("/") ? null : Apk.read(0, ROOT.concat(name));
        if (contents == null) {
            throw new FileNotFoundException(name);
        }
        return new ByteArrayInputStream(contents);
    }

    /** The mode is only a hint of how the asset will be read. */
    public InputStream open(String name, int accessMode) throws IOException {
        return open(name);
    }

    /** The files and folders that are directly in a folder, in order. */
    public String[] list(String folder) throws IOException {
        String prefix = ROOT.concat(folder.isEmpty() || folder.endsWith("/") ? folder : folder.concat("/"));
        TreeSet<String> children = new TreeSet<>();
        for (String name : Apk.entryNames(0)) {
            if (name.startsWith(prefix) && name.length() > prefix.length()) {
                int slash = name.indexOf('/', prefix.length());
                children.add(name.substring(prefix.length(), slash < 0 ? name.length() : slash));
            }
        }
        return children.toArray(new String[0]);
    }

    @Override
    public void close() {}
}
