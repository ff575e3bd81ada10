package java.io;

import dalvik.run.Android;

class FileInputStream_ {
    private void open(String path) throws FileNotFoundException {
        try {
            open0(path);
        } catch (FileNotFoundException failure) {
            throw Android.ENABLED ? OpenFailures.reword(path, failure) : failure;
        }
    }

    private native void open0(String path) throws FileNotFoundException;
}
