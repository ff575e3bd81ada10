package android.content.pm;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.PersistableBundle;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Structs;
import java.util.Objects;
import java.util.Set;

public final class ShortcutInfo {
    private String id;
    private CharSequence shortLabel;
    private CharSequence longLabel;
    private CharSequence disabledMessage;
    private ComponentName activity;
    private Set<String> categories;
    private Intent[] intents;
    private PersistableBundle extras;
    private int rank;

    private ShortcutInfo() {}

    public String getId() {
        return id;
    }

    public String getPackage() {
        return AppManifest.packageName();
    }

    public Intent getIntent() {
        return intents == null || intents.length == 0 ? null : intents[intents.length - 1];
    }

    public CharSequence getShortLabel() {
        return shortLabel;
    }

    public CharSequence getLongLabel() {
        return longLabel;
    }

    public CharSequence getDisabledMessage() {
        return disabledMessage;
    }

    public ComponentName getActivity() {
        return activity;
    }

    public Set<String> getCategories() {
        return categories;
    }

    public Intent[] getIntents() {
        return intents;
    }

    public PersistableBundle getExtras() {
        return extras;
    }

    public int getRank() {
        return rank;
    }

    public static class Builder {
        private final ShortcutInfo draft = new ShortcutInfo();

        public Builder(Context context, String id) {
            draft.id = Objects.requireNonNull(id, "id cannot be empty");
        }

        public Builder setShortLabel(CharSequence shortLabel) {
            draft.shortLabel = shortLabel;
            return this;
        }

        public Builder setLongLabel(CharSequence longLabel) {
            draft.longLabel = longLabel;
            return this;
        }

        public Builder setDisabledMessage(CharSequence disabledMessage) {
            draft.disabledMessage = disabledMessage;
            return this;
        }

        public Builder setActivity(ComponentName activity) {
            draft.activity = activity;
            return this;
        }

        public Builder setCategories(Set<String> categories) {
            draft.categories = categories;
            return this;
        }

        public Builder setIntents(Intent[] intents) {
            draft.intents = intents;
            return this;
        }

        public Builder setExtras(PersistableBundle extras) {
            draft.extras = extras;
            return this;
        }

        public Builder setRank(int rank) {
            draft.rank = rank;
            return this;
        }

        public Builder setIntent(Intent intent) {
            return setIntents(new Intent[] {intent});
        }

        public ShortcutInfo build() {
            ShortcutInfo made = new ShortcutInfo();
            Structs.copy(ShortcutInfo.class, draft, made);
            return made;
        }
    }
}
