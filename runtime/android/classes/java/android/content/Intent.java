package android.content;

import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.graphics.Rect;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.util.ArraySet;
import dalvik.run.framework.Creators;
import java.io.Serializable;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

public class Intent implements Parcelable, Cloneable, IntentConstants {
    public static final Creator<Intent> CREATOR = Creators.of(Intent::read, Intent[]::new);

    static final int GRANT_FLAGS = FLAG_GRANT_READ_URI_PERMISSION | FLAG_GRANT_WRITE_URI_PERMISSION
            | FLAG_GRANT_PERSISTABLE_URI_PERMISSION | FLAG_GRANT_PREFIX_URI_PERMISSION;
    private static final int CURRENT_USER = -2;

    private String action;
    private Uri data;
    private String type;
    private String identifier;
    private String packageName;
    private ComponentName component;
    private ArraySet<String> categories;
    private int flags;
    private Rect sourceBounds;
    private Intent selector;
    private ClipData clipData;
    private Bundle extras;

    public Intent() {}

    public Intent(Intent other) {
        copyFilter(other);
        flags = other.flags;
        sourceBounds = other.sourceBounds == null ? null : new Rect(other.sourceBounds);
        selector = other.selector == null ? null : new Intent(other.selector);
        clipData = other.clipData == null ? null : new ClipData(other.clipData);
        extras = other.extras == null ? null : new Bundle(other.extras);
    }

    public Intent(String action) {
        this(action, null);
    }

    public Intent(String action, Uri data) {
        setAction(action);
        this.data = data;
    }

    public Intent(Context context, Class<?> target) {
        component = new ComponentName(context, target);
    }

    public Intent(String action, Uri data, Context context, Class<?> target) {
        this(action, data);
        component = new ComponentName(context, target);
    }

    private void copyFilter(Intent other) {
        action = other.action;
        data = other.data;
        type = other.type;
        identifier = other.identifier;
        packageName = other.packageName;
        component = other.component;
        categories = other.categories == null ? null : new ArraySet<>(other.categories);
    }

    @Override
    public Object clone() {
        return new Intent(this);
    }

    public Intent cloneFilter() {
        Intent copy = new Intent();
        copy.copyFilter(this);
        return copy;
    }

    public static Intent createChooser(Intent target, CharSequence title) {
        Intent chooser = new Intent(ACTION_CHOOSER).putExtra(EXTRA_INTENT, target);
        if (title != null) {
            chooser.putExtra(EXTRA_TITLE, title);
        }
        ClipData granted = target.clipData;
        if (granted == null && target.data != null) {
            String[] types = target.type == null ? new String[0] : new String[] {target.type};
            granted = new ClipData(null, types, new ClipData.Item(target.data));
        }
        if (granted != null && (target.flags & GRANT_FLAGS) != 0) {
            chooser.addFlags(target.flags & GRANT_FLAGS).setClipData(granted);
        }
        return chooser;
    }

    public static Intent makeMainActivity(ComponentName activity) {
        return new Intent(ACTION_MAIN).setComponent(activity).addCategory(CATEGORY_LAUNCHER);
    }

    public static Intent makeMainSelectorActivity(String action, String category) {
        Intent main = makeMainActivity(null);
        main.setSelector(new Intent(action).addCategory(category));
        return main;
    }

    public static Intent makeRestartActivityTask(ComponentName activity) {
        return makeMainActivity(activity).addFlags(FLAG_ACTIVITY_NEW_TASK | FLAG_ACTIVITY_CLEAR_TASK);
    }

    public static Intent getIntent(String uri) throws URISyntaxException {
        return parseUri(uri, 0);
    }

    public static Intent parseUri(String uri, int flags) throws URISyntaxException {
        return IntentUris.parse(uri, flags);
    }

    public String toURI() {
        return toUri(0);
    }

    public String toUri(int flags) {
        return IntentUris.format(this, flags);
    }

