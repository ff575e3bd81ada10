package android.content.pm;

import android.content.res.XmlResourceParser;
import android.os.Bundle;
import android.os.Parcel;
import dalvik.run.app.Structs;

public class PackageItemInfo {
    public String name;
    public String packageName;
    public int labelRes;
    public CharSequence nonLocalizedLabel;
    public int icon;
    public int banner;
    public int logo;
    public Bundle metaData;

    public CharSequence loadLabel(PackageManager packages) {
        CharSequence own = ownLabel(packages);
        return own != null ? own : name != null ? name : packageName;
    }

    /** Null if the manifest gives it none. */
    final CharSequence ownLabel(PackageManager packages) {
        if (nonLocalizedLabel != null || labelRes == 0) {
            return nonLocalizedLabel;
        }
        CharSequence text = packages.getText(packageName, labelRes, null);
        return text == null ? null : text.toString().trim();
    }

    public XmlResourceParser loadXmlMetaData(PackageManager packages, String key) {
        int id = metaData == null ? 0 : metaData.getInt(key);
        return id == 0 ? null : packages.getXml(packageName, id, null);
    }

    public void writeToParcel(Parcel parcel, int flags) {
        Structs.write(this, parcel);
    }

    final String describe(String kind, String subject) {
        return kind + "{" + Integer.toHexString(System.identityHashCode(this)) + " " + subject + "}";
    }
}
