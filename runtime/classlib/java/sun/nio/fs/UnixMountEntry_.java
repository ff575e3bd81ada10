package sun.nio.fs;

import java.nio.charset.StandardCharsets;

class UnixMountEntry_ {
    private byte[] name;
    private byte[] dir;
    private byte[] fstype;
    private byte[] opts;

    /** The entry for a line of a table of mounts, whose bytes were read as Latin-1. */
    static UnixMountEntry of(String[] columns) {
        UnixMountEntry_ entry = new UnixMountEntry_();
        entry.name = unescape(columns[0]);
        entry.dir = unescape(columns[1]);
        entry.fstype = unescape(columns[2]);
        entry.opts = unescape(columns[3]);
        return (UnixMountEntry) (Object) entry;
    }

    private static byte[] unescape(String column) {
        String text = column.replace("\\040", " ").replace("\\011", "\t").replace("\\012", "\n");
        return text.replace("\\134", "\\").getBytes(StandardCharsets.ISO_8859_1);
    }
}
