package android.content;

import android.net.Uri;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.PatternMatcher;
import android.util.AndroidException;
import android.util.ArraySet;
import dalvik.run.framework.Creators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

public class IntentFilter implements Parcelable {
    public static final int SYSTEM_HIGH_PRIORITY = 1000;
    public static final int SYSTEM_LOW_PRIORITY = -1000;
    public static final int MATCH_CATEGORY_MASK = 0xfff0000;
    public static final int MATCH_ADJUSTMENT_MASK = 0xffff;
    public static final int MATCH_ADJUSTMENT_NORMAL = 0x8000;
    public static final int MATCH_CATEGORY_EMPTY = 0x100000;
    public static final int MATCH_CATEGORY_SCHEME = 0x200000;
    public static final int MATCH_CATEGORY_HOST = 0x300000;
    public static final int MATCH_CATEGORY_PORT = 0x400000;
    public static final int MATCH_CATEGORY_PATH = 0x500000;
    public static final int MATCH_CATEGORY_SCHEME_SPECIFIC_PART = 0x580000;
    public static final int MATCH_CATEGORY_TYPE = 0x600000;
    public static final int NO_MATCH_TYPE = -1;
    public static final int NO_MATCH_DATA = -2;
    public static final int NO_MATCH_ACTION = -3;
    public static final int NO_MATCH_CATEGORY = -4;
    public static final Creator<IntentFilter> CREATOR = Creators.of(IntentFilter::read, IntentFilter[]::new);

    public static class MalformedMimeTypeException extends AndroidException {
        public MalformedMimeTypeException() {}

        public MalformedMimeTypeException(String type) {
            super(type);
        }
    }

    /** A host, which may start with a star, and perhaps a port. */
    public static final class AuthorityEntry {
        private final String host;
        private final int port;

        public AuthorityEntry(String host, String port) {
            this.host = Objects.requireNonNull(host);
            this.port = port == null ? -1 : Integer.parseInt(port);
        }

        public String getHost() {
            return host;
        }

        public int getPort() {
            return port;
        }

        public int match(Uri data) {
            String given = data.getHost();
            int tail = host.length() - 1;
            boolean fits = given != null && (host.startsWith("*")
                    ? given.regionMatches(true, given.length() - tail, host, 1, tail) : given.equalsIgnoreCase(host));
            if (!fits || port >= 0 && port != data.getPort()) {
                return NO_MATCH_DATA;
            }
            return port >= 0 ? MATCH_CATEGORY_PORT : MATCH_CATEGORY_HOST;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof AuthorityEntry entry && host.equals(entry.host) && port == entry.port;
        }

        @Override
        public int hashCode() {
            return Objects.hash(host, port);
        }
    }

    private final ArraySet<String> actions = new ArraySet<>();
    private final List<String> categories = new ArrayList<>();
    private final List<String> schemes = new ArrayList<>();
    /** One that ends in a star is kept without its slash and star. */
    private final List<String> types = new ArrayList<>();
    private final List<PatternMatcher> specificParts = new ArrayList<>();
    private final List<AuthorityEntry> authorities = new ArrayList<>();
    private final List<PatternMatcher> paths = new ArrayList<>();
    private int priority;

    public IntentFilter() {}

    public IntentFilter(String action) {
        addAction(action);
    }

    public IntentFilter(String action, String type) throws MalformedMimeTypeException {
        this(action);
        addDataType(type);
    }

    public IntentFilter(IntentFilter other) {
        actions.addAll(other.actions);
        categories.addAll(other.categories);
        schemes.addAll(other.schemes);
        types.addAll(other.types);
        specificParts.addAll(other.specificParts);
        authorities.addAll(other.authorities);
        paths.addAll(other.paths);
        priority = other.priority;
    }

    public static IntentFilter create(String action, String type) {
        try {
            return new IntentFilter(action, type);
        } catch (MalformedMimeTypeException cause) {
            throw new RuntimeException("Bad MIME type", cause);
        }
    }

    private static void addOnce(List<String> list, String item) {
        if (!list.contains(item)) {
            list.add(item.intern());
        }
    }

