package notes;

/** The decoders that an obfuscator would add. */
class Strings {
    /** The key is the length of the caller's name. On Android, frames 0 to 2 are VMStack, Thread and this. */
    static String reveal(String hidden) {
        int key = Thread.currentThread().getStackTrace()[3].getMethodName().length();
        char[] letters = hidden.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] -= key;
        }
        return new String(letters);
    }

    static String unmask(byte[] masked, int key) {
        for (int i = 0; i < masked.length; i++) {
            masked[i] ^= key;
        }
        return new String(masked);
    }
}