    public static String normalizeMimeType(String type) {
        return type == null ? null : type.trim().toLowerCase(Locale.ROOT).split(";", -1)[0];
    }

    // What it asks for

    public String getAction() {
        return action;
    }

    public Intent setAction(String action) {
        this.action = action == null ? null : action.intern();
        return this;
    }

    public Uri getData() {
        return data;
    }

    public String getDataString() {
        return Objects.toString(data, null);
    }

    public String getScheme() {
        return data == null ? null : data.getScheme();
    }

    public String getType() {
        return type;
    }

    public Intent setData(Uri data) {
        return setDataAndType(data, null);
    }

    public Intent setDataAndNormalize(Uri data) {
        return setData(data.normalizeScheme());
    }

    public Intent setType(String type) {
        return setDataAndType(null, type);
    }

    public Intent setTypeAndNormalize(String type) {
        return setType(normalizeMimeType(type));
    }

    public Intent setDataAndType(Uri data, String type) {
        this.data = data;
        this.type = type;
        return this;
    }

    public Intent setDataAndTypeAndNormalize(Uri data, String type) {
        return setDataAndType(data.normalizeScheme(), normalizeMimeType(type));
    }

    public String getIdentifier() {
        return identifier;
    }

    public Intent setIdentifier(String identifier) {
        this.identifier = identifier;
        return this;
    }

    /** Null if there are none. */
    public Set<String> getCategories() {
        return categories;
    }

    public boolean hasCategory(String category) {
        return categories != null && categories.contains(category);
    }

    public Intent addCategory(String category) {
        if (categories == null) {
            categories = new ArraySet<>();
        }
        categories.add(category.intern());
        return this;
    }

    public void removeCategory(String category) {
        if (categories != null && categories.remove(category) && categories.isEmpty()) {
            categories = null;
        }
    }

    public int getFlags() {
        return flags;
    }

    public Intent setFlags(int flags) {
        this.flags = flags;
        return this;
    }

    public Intent addFlags(int added) {
        return setFlags(flags | added);
    }

    public void removeFlags(int removed) {
        flags &= ~removed;
    }

    public String getPackage() {
        return packageName;
    }

    public Intent setPackage(String packageName) {
        if (packageName != null && selector != null) {
            throw new IllegalArgumentException("Can't set package name when selector is already set");
        }
        this.packageName = packageName;
        return this;
    }

    public Intent getSelector() {
        return selector;
    }

    public void setSelector(Intent selector) {
        if (selector == this) {
            throw new IllegalArgumentException("Intent being set as a selector of itself");
        }
        if (selector != null && packageName != null) {
            throw new IllegalArgumentException("Can't set selector when package name is already set");
        }
        this.selector = selector;
    }

    public ComponentName getComponent() {
        return component;
    }

    public Intent setComponent(ComponentName component) {
        this.component = component;
        return this;
    }

    public Intent setClassName(Context context, String className) {
        return setComponent(new ComponentName(context, className));
    }

    public Intent setClassName(String packageName, String className) {
        return setComponent(new ComponentName(packageName, className));
    }

    public Intent setClass(Context context, Class<?> target) {
        return setComponent(new ComponentName(context, target));
    }

    public ClipData getClipData() {
        return clipData;
    }

    public void setClipData(ClipData clipData) {
        this.clipData = clipData;
    }

    public Rect getSourceBounds() {
        return sourceBounds;
    }

    public void setSourceBounds(Rect bounds) {
        sourceBounds = bounds == null ? null : new Rect(bounds);
    }

    public String resolveType(Context context) {
        return resolveType(context.getContentResolver());
    }

    public String resolveType(ContentResolver resolver) {
        return type == null && "content".equals(getScheme()) ? resolver.getType(data) : type;
    }

    public String resolveTypeIfNeeded(ContentResolver resolver) {
        return component != null ? type : resolveType(resolver);
    }

