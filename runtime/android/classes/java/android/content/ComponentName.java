package android.content;

import android.os.Parcel;
import android.os.Parcelable;
import android.text.TextUtils;
import dalvik.run.framework.Creators;
import java.util.Objects;

public final class ComponentName implements Parcelable, Cloneable, Comparable<ComponentName> {
    public static final Creator<ComponentName> CREATOR = Creators.of(ComponentName::new, ComponentName[]::new);

    private final String packageName;
    private final String className;

    public ComponentName(String packageName, String className) {
        this.packageName = Objects.requireNonNull(packageName, "package name is null");
        this.className = Objects.requireNonNull(className, "class name is null");
    }

    public ComponentName(Context context, String className) {
        this(context.getPackageName(), className);
    }

    public ComponentName(Context context, Class<?> type) {
        this(context.getPackageName(), type.getName());
    }

    public ComponentName(Parcel in) {
        this(in.readString(), in.readString());
    }

    public static ComponentName createRelative(String packageName, String className) {
        if (TextUtils.isEmpty(className)) {
            throw new IllegalArgumentException("class name cannot be empty");
        }
        return new ComponentName(packageName, className.startsWith(".") ? packageName + className : className);
    }

    public static ComponentName createRelative(Context context, String className) {
        return createRelative(context.getPackageName(), className);
    }

    public static ComponentName unflattenFromString(String text) {
        int slash = text.indexOf('/');
        return slash < 0 || slash == text.length() - 1
                ? null : createRelative(text.substring(0, slash), text.substring(slash + 1));
    }

    public String getPackageName() {
        return packageName;
    }

    public String getClassName() {
        return className;
    }

    public String getShortClassName() {
        return className.startsWith(packageName + ".") ? className.substring(packageName.length()) : className;
    }

    public String flattenToString() {
        return packageName + "/" + className;
    }

    public String flattenToShortString() {
        return packageName + "/" + getShortClassName();
    }

    public String toShortString() {
        return "{" + flattenToString() + "}";
    }

    @Override
    public String toString() {
        return "ComponentInfo" + toShortString();
    }

    @Override
    public ComponentName clone() {
        return new ComponentName(packageName, className);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ComponentName name && compareTo(name) == 0;
    }

    @Override
    public int hashCode() {
        return packageName.hashCode() + className.hashCode();
    }

    @Override
    public int compareTo(ComponentName other) {
        int order = packageName.compareTo(other.packageName);
        return order != 0 ? order : className.compareTo(other.className);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeString(packageName);
        out.writeString(className);
    }

    public static void writeToParcel(ComponentName name, Parcel out) {
        if (name == null) {
            out.writeString(null);
        } else {
            name.writeToParcel(out, 0);
        }
    }

    public static ComponentName readFromParcel(Parcel in) {
        String packageName = in.readString();
        return packageName == null ? null : new ComponentName(packageName, in.readString());
    }
}
