package android.system;

public final class StructStat {
    public final long st_dev;
    public final long st_ino;
    public final int st_mode;
    public final long st_nlink;
    public final int st_uid;
    public final int st_gid;
    public final long st_rdev;
    public final long st_size;
    public final long st_atime;
    public final StructTimespec st_atim;
    public final long st_mtime;
    public final StructTimespec st_mtim;
    public final long st_ctime;
    public final StructTimespec st_ctim;
    public final long st_blksize;
    public final long st_blocks;

    public StructStat(long device, long inode, int mode, long links, int uid, int gid, long specialDevice, long size,
            StructTimespec accessed, StructTimespec modified, StructTimespec changed, long blockSize, long blocks) {
        st_dev = device;
        st_ino = inode;
        st_mode = mode;
        st_nlink = links;
        st_uid = uid;
        st_gid = gid;
        st_rdev = specialDevice;
        st_size = size;
        st_atime = accessed.tv_sec;
        st_atim = accessed;
        st_mtime = modified.tv_sec;
        st_mtim = modified;
        st_ctime = changed.tv_sec;
        st_ctim = changed;
        st_blksize = blockSize;
        st_blocks = blocks;
    }
}
