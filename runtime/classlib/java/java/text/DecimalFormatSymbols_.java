package java.text;

import java.util.Locale;

class DecimalFormatSymbols_ {
    private Locale locale;

    public Locale getLocale() {
        return locale;
    }
}
