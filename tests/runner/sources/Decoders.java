import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The code that obfuscators add to an app. `obfuscator.rs` fills in the tables, and writes the calls. */
public class Decoders {
    static char[] flip(String text, int key) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) letters[i] ^= (key + i) & 0x7f;
        return letters;
    }

    /** As StringFog does: two arrays, an interface, and work in place. */
    static class Fog {
        interface Service { String decrypt(byte[] data, byte[] key); }

        static final class Xor implements Service {
            public String decrypt(byte[] data, byte[] key) {
                for (int i = 0; i < data.length; i++) data[i] ^= key[i % key.length];
                return new String(data, StandardCharsets.UTF_8);
            }
        }

        private static final Service SERVICE = new Xor();

        static String decrypt(byte[] data, byte[] key) { return SERVICE.decrypt(data, key); }
    }

    /** As paranoid does: a number, a wrapper that changes it, and a table that is not final. */
    static class Chunks {
        private static String[] chunks = {/* chunks */};

        static String get(long id) { return read(id - 77, chunks); }

        static String read(long id, String[] table) { return new String(flip(table[(int) (id >>> 32)], (int) id)); }
    }

    /** As Allatori does: the key is the name of the calling class. */
    static class Keyed {
        static String reveal(String text) {
            return new String(flip(text, new Exception().getStackTrace()[1].getClassName().charAt(0)));
        }
    }

    /** As DexGuard does: arguments from a table, a result in an array, and counters whose tests always hold. */
    static class Guard {
        static byte[] numbers;
        static int salt;
        private static int even = 0, odd = 1;

        static { prepare(); }

        private static void prepare() {
            numbers = new byte[] {12, -7, 40, 3};
            salt = 171;
        }

        static void touch() {
            int next = odd + 33;
            even = next % 128;
            if (next % 2 != 0) throw new ArithmeticException();
        }

        static void decode(String text, int key, Object[] out) {
            int next = even + 57;
            odd = next % 128;
            if (next % 2 == 0) key += 9;
            out[0] = new String(flip(text, key));
        }
    }

    /** As Zelix does: a table that the initializer unpacks, and a cache. */
    static class Packed {
        private static final String[] HIDDEN = new String(flip("/* packed */", 0)).split("\uffff");
        private static final String[] CACHE = new String[HIDDEN.length];

        static String at(int index, int key) {
            index = (index ^ 0x5a5a) & 0xffff;
            if (CACHE[index] == null) CACHE[index] = new String(flip(HIDDEN[index], key)).intern();
            return CACHE[index];
        }
    }

    /** As Zelix also does: the initializer decodes them all, and the app reads its table. */
    static class Listed {
        static final String[] TEXTS;

        static {
            String[] hidden = {/* listed */}, texts = new String[hidden.length];
            for (int i = 0; i < hidden.length; i++) texts[i] = new String(flip(hidden[i], i)).intern();
            TEXTS = texts;
        }
    }

    /** As Obfuscapk does: a cipher, and a handler that prints. */
    static class Aes {
        static String decrypt(String encoded, int key) {
            try {
                Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
                cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
                byte[] data = Base64.getDecoder().decode(encoded), stream = cipher.doFinal(new byte[1]);
                for (int i = 0; i < data.length; i++) data[i] ^= stream[0] + key;
                return new String(data, StandardCharsets.UTF_8);
            } catch (Exception e) {
                e.printStackTrace();
                return null;
            }
        }
    }

    /** For the calls that are hidden in flattened code, after a loop, or behind tests that always hold. */
    static class Plain {
        static int opaque() { return 7; }

        static String decode(String text, int key) { return new String(flip(text, key)); }
    }

    /** It is only ever called through a method reference, and remembers its answers. */
    static class Referred {
        private static final Map<String, String> KNOWN = new HashMap<>();
        static final Function<String, String> DECODE = Referred::decode;

        static String decode(String text) {
            String known = KNOWN.get(text);
            if (known == null) KNOWN.put(text, known = new String(flip(text, 5)));
            return known;
        }
    }

    /** It is only ever called by reflection. */
    static class Reflected {
        static final Method DECODE;

        static {
            try {
                DECODE = Class.forName("Decoders$Reflected").getDeclaredMethod("de".concat("code"), String.class, int.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        static String decode(String text, int key) { return new String(flip(text, key)); }
    }

    /** The app prints how often it has been called, so its calls must stay. */
    static class Counting {
        static int calls;

        static String decode(String text) {
            calls++;
            return new String(flip(text, 9));
        }
    }

    /** What most apps have in some library. */
    public static Object describe(Object any, String name) throws Exception {
        for (java.lang.reflect.Field field : any.getClass().getDeclaredFields()) field.set(any, field.get(any));
        return Class.forName(name).getMethod(name).invoke(null);
    }
}