    private static <T> Iterator<T> iteratorOrNull(List<T> list) {
        return list.isEmpty() ? null : list.iterator();
    }

    public final void setPriority(int priority) {
        this.priority = priority;
    }

    public final int getPriority() {
        return priority;
    }

    public final void addAction(String action) {
        actions.add(action.intern());
    }

    public final int countActions() {
        return actions.size();
    }

    public final String getAction(int index) {
        return actions.valueAt(index);
    }

    public final boolean hasAction(String action) {
        return actions.contains(action);
    }

    public final boolean matchAction(String action) {
        return hasAction(action);
    }

    public final Iterator<String> actionsIterator() {
        return actions.iterator();
    }

    public final void addCategory(String category) {
        addOnce(categories, category);
    }

    public final int countCategories() {
        return categories.size();
    }

    public final String getCategory(int index) {
        return categories.get(index);
    }

    public final boolean hasCategory(String category) {
        return categories.contains(category);
    }

    public final Iterator<String> categoriesIterator() {
        return iteratorOrNull(categories);
    }

    /** The first that this filter lacks, or null. */
    public final String matchCategories(Set<String> wanted) {
        return wanted == null
                ? null : wanted.stream().filter(category -> !hasCategory(category)).findFirst().orElse(null);
    }

    public final void addDataType(String type) throws MalformedMimeTypeException {
        int slash = type.indexOf('/');
        if (slash <= 0 || slash == type.length() - 1) {
            throw new MalformedMimeTypeException(type);
        }
        addOnce(types, type.substring(slash).equals("/*") ? type.substring(0, slash) : type);
    }

    public final boolean hasDataType(String type) {
        if (type == null || types.isEmpty()) {
            return false;
        }
        if (type.equals("*/*") || types.contains("*") || types.contains(type)) {
            return true;
        }
        String family = type.substring(0, Math.max(type.indexOf('/'), 0));
        return types.contains(family)
                || type.equals(family + "/*") && types.stream().anyMatch(held -> held.startsWith(family + "/"));
    }

    public final int countDataTypes() {
        return types.size();
    }

    public final String getDataType(int index) {
        return types.get(index);
    }

    public final Iterator<String> typesIterator() {
        return iteratorOrNull(types);
    }

    public final void addDataScheme(String scheme) {
        addOnce(schemes, scheme);
    }

    public final int countDataSchemes() {
        return schemes.size();
    }

    public final String getDataScheme(int index) {
        return schemes.get(index);
    }

    public final boolean hasDataScheme(String scheme) {
        return schemes.contains(scheme);
    }

    public final Iterator<String> schemesIterator() {
        return iteratorOrNull(schemes);
    }

    public final void addDataSchemeSpecificPart(String pattern, int type) {
        specificParts.add(new PatternMatcher(pattern, type));
    }

    public final int countDataSchemeSpecificParts() {
        return specificParts.size();
    }

    public final PatternMatcher getDataSchemeSpecificPart(int index) {
        return specificParts.get(index);
    }

    public final boolean hasDataSchemeSpecificPart(String part) {
        return specificParts.stream().anyMatch(pattern -> pattern.match(part));
    }

    public final Iterator<PatternMatcher> schemeSpecificPartsIterator() {
        return iteratorOrNull(specificParts);
    }

    public final void addDataAuthority(String host, String port) {
        authorities.add(new AuthorityEntry(host, port));
    }

    public final int countDataAuthorities() {
        return authorities.size();
    }

    public final AuthorityEntry getDataAuthority(int index) {
        return authorities.get(index);
    }

    public final boolean hasDataAuthority(Uri data) {
        return matchDataAuthority(data) >= 0;
    }

    public final Iterator<AuthorityEntry> authoritiesIterator() {
        return iteratorOrNull(authorities);
    }

    public final int matchDataAuthority(Uri data) {
        for (AuthorityEntry authority : authorities) {
            if (data != null && authority.match(data) >= 0) {
                return authority.match(data);
            }
        }
        return NO_MATCH_DATA;
    }

    public final void addDataPath(String pattern, int type) {
        paths.add(new PatternMatcher(pattern, type));
    }