    public ComponentName resolveActivity(PackageManager packages) {
        ActivityInfo activity = component != null ? null : resolveActivityInfo(packages, 0);
        return activity == null ? component : new ComponentName(activity.packageName, activity.name);
    }

    public ActivityInfo resolveActivityInfo(PackageManager packages, int wanted) {
        if (component == null) {
            ResolveInfo found = packages.resolveActivity(this, PackageManager.MATCH_DEFAULT_ONLY | wanted);
            return found == null ? null : found.activityInfo;
        }
        try {
            return packages.getActivityInfo(component, wanted);
        } catch (PackageManager.NameNotFoundException absent) {
            return null;
        }
    }

    /** Takes from the other what this lacks, or what {@code overrides} names. Returns the parts that were taken. */
    public int fillIn(Intent other, int overrides) {
        int taken = other.partsSet() & (~partsSet() & ~(FILL_IN_COMPONENT | FILL_IN_SELECTOR) | overrides);
        taken &= selector == null ? ~0 : ~FILL_IN_PACKAGE;
        packageName = (taken & FILL_IN_PACKAGE) != 0 ? other.packageName : packageName;
        taken &= packageName == null ? ~0 : ~FILL_IN_SELECTOR;
        Intent source = new Intent(other);
        selector = (taken & FILL_IN_SELECTOR) != 0 ? source.selector : selector;
        action = (taken & FILL_IN_ACTION) != 0 ? source.action : action;
        data = (taken & FILL_IN_DATA) != 0 ? source.data : data;
        type = (taken & FILL_IN_DATA) != 0 ? source.type : type;
        identifier = (taken & FILL_IN_IDENTIFIER) != 0 ? source.identifier : identifier;
        categories = (taken & FILL_IN_CATEGORIES) != 0 ? source.categories : categories;
        clipData = (taken & FILL_IN_CLIP_DATA) != 0 ? other.clipData : clipData;
        component = (taken & FILL_IN_COMPONENT) != 0 ? source.component : component;
        sourceBounds = (taken & FILL_IN_SOURCE_BOUNDS) != 0 ? source.sourceBounds : sourceBounds;
        flags |= other.flags;
        extras = source.putExtras(this).extras;
        return taken;
    }

    private int partsSet() {
        return ifSet(action, FILL_IN_ACTION) | ifSet(data, FILL_IN_DATA) | ifSet(type, FILL_IN_DATA)
                | ifSet(identifier, FILL_IN_IDENTIFIER) | ifSet(categories, FILL_IN_CATEGORIES)
                | ifSet(packageName, FILL_IN_PACKAGE) | ifSet(selector, FILL_IN_SELECTOR)
                | ifSet(clipData, FILL_IN_CLIP_DATA) | ifSet(component, FILL_IN_COMPONENT)
                | ifSet(sourceBounds, FILL_IN_SOURCE_BOUNDS);
    }

    private static int ifSet(Object part, int flag) {
        return part == null ? 0 : flag;
    }

    private List<Object> filterParts() {
        return Arrays.asList(action, data, type, identifier, packageName, component, categories);
    }

    public boolean filterEquals(Intent other) {
        return other != null && filterParts().equals(other.filterParts());
    }

    public int filterHashCode() {
        return filterParts().stream().mapToInt(Objects::hashCode).sum();
    }

    // Extras

    private Bundle readable() {
        return extras == null ? new Bundle() : extras;
    }

    private Intent adding(Consumer<Bundle> change) {
        extras = readable();
        change.accept(extras);
        return this;
    }

    /** A copy, or null if there are none. */
    public Bundle getExtras() {
        return extras == null ? null : new Bundle(extras);
    }

    public boolean hasExtra(String name) {
        return readable().containsKey(name);
    }

    public boolean hasFileDescriptors() {
        return readable().hasFileDescriptors();
    }

    public void setExtrasClassLoader(ClassLoader loader) {
        readable().setClassLoader(loader);
    }

