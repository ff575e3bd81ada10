package com.sun.security.auth.module;

import dalvik.run.Define;
import java.util.Arrays;

class UnixSystem_ {
    protected String username;
    protected long uid, gid;
    protected long[] groups;

    private void getUnixInfo() {
        long[] ids = ownIds();
        uid = ids[0];
        gid = ids[1];
        groups = Arrays.copyOfRange(ids, 2, ids.length);
        username = ownName();
    }

    @Define
    private static native long[] ownIds();

    @Define
    private static native String ownName();
}
