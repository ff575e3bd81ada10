import java.text.*;
import java.util.*;
import java.util.random.RandomGenerator;

/** The parts of the library that find their data or providers through resources, with no modules to help. */
public class LibraryServices {
    public static void main(String[] args) throws Exception {
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234.5));
        System.out.println(Currency.getInstance(Locale.JAPAN) + " " + Character.getName('é'));
        BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
        words.setText("two words");
        System.out.println(words.next() + " " + words.last());
        System.out.println(Collator.getInstance(Locale.FRENCH).compare("é", "f"));
        System.out.println(Arrays.toString("日".getBytes("Shift_JIS")) + Arrays.toString("a".getBytes("IBM037")));
        System.out.println(java.net.IDN.toASCII("bücher.example"));
        System.out.println(RandomGenerator.of("Xoroshiro128PlusPlus").getClass().getSimpleName());
        System.out.println(java.security.KeyPairGenerator.getInstance("EC").getProvider().getName());
        System.out.println(javax.crypto.Cipher.getMaxAllowedKeyLength("AES"));
        System.out.println(java.net.URLConnection.guessContentTypeFromName("a.html"));
        System.out.println(java.beans.Introspector.getBeanInfo(Locale.class).getPropertyDescriptors().length);
        System.out.println(java.time.chrono.HijrahDate.from(java.time.LocalDate.of(2020, 1, 1)));
        System.out.println(System.getLogger("name").isLoggable(System.Logger.Level.INFO));
        System.out.println(javax.net.ssl.SSLContext.getDefault().getProtocol());
    }
}