    public final int countDataPaths() {
        return paths.size();
    }

    public final PatternMatcher getDataPath(int index) {
        return paths.get(index);
    }

    public final boolean hasDataPath(String path) {
        return paths.stream().anyMatch(pattern -> pattern.match(path));
    }

    public final Iterator<PatternMatcher> pathsIterator() {
        return iteratorOrNull(paths);
    }

    public final int matchData(String type, String scheme, Uri data) {
        if (types.isEmpty() && schemes.isEmpty()) {
            return type == null && data == null ? MATCH_CATEGORY_EMPTY + MATCH_ADJUSTMENT_NORMAL : NO_MATCH_DATA;
        }
        int quality = matchUri(Objects.toString(scheme, ""), data);
        if (quality < 0) {
            return quality;
        }
        if (types.isEmpty() ? type != null : !hasDataType(type)) {
            return NO_MATCH_TYPE;
        }
        return (types.isEmpty() ? quality : MATCH_CATEGORY_TYPE) + MATCH_ADJUSTMENT_NORMAL;
    }

    private int matchUri(String scheme, Uri data) {
        if (schemes.isEmpty()) {
            return List.of("", "content", "file").contains(scheme) ? MATCH_CATEGORY_EMPTY : NO_MATCH_DATA;
        }
        if (!hasDataScheme(scheme)) {
            return NO_MATCH_DATA;
        }
        if (data != null && hasDataSchemeSpecificPart(data.getSchemeSpecificPart())) {
            return MATCH_CATEGORY_SCHEME_SPECIFIC_PART;
        }
        if (authorities.isEmpty()) {
            return specificParts.isEmpty() || data == null ? MATCH_CATEGORY_SCHEME : NO_MATCH_DATA;
        }
        int quality = matchDataAuthority(data);
        if (quality < 0 || paths.isEmpty()) {
            return quality;
        }
        return hasDataPath(data.getPath()) ? MATCH_CATEGORY_PATH : NO_MATCH_DATA;
    }

    public final int match(String action, String type, String scheme, Uri data, Set<String> wanted, String logTag) {
        if (action != null && !matchAction(action)) {
            return NO_MATCH_ACTION;
        }
        int quality = matchData(type, scheme, data);
        return quality >= 0 && matchCategories(wanted) != null ? NO_MATCH_CATEGORY : quality;
    }

    public final int match(ContentResolver resolver, Intent intent, boolean resolvesType, String logTag) {
        String type = resolvesType ? intent.resolveType(resolver) : intent.getType();
        return match(intent.getAction(), type, intent.getScheme(), intent.getData(), intent.getCategories(), logTag);
    }

    public Predicate<Intent> asPredicateWithTypeResolution(ContentResolver resolver) {
        return intent -> match(resolver, intent, true, null) >= 0;
    }

    public Predicate<Intent> asPredicate() {
        return intent -> match(null, intent, false, null) >= 0;
    }

    @Override
    public final int describeContents() {
        return 0;
    }

    @Override
    public final void writeToParcel(Parcel out, int flags) {
        out.writeStringList(new ArrayList<>(actions));
        List.of(categories, schemes, types).forEach(out::writeStringList);
        out.writeTypedList(specificParts);
        out.writeTypedList(paths);
        out.writeInt(authorities.size());
        for (AuthorityEntry authority : authorities) {
            out.writeString(authority.host);
            out.writeInt(authority.port);
        }
        out.writeInt(priority);
    }

    private static IntentFilter read(Parcel in) {
        IntentFilter filter = new IntentFilter();
        filter.actions.addAll(in.createStringArrayList());
        List.of(filter.categories, filter.schemes, filter.types).forEach(in::readStringList);
        in.readTypedList(filter.specificParts, PatternMatcher.CREATOR);
        in.readTypedList(filter.paths, PatternMatcher.CREATOR);
        for (int left = in.readInt(); left > 0; left--) {
            filter.addDataAuthority(in.readString(), Integer.toString(in.readInt()));
        }
        filter.priority = in.readInt();
        return filter;
    }
}