    public Intent putExtras(Intent other) {
        if (extras == null) {
            return replaceExtras(other);
        }
        return other.extras == null ? this : putExtras(other.extras);
    }

    public Intent putExtras(Bundle added) {
        return adding(bundle -> bundle.putAll(added));
    }

    public Intent replaceExtras(Intent other) {
        return replaceExtras(other.extras);
    }

    public Intent replaceExtras(Bundle others) {
        extras = others == null ? null : new Bundle(others);
        return this;
    }

    public void removeExtra(String name) {
        readable().remove(name);
        if (readable().isEmpty()) {
            extras = null;
        }
    }

    public Intent putExtra(String name, boolean value) {
        return adding(bundle -> bundle.putBoolean(name, value));
    }

    public boolean getBooleanExtra(String name, boolean fallback) {
        return readable().getBoolean(name, fallback);
    }

    public Intent putExtra(String name, byte value) {
        return adding(bundle -> bundle.putByte(name, value));
    }

    public byte getByteExtra(String name, byte fallback) {
        return readable().getByte(name, fallback);
    }

    public Intent putExtra(String name, char value) {
        return adding(bundle -> bundle.putChar(name, value));
    }

    public char getCharExtra(String name, char fallback) {
        return readable().getChar(name, fallback);
    }

    public Intent putExtra(String name, short value) {
        return adding(bundle -> bundle.putShort(name, value));
    }

    public short getShortExtra(String name, short fallback) {
        return readable().getShort(name, fallback);
    }

    public Intent putExtra(String name, int value) {
        return adding(bundle -> bundle.putInt(name, value));
    }

    public int getIntExtra(String name, int fallback) {
        return readable().getInt(name, fallback);
    }

    public Intent putExtra(String name, long value) {
        return adding(bundle -> bundle.putLong(name, value));
    }

    public long getLongExtra(String name, long fallback) {
        return readable().getLong(name, fallback);
    }

    public Intent putExtra(String name, float value) {
        return adding(bundle -> bundle.putFloat(name, value));
    }

    public float getFloatExtra(String name, float fallback) {
        return readable().getFloat(name, fallback);
    }

    public Intent putExtra(String name, double value) {
        return adding(bundle -> bundle.putDouble(name, value));
    }

    public double getDoubleExtra(String name, double fallback) {
        return readable().getDouble(name, fallback);
    }

    public Intent putExtra(String name, String value) {
        return adding(bundle -> bundle.putString(name, value));
    }

    public String getStringExtra(String name) {
        return readable().getString(name);
    }

    public Intent putExtra(String name, CharSequence value) {
        return adding(bundle -> bundle.putCharSequence(name, value));
    }

    public CharSequence getCharSequenceExtra(String name) {
        return readable().getCharSequence(name);
    }

    public Intent putExtra(String name, Bundle value) {
        return adding(bundle -> bundle.putBundle(name, value));
    }

    public Bundle getBundleExtra(String name) {
        return readable().getBundle(name);
    }

    public Intent putExtra(String name, Parcelable value) {
        return adding(bundle -> bundle.putParcelable(name, value));
    }

    public <T extends Parcelable> T getParcelableExtra(String name) {
        return readable().getParcelable(name);
    }

    public <T> T getParcelableExtra(String name, Class<T> wanted) {
        return readable().getParcelable(name, wanted);
    }

    public Intent putExtra(String name, Parcelable[] value) {
        return adding(bundle -> bundle.putParcelableArray(name, value));
    }

    public Parcelable[] getParcelableArrayExtra(String name) {
        return readable().getParcelableArray(name);
    }

    public <T> T[] getParcelableArrayExtra(String name, Class<T> wanted) {
        return readable().getParcelableArray(name, wanted);
    }

    public Intent putParcelableArrayListExtra(String name, ArrayList<? extends Parcelable> value) {
        return adding(bundle -> bundle.putParcelableArrayList(name, value));
    }

