package java.io;

import dalvik.run.Android;

class FileOutputStream_ {
    private void open(String path, boolean appends) throws FileNotFoundException {
        try {
            open0(path, appends);
        } catch (FileNotFoundException failure) {
            throw Android.ENABLED ? OpenFailures.reword(path, failure) : failure;
        }
    }

    private native void open0(String path, boolean appends) throws FileNotFoundException;
}
