package dalvik.run.res;

import dalvik.run.Apk;
import dalvik.run.Missing;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One APK: a part of the app, or a file that it has added to an asset manager. */
public abstract class Archive {
    private static final String TABLE = "resources.arsc";
    private static List<Archive> ofApp;

    public final String origin;
    private ResourceTable table;
    private Boolean isUncompiled;

    private Archive(String origin) {
        this.origin = origin;
    }

    /** Null if there is no such entry. */
    public abstract byte[] read(String name) throws IOException;

    public abstract List<String> names();

    /** The base first. There is none if the program came in a DEX file. */
    public static synchronized List<Archive> ofApp() {
        if (ofApp == null) {
            List<Archive> splits = new ArrayList<>();
            for (String name : Apk.splitNames()) {
                splits.add(new Split(name, splits.size()));
            }
            ofApp = List.copyOf(splits);
        }
        return ofApp;
    }

    public static Archive open(String path) throws IOException {
        return path.equals(Apk.path()) && !ofApp().isEmpty() ? ofApp().get(0) : new Zip(path);
    }

    /** Whether it has resources in a form that only the build tools read. If so, they are listed as missing. */
    public synchronized boolean reportIfUncompiled() {
        if (isUncompiled == null) {
            List<String> names = names();
            isUncompiled = !names.contains(TABLE)
                    && (names.contains("resources.pb") || names.contains("res/values/values.xml"));
        }
        if (isUncompiled) {
            Missing.note(TABLE);
        }
        return isUncompiled;
    }

    synchronized ResourceTable table() {
        if (table == null) {
            if (reportIfUncompiled()) {
                throw new NoSuchFieldError(origin + ": the resources of an App Bundle or a library are not read;"
                        + " use an APK that is built from it");
            }
            try {
                table = new ResourceTable(read(TABLE), origin + "!" + TABLE);
            } catch (IOException cause) {
                throw new IllegalStateException(cause.getMessage(), cause);
            }
        }
        return table;
    }

    private static final class Split extends Archive {
        private final int number;

        Split(String origin, int number) {
            super(origin);
            this.number = number;
        }

        @Override
        public byte[] read(String name) throws IOException {
            return Apk.read(number, name);
        }

        @Override
        public List<String> names() {
            return Arrays.asList(Apk.entryNames(number));
        }
    }

    private static final class Zip extends Archive {
        private final ZipFile file;

        Zip(String path) throws IOException {
            super(path);
            file = new ZipFile(path);
        }

        @Override
        public byte[] read(String name) throws IOException {
            ZipEntry entry = file.getEntry(name);
            if (entry == null || entry.isDirectory()) {
                return null;
            }
            try (InputStream contents = file.getInputStream(entry)) {
                return contents.readAllBytes();
            }
        }

        @Override
        public List<String> names() {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }
}
