package android.util;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** A file that is written beside itself and then renamed, so that it is never seen half done. */
public class AtomicFile {
    private final File base;
    private final File draft;
    /** What old versions of Android left behind when a write failed. */
    private final File backup;

    public AtomicFile(File base) {
        this.base = base;
        draft = new File(base + ".new");
        backup = new File(base + ".bak");
    }

    public File getBaseFile() {
        return base;
    }

    public void delete() {
        List.of(base, draft, backup).forEach(File::delete);
    }

    public long getLastModifiedTime() {
        return (backup.exists() ? backup : base).lastModified();
    }

    public FileOutputStream startWrite() throws IOException {
        backup.renameTo(base);
        File folder = draft.getAbsoluteFile().getParentFile();
        if (!folder.isDirectory() && !folder.mkdirs()) {
            throw new IOException("Failed to create directory for " + draft);
        }
        return new FileOutputStream(draft);
    }

    public void finishWrite(FileOutputStream out) {
        if (out != null && !(close(out) & draft.renameTo(base))) {
            Log.e("AtomicFile", "Failed to write " + base);
        }
    }

    public void failWrite(FileOutputStream out) {
        if (out != null) {
            close(out);
            draft.delete();
        }
    }

    private static boolean close(FileOutputStream out) {
        try (out) {
            if (out.getFD().valid()) {
                out.getFD().sync();
            }
            return true;
        } catch (IOException failure) {
            return false;
        }
    }

    public FileInputStream openRead() throws FileNotFoundException {
        backup.renameTo(base);
        if (base.exists()) {
            draft.delete();
        }
        return new FileInputStream(base);
    }

    public byte[] readFully() throws IOException {
        try (InputStream in = openRead()) {
            return in.readAllBytes();
        }
    }

    @Override
    public String toString() {
        return "AtomicFile[" + base + "]";
    }
}