    public <T extends Parcelable> ArrayList<T> getParcelableArrayListExtra(String name) {
        return readable().getParcelableArrayList(name);
    }

    public <T> ArrayList<T> getParcelableArrayListExtra(String name, Class<? extends T> wanted) {
        return readable().getParcelableArrayList(name, wanted);
    }

    public Intent putExtra(String name, Serializable value) {
        return adding(bundle -> bundle.putSerializable(name, value));
    }

    public Serializable getSerializableExtra(String name) {
        return readable().getSerializable(name);
    }

    public <T extends Serializable> T getSerializableExtra(String name, Class<T> wanted) {
        return readable().getSerializable(name, wanted);
    }

    public Intent putIntegerArrayListExtra(String name, ArrayList<Integer> value) {
        return adding(bundle -> bundle.putIntegerArrayList(name, value));
    }

    public ArrayList<Integer> getIntegerArrayListExtra(String name) {
        return readable().getIntegerArrayList(name);
    }

    public Intent putStringArrayListExtra(String name, ArrayList<String> value) {
        return adding(bundle -> bundle.putStringArrayList(name, value));
    }

    public ArrayList<String> getStringArrayListExtra(String name) {
        return readable().getStringArrayList(name);
    }

    public Intent putCharSequenceArrayListExtra(String name, ArrayList<CharSequence> value) {
        return adding(bundle -> bundle.putCharSequenceArrayList(name, value));
    }

    public ArrayList<CharSequence> getCharSequenceArrayListExtra(String name) {
        return readable().getCharSequenceArrayList(name);
    }

    public Intent putExtra(String name, boolean[] value) {
        return adding(bundle -> bundle.putBooleanArray(name, value));
    }

    public boolean[] getBooleanArrayExtra(String name) {
        return readable().getBooleanArray(name);
    }

    public Intent putExtra(String name, byte[] value) {
        return adding(bundle -> bundle.putByteArray(name, value));
    }

    public byte[] getByteArrayExtra(String name) {
        return readable().getByteArray(name);
    }

    public Intent putExtra(String name, short[] value) {
        return adding(bundle -> bundle.putShortArray(name, value));
    }

    public short[] getShortArrayExtra(String name) {
        return readable().getShortArray(name);
    }

    public Intent putExtra(String name, char[] value) {
        return adding(bundle -> bundle.putCharArray(name, value));
    }

    public char[] getCharArrayExtra(String name) {
        return readable().getCharArray(name);
    }

    public Intent putExtra(String name, int[] value) {
        return adding(bundle -> bundle.putIntArray(name, value));
    }

    public int[] getIntArrayExtra(String name) {
        return readable().getIntArray(name);
    }

    public Intent putExtra(String name, long[] value) {
        return adding(bundle -> bundle.putLongArray(name, value));
    }

    public long[] getLongArrayExtra(String name) {
        return readable().getLongArray(name);
    }

    public Intent putExtra(String name, float[] value) {
        return adding(bundle -> bundle.putFloatArray(name, value));
    }

    public float[] getFloatArrayExtra(String name) {
        return readable().getFloatArray(name);
    }

    public Intent putExtra(String name, double[] value) {
        return adding(bundle -> bundle.putDoubleArray(name, value));
    }

    public double[] getDoubleArrayExtra(String name) {
        return readable().getDoubleArray(name);
    }

    public Intent putExtra(String name, String[] value) {
        return adding(bundle -> bundle.putStringArray(name, value));
    }

    public String[] getStringArrayExtra(String name) {
        return readable().getStringArray(name);
    }

    public Intent putExtra(String name, CharSequence[] value) {
        return adding(bundle -> bundle.putCharSequenceArray(name, value));
    }

    public CharSequence[] getCharSequenceArrayExtra(String name) {
        return readable().getCharSequenceArray(name);
    }

    // As text, and in a parcel

    @Override
    public String toString() {
        return "Intent { " + summary() + " }";
    }

