package java.io;

import dalvik.run.Android;

class RandomAccessFile_ {
    private void open(String path, int mode) throws FileNotFoundException {
        try {
            open0(path, mode);
        } catch (FileNotFoundException failure) {
            throw Android.ENABLED ? OpenFailures.reword(path, failure) : failure;
        }
    }

    private native void open0(String path, int mode) throws FileNotFoundException;
}
