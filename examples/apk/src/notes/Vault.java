package notes;

class Vault {
    static {
        System.loadLibrary("vault");
    }

    private static native int key();

    static String password() {
        return Strings.unmask("ju`k%v`vdh`".getBytes(), key());
    }
}