    final String summary() {
        List<String> parts = Arrays.asList(
                action == null ? null : "act=" + action,
                categories == null ? null : "cat=[" + String.join(",", categories) + "]",
                data == null ? null : "dat=" + data.toSafeString(),
                type == null ? null : "typ=" + type,
                identifier == null ? null : "id=" + identifier,
                flags == 0 ? null : "flg=0x" + Integer.toHexString(flags),
                packageName == null ? null : "pkg=" + packageName,
                component == null ? null : "cmp=" + component.flattenToShortString(),
                sourceBounds == null ? null : "bnds=" + sourceBounds.toShortString(),
                clipData == null ? null : "clip={" + clipData.summary() + "}",
                extras == null ? null : "(has extras)");
        // Android opens no brace here either.
        return words(parts) + (selector == null ? "" : " sel=" + selector.summary() + "}");
    }

    static String words(List<String> parts) {
        return String.join(" ", parts.stream().filter(Objects::nonNull).toList());
    }

    @Override
    public int describeContents() {
        return readable().describeContents();
    }

    @Override
    public void writeToParcel(Parcel out, int parcelFlags) {
        out.writeString8(action);
        Uri.writeToParcel(out, data);
        out.writeString8(type);
        out.writeString8(identifier);
        out.writeInt(flags);
        out.writeString8(packageName);
        ComponentName.writeToParcel(component, out);
        out.writeTypedObject(sourceBounds, parcelFlags);
        out.writeInt(categories == null ? 0 : categories.size());
        if (categories != null) {
            categories.forEach(out::writeString8);
        }
        out.writeTypedObject(selector, parcelFlags);
        out.writeTypedObject(clipData, parcelFlags);
        out.writeInt(CURRENT_USER);
        out.writeBundle(extras);
        // The intent that this one replaced, which only the system sets.
        out.writeTypedObject(null, parcelFlags);
    }

    private static Intent read(Parcel in) {
        Intent intent = new Intent();
        intent.readFromParcel(in);
        return intent;
    }

    public void readFromParcel(Parcel in) {
        setAction(in.readString8());
        data = Uri.CREATOR.createFromParcel(in);
        type = in.readString8();
        identifier = in.readString8();
        flags = in.readInt();
        packageName = in.readString8();
        component = ComponentName.readFromParcel(in);
        sourceBounds = in.readTypedObject(Rect.CREATOR);
        categories = null;
        for (int left = in.readInt(); left > 0; left--) {
            addCategory(in.readString8());
        }
        selector = in.readTypedObject(CREATOR);
        clipData = in.readTypedObject(ClipData.CREATOR);
        in.readInt();
        extras = in.readBundle();
        in.readTypedObject(CREATOR);
    }

    public static class ShortcutIconResource implements Parcelable {
        public static final Creator<ShortcutIconResource> CREATOR =
                Creators.of(in -> of(in.readString8(), in.readString8()), ShortcutIconResource[]::new);

        public String packageName;
        public String resourceName;

        private static ShortcutIconResource of(String packageName, String resourceName) {
            ShortcutIconResource icon = new ShortcutIconResource();
            icon.packageName = packageName;
            icon.resourceName = resourceName;
            return icon;
        }

        public static ShortcutIconResource fromContext(Context context, int id) {
            return of(context.getPackageName(), context.getResources().getResourceName(id));
        }

        @Override
        public int describeContents() {
            return 0;
        }

        @Override
        public void writeToParcel(Parcel out, int flags) {
            out.writeString8(packageName);
            out.writeString8(resourceName);
        }

        @Override
        public String toString() {
            return resourceName;
        }
    }

    /** A key that compares intents by {@link #filterEquals}. */
    public static final class FilterComparison {
        private final Intent intent;
        private final int hash;

        public FilterComparison(Intent intent) {
            this.intent = intent;
            hash = intent.filterHashCode();
        }

        public Intent getIntent() {
            return intent;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof FilterComparison key && intent.filterEquals(key.intent);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
