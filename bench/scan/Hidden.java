/** A decoder of the usual kind: it takes half its key from the stack, and half from its call. */
public class Hidden {
    public static String decode(String text, int salt) {
        StackTraceElement caller = Thread.currentThread().getStackTrace()[3];
        int key = (caller.getClassName().length() + caller.getMethodName().length() + salt) & 0xff;
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] ^= key + i;
        }
        return new String(letters);
    }
}
