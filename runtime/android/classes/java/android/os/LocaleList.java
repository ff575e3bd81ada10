package android.os;

import android.text.TextUtils;
import dalvik.run.framework.Creators;
import dalvik.run.framework.Scripts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

public final class LocaleList implements Parcelable {
    public static final Creator<LocaleList> CREATOR =
            Creators.of(in -> forLanguageTags(in.readString8()), LocaleList[]::new);

    private static final LocaleList EMPTY = new LocaleList();
    private static LocaleList chosen = EMPTY;

    private final List<Locale> locales;

    public LocaleList(Locale... given) {
        for (int i = 0; i < given.length; i++) {
            Objects.requireNonNull(given[i], "list[" + i + "] is null");
        }
        locales = new ArrayList<>(new LinkedHashSet<>(Arrays.asList(given)));
    }

    public static LocaleList getEmptyLocaleList() {
        return EMPTY;
    }

    public static LocaleList forLanguageTags(String tags) {
        if (tags == null || tags.isEmpty()) {
            return EMPTY;
        }
        return new LocaleList(Arrays.stream(tags.split(",")).map(Locale::forLanguageTag).toArray(Locale[]::new));
    }

    /** What was last set, behind the default locale of the moment. */
    public static synchronized LocaleList getDefault() {
        List<Locale> all = new ArrayList<>(chosen.locales);
        all.add(0, Locale.getDefault());
        return new LocaleList(all.toArray(new Locale[0]));
    }

    public static LocaleList getAdjustedDefault() {
        return getDefault();
    }

    public static synchronized void setDefault(LocaleList list) {
        if (Objects.requireNonNull(list, "locales is null").isEmpty()) {
            throw new IllegalArgumentException("locales is empty");
        }
        Locale.setDefault(list.get(0));
        chosen = list;
    }

    public Locale get(int index) {
        return index >= 0 && index < size() ? locales.get(index) : null;
    }

    public boolean isEmpty() {
        return locales.isEmpty();
    }

    public int size() {
        return locales.size();
    }

    public int indexOf(Locale locale) {
        return locales.indexOf(locale);
    }

    public String toLanguageTags() {
        return String.join(",", locales.stream().map(Locale::toLanguageTag).toList());
    }

    /** The first of the list if none matches. */
    public Locale getFirstMatch(String[] supportedTags) {
        for (Locale desired : locales) {
            for (String tag : supportedTags) {
                if (matchesLanguageAndScript(Locale.forLanguageTag(tag), desired)) {
                    return desired;
                }
            }
        }
        return get(0);
    }

    public static boolean matchesLanguageAndScript(Locale supported, Locale desired) {
        if (supported.equals(desired)) {
            return true;
        }
        return supported.getLanguage().equals(desired.getLanguage()) && !isPseudo(supported) && !isPseudo(desired)
                && Scripts.likely(supported).equals(Scripts.likely(desired));
    }

    private static boolean isPseudo(Locale locale) {
        return locale.equals(new Locale("en", "XA")) || locale.equals(new Locale("ar", "XB"));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LocaleList list && locales.equals(list.locales);
    }

    @Override
    public int hashCode() {
        return locales.hashCode();
    }

    @Override
    public String toString() {
        return "[" + TextUtils.join(",", locales) + "]";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString8(toLanguageTags());
    }
}
