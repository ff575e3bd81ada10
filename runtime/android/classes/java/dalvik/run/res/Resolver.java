package dalvik.run.res;

import android.content.res.Configuration;
import android.os.LocaleList;
import android.util.TypedValue;
import dalvik.run.app.Profile;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the resources that suit one configuration, among some archives. An archive's cookie is its place, from 1. */
public final class Resolver {
    /** Android's bound, which also ends a cycle. */
    static final int MOST_REFERENCES = 20;

    private final List<Archive> archives;
    private final Configuration configuration;
    private final int apiLevel = Profile.apiLevel();
    private final Map<Variant, Optional<int[]>> ranks = new ConcurrentHashMap<>();
    private volatile Locale locale;

    private record Entry(Variant variant, int offset, int cookie) {}

    /** The parts of {@code package:type/entry}. */
    public record Name(String packageName, String type, String entry) {
        @Override
        public String toString() {
            return packageName + ":" + type + "/" + entry;
        }
    }

    /** The list may grow later. */
    public Resolver(List<Archive> archives, Configuration configuration) {
        this.archives = archives;
        this.configuration = new Configuration(configuration);
    }

    /** The first of the user's locales that the app has resources for. Every app is taken to have English. */
    public Locale locale() {
        if (locale == null) {
            locale = chooseLocale(configuration.getLocales());
        }
        return locale;
    }

    private Locale chooseLocale(LocaleList preferred) {
        for (int i = 0; preferred.size() > 1 && i < preferred.size(); i++) {
            Locale wanted = preferred.get(i);
            if (wanted.getLanguage().equals("en")
                    || localesIn(archives).stream().anyMatch(own -> LocaleRank.serves(own, wanted))) {
                return wanted;
            }
        }
        return preferred.isEmpty() ? Locale.ROOT : preferred.get(0);
    }

    public static Set<Locale> localesIn(List<Archive> archives) {
        Set<Locale> locales = new LinkedHashSet<>();
        for (Archive archive : archives) {
            archive.table().allVariants().forEach(variant -> locales.add(variant.qualifiers.locale));
        }
        return locales;
    }

    /** With {@code anyConfiguration}, the first that has the entry will do. */
    private Entry find(int id, boolean anyConfiguration) {
        Entry best = null;
        int[] bestRank = null;
        for (int cookie = 1; cookie <= archives.size(); cookie++) {
            for (Variant variant : archives.get(cookie - 1).table().variantsFor(id)) {
                int[] rank = anyConfiguration ? new int[0] : rankOf(variant);
                boolean isBetter = rank != null && (best == null || Arrays.compare(rank, bestRank) > 0);
                int offset = isBetter ? variant.find(id) : -1;
                if (offset >= 0) {
                    best = new Entry(variant, offset, cookie);
                    bestRank = rank;
                }
            }
        }
        return best;
    }

    private int[] rankOf(Variant variant) {
        return ranks.computeIfAbsent(
                variant, it -> Optional.ofNullable(it.qualifiers.rank(configuration, locale(), apiLevel)))
                .orElse(null);
    }

    /** A new object, or null if there is no such resource. It may be a reference. */
    public TypedValue value(int id) {
        if (SystemResources.lacks(id)) {
            return SystemResources.builtIn(id);
        }
        Entry entry = find(id, false);
        return entry == null ? null : entry.variant.value(entry.offset, id, entry.cookie);
    }

    /** What a value leads to. A reference to a bag or to nothing stays a reference, and {@code @null} has no type. */
    public TypedValue follow(TypedValue start) {
        TypedValue value = new TypedValue();
        value.setTo(start);
        for (int step = 0; step < MOST_REFERENCES && value.type == TypedValue.TYPE_REFERENCE; step++) {
            int target = value.data;
            if (target == 0) {
                value.type = TypedValue.TYPE_NULL;
                break;
            }
            value.resourceId = target;
            // The id is all that is wanted of a style or a drawable, so only asking for more of it fails.
            TypedValue next = SystemResources.lacks(target) && !SystemResources.isBuiltIn(target)
                    ? null : value(target);
            if (next == null) {
                break;
            }
            value = next;
            if (next.type == TypedValue.TYPE_REFERENCE && next.data == target) {
                break;
            }
        }
        return value;
    }

    /** As {@link #follow}, for who needs the value itself. */
    public TypedValue followToEnd(TypedValue start) {
        return requirePresent(follow(start));
    }

    public static TypedValue requirePresent(TypedValue followed) {
        if (followed.type == TypedValue.TYPE_REFERENCE && SystemResources.lacks(followed.data)) {
            throw SystemResources.absence(followed.data);
        }
        return followed;
    }

    /** Null if there is no such resource, or it is a single value. */
    public Bag bag(int id) {
        if (SystemResources.lacks(id)) {
            throw SystemResources.absence(id);
        }
        Entry entry = find(id, false);
        return entry == null ? null : entry.variant.bag(entry.offset, entry.cookie);
    }

    /** Null if there is no such resource. */
    public Name name(int id) {
        if (SystemResources.lacks(id)) {
            throw SystemResources.absence(id);
        }
        Entry entry = find(id, true);
        return entry == null
                ? null : new Name(entry.variant.packageName, entry.variant.typeName, entry.variant.name(entry.offset));
    }

    /** 0 if there is no such resource. */
    public int id(Name name) {
        if (SystemResources.lacks(name.packageName)) {
            throw SystemResources.absence("android.R$" + name.type + "." + name.entry);
        }
        for (Archive archive : archives) {
            for (Variant variant : archive.table().allVariants()) {
                boolean fits = variant.packageName.equals(name.packageName) && name.type.equals(variant.typeName);
                int id = fits ? variant.idOf(name.entry) : 0;
                if (id != 0) {
                    return id;
                }
            }
        }
        return 0;
    }
}
