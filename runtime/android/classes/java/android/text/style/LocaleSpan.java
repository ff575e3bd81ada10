package android.text.style;

import android.os.LocaleList;
import android.os.Parcel;
import android.text.ParcelableSpan;
import java.util.Locale;
import java.util.Objects;

public class LocaleSpan extends MetricAffectingSpan implements ParcelableSpan {
    private final LocaleList locales;

    public LocaleSpan(Locale locale) {
        this(locale == null ? LocaleList.getEmptyLocaleList() : new LocaleList(locale));
    }

    public LocaleSpan(LocaleList locales) {
        this.locales = Objects.requireNonNull(locales, "locales cannot be null");
    }

    public LocaleSpan(Parcel in) {
        this(LocaleList.CREATOR.createFromParcel(in));
    }

    public Locale getLocale() {
        return locales.get(0);
    }

    public LocaleList getLocales() {
        return locales;
    }

    @Override
    public int getSpanTypeId() {
        return 23;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        locales.writeToParcel(out, flags);
    }

    @Override
    public String toString() {
        return "LocaleSpan{locales=" + locales + "}";
    }
}
