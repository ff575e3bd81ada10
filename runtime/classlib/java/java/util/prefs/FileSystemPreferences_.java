package java.util.prefs;

class FileSystemPreferences_ {
    private static int[] lockFile0(String path, int mode, boolean shared) {
        return PreferenceFiles.lock(path, mode, shared);
    }

    private static int unlockFile0(int handle) {
        return PreferenceFiles.unlock(handle);
    }

    private static int chmod(String path, int mode) {
        return PreferenceFiles.setMode(path, mode);
    }
}
