package android.accounts;

import android.os.Parcel;
import android.os.Parcelable;
import android.text.TextUtils;
import dalvik.run.framework.Creators;

public class Account implements Parcelable {
    public static final Creator<Account> CREATOR = Creators.of(Account::new, Account[]::new);

    public final String name;
    public final String type;

    public Account(String name, String type) {
        if (TextUtils.isEmpty(name)) {
            throw new IllegalArgumentException("the name must not be empty: " + name);
        }
        if (TextUtils.isEmpty(type)) {
            throw new IllegalArgumentException("the type must not be empty: " + type);
        }
        this.name = name;
        this.type = type;
    }

    public Account(Parcel parcel) {
        this(parcel.readString(), parcel.readString());
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        parcel.writeString(name);
        parcel.writeString(type);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Account account && name.equals(account.name) && type.equals(account.type);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * 17 + name.hashCode()) + type.hashCode();
    }

    @Override
    public String toString() {
        return "Account {name=" + name + ", type=" + type + "}";
    }
}
