package dalvik.run.crypto;

import java.security.InvalidParameterException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * A provider whose services are listed in a text. Words in brackets give the type of what follows, and each entry is a
 * name, its aliases and a semicolon. An alias that starts with {@code +} is an object identifier, which is also known
 * with {@code OID.} before it.
 */
public abstract class TableProvider extends Provider {
    private static final long serialVersionUID = 1;

    protected TableProvider(String name, String version, String info, String table) {
        super(name, version, info);
        String type = null;
        List<String> names = new ArrayList<>();
        for (StringTokenizer words = new StringTokenizer(table); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            if (word.startsWith("[")) {
                type = word.substring(1, word.length() - 1).intern();
            } else if (word.endsWith(";")) {
                addName(names, word.substring(0, word.length() - 1));
                putService(new Listed(type, names.get(0).intern(), names.subList(1, names.size())));
                names.clear();
            } else {
                addName(names, word);
            }
        }
    }

    private static void addName(List<String> names, String word) {
        if (word.startsWith("+")) {
            names.add(word.substring(1));
            names.add("OID.".concat(word.substring(1)));
        } else {
            names.add(word);
        }
    }

    /** The algorithm is spelt as the first name of its entry. */
    protected abstract Object create(String type, String algorithm, Object parameter) throws NoSuchAlgorithmException;

    /** The attributes that say which keys a service takes. A search passes it over for any other key. */
    protected Map<String, String> keysOf(String type, String algorithm) {
        return Map.of();
    }

    private final class Listed extends Service {
        Listed(String type, String algorithm, List<String> aliases) {
            super(TableProvider.this, type, algorithm, TableProvider.this.getClass().getName(), aliases, keysOf(type, algorithm));
        }

        @Override
        public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
            if (parameter != null && !getType().equals("CertStore")) {
                throw new InvalidParameterException("constructorParameter not used with " + getType() + " engines");
            }
            return create(getType(), getAlgorithm(), parameter);
        }
    }
}
