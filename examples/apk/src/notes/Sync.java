package notes;

class Sync {
    static {
        System.loadLibrary("sync");
    }

    private static native String secret(String name);

    static String token() {
        return secret("token");
    }
}
