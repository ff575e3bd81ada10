package java.util;

import dalvik.run.Android;
import java.util.stream.Stream;

class Locale_ {
    public static Locale of(String language) {
        return of(language, "", "");
    }

    public static Locale of(String language, String country) {
        return of(language, country, "");
    }

    public static Locale of(String language, String country, String variant) {
        return new Locale(language, country, variant);
    }

    public static Stream<Locale> availableLocales() {
        return Arrays.stream(Locale.getAvailableLocales());
    }

    public static String caseFoldLanguageTag(String tag) {
        return LanguageTagCase.fold(tag);
    }

    private static Locale initDefault() {
        String tag = Android.ENABLED ? System.getProperty("user.locale") : null;
        return tag != null ? Locale.forLanguageTag(tag) : original$initDefault();
    }

    private static native Locale original$initDefault();
}
