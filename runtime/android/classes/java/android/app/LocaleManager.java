package android.app;

import android.content.Context;
import android.content.res.Configuration;
import android.os.LocaleList;
import dalvik.run.app.Screen;
import java.util.Objects;

public class LocaleManager {
    private final Context context;
    private volatile LocaleList chosen = LocaleList.getEmptyLocaleList();

    LocaleManager(Context context) {
        this.context = context;
    }

    public LocaleList getSystemLocales() {
        return Screen.locales();
    }

    public LocaleList getApplicationLocales() {
        return chosen;
    }

    public void setApplicationLocales(LocaleList locales) {
        chosen = Objects.requireNonNull(locales);
        Configuration change = new Configuration();
        change.setLocales(locales.isEmpty() ? getSystemLocales() : locales);
        context.getResources().updateConfiguration(change, null);
        LocaleList.setDefault(change.getLocales());
    }
}
