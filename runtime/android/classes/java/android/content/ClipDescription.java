package android.content;

import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.PersistableBundle;
import dalvik.run.framework.Creators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

public class ClipDescription implements Parcelable {
    public static final String MIMETYPE_TEXT_PLAIN = "text/plain";
    public static final String MIMETYPE_TEXT_HTML = "text/html";
    public static final String MIMETYPE_TEXT_URILIST = "text/uri-list";
    public static final String MIMETYPE_TEXT_INTENT = "text/vnd.android.intent";
    public static final String MIMETYPE_UNKNOWN = "application/octet-stream";
    public static final String EXTRA_IS_SENSITIVE = "android.content.extra.IS_SENSITIVE";
    public static final String EXTRA_IS_REMOTE_DEVICE = "android.content.extra.IS_REMOTE_DEVICE";
    public static final int CLASSIFICATION_NOT_COMPLETE = 1;
    public static final int CLASSIFICATION_NOT_PERFORMED = 2;
    public static final int CLASSIFICATION_COMPLETE = 3;
    public static final Creator<ClipDescription> CREATOR = Creators.of(ClipDescription::read, ClipDescription[]::new);

    private final CharSequence label;
    private final List<String> types;
    private PersistableBundle extras;
    private long timestamp;
    boolean isStyled;

    public ClipDescription(CharSequence label, String[] types) {
        this.label = label;
        this.types = new ArrayList<>(Arrays.asList(Objects.requireNonNull(types, "mimeTypes is null")));
    }

    public ClipDescription(ClipDescription other) {
        label = other.label;
        types = new ArrayList<>(other.types);
        timestamp = other.timestamp;
    }

    public static boolean compareMimeTypes(String concrete, String desired) {
        int slash = desired.indexOf('/');
        boolean isFamily = slash > 0 && desired.substring(slash).equals("/*");
        return desired.equals("*/*")
                || (isFamily ? desired.regionMatches(0, concrete, 0, slash + 1) : slash > 0
                && desired.equals(concrete));
    }

    public CharSequence getLabel() {
        return label;
    }

    public long getTimestamp() {
        return timestamp;
    }

    /** For the clipboard. */
    public void setTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    public boolean hasMimeType(String desired) {
        return filterMimeTypes(desired) != null;
    }

    /** Null if none fits. */
    public String[] filterMimeTypes(String desired) {
        String[] found = types.stream().filter(type -> compareMimeTypes(type, desired)).toArray(String[]::new);
        return found.length == 0 ? null : found;
    }

    public int getMimeTypeCount() {
        return types.size();
    }

    public String getMimeType(int index) {
        return types.get(index);
    }

    public PersistableBundle getExtras() {
        return extras;
    }

    public void setExtras(PersistableBundle extras) {
        this.extras = new PersistableBundle(extras);
    }

    public boolean isStyledText() {
        return isStyled;
    }

    final List<String> summary() {
        List<String> parts = new ArrayList<>(types);
        parts.add(label == null ? null : "hasLabel(" + label.length() + ")");
        parts.add(extras == null ? null : "hasExtras(" + extras.size() + ")");
        return parts;
    }

    @Override
    public String toString() {
        return "ClipDescription { " + Intent.words(summary()) + " }";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeCharSequence(label);
        out.writeStringList(types);
        out.writePersistableBundle(extras);
        out.writeLong(timestamp);
        out.writeBoolean(isStyled);
        out.writeInt(CLASSIFICATION_NOT_COMPLETE);
        out.writeBundle(new Bundle());
    }

    private static ClipDescription read(Parcel in) {
        ClipDescription description = new ClipDescription(in.readCharSequence(), in.createStringArray());
        description.extras = in.readPersistableBundle();
        description.timestamp = in.readLong();
        description.isStyled = in.readBoolean();
        in.readInt();
        in.readBundle();
        return description;
    }
}
