import java.io.*;
import java.security.KeyStore;
import java.util.*;
import javax.crypto.spec.SecretKeySpec;

// skip: gc interp
/** A filter's pattern may name a module, as the one for the keys of a JCEKS store does. */
public class ModulesInSerialFilters implements Serializable {
    static boolean passes(String pattern, Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(pattern));
        try {
            return in.readObject() != null;
        } catch (InvalidClassException rejected) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        Object[] values = {new ArrayList<>(List.of(1)), new Date[] {new Date(0)}, new java.sql.Date(0), new ModulesInSerialFilters()};
        for (String pattern : List.of("java.base/*;!*", "maxdepth=9;;!java.sql/*", "!java.base/java.util.Date", "java.sql/java.**;java.util.*;!*")) {
            for (Object value : values) {
                System.out.print(passes(pattern, value) + " ");
            }
            System.out.println(ObjectInputFilter.Config.createFilter(pattern));
        }
        char[] password = "secret".toCharArray();
        KeyStore store = KeyStore.getInstance("JCEKS");
        store.load(null, null);
        store.setKeyEntry("key", new SecretKeySpec(new byte[16], "AES"), password, null);
        System.out.println(store.getKey("key", password).getAlgorithm());
    }
}
