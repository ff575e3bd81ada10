package android.os;

import dalvik.run.app.Profile;
import java.nio.file.Path;
import java.util.List;

/** The sizes of the profile's storage, which the data and shared folders both lie on. */
public class StatFs {
    private static final int BLOCK_SIZE = 4096;
    private static final List<String> MOUNTS = List.of("/data", "/storage", "/sdcard", "/system");

    public StatFs(String path) {
        restat(path);
    }

    public void restat(String path) {
        if (MOUNTS.stream().noneMatch(Path.of(path)::startsWith)) {
            throw new IllegalArgumentException("Invalid path: " + path);
        }
    }

    public long getTotalBytes() {
        return (long) Profile.number("storage.total_mb") << 20;
    }

    public long getFreeBytes() {
        return (long) Profile.number("storage.free_mb") << 20;
    }

    public long getAvailableBytes() {
        return getFreeBytes();
    }

    public long getBlockSizeLong() {
        return BLOCK_SIZE;
    }

    public long getBlockCountLong() {
        return getTotalBytes() / BLOCK_SIZE;
    }

    public long getFreeBlocksLong() {
        return getFreeBytes() / BLOCK_SIZE;
    }

    public long getAvailableBlocksLong() {
        return getFreeBlocksLong();
    }

    public int getBlockSize() {
        return BLOCK_SIZE;
    }

    public int getBlockCount() {
        return (int) getBlockCountLong();
    }

    public int getFreeBlocks() {
        return (int) getFreeBlocksLong();
    }

    public int getAvailableBlocks() {
        return getFreeBlocks();
    }
}
