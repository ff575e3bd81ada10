package android.os;

import dalvik.run.framework.Creators;

public final class UserHandle implements Parcelable {
    public static final UserHandle SYSTEM = new UserHandle(0);
    public static final Creator<UserHandle> CREATOR = Creators.of(UserHandle::new, UserHandle[]::new);

    private static final int UIDS_PER_USER = 100000;
    private static final int NO_USER = -10000;

    private final int mHandle;

    public UserHandle(int userId) {
        mHandle = userId;
    }

    public UserHandle(Parcel parcel) {
        this(parcel.readInt());
    }

    public static UserHandle getUserHandleForUid(int uid) {
        return new UserHandle(getUserId(uid));
    }

    public static int getUserId(int uid) {
        return uid / UIDS_PER_USER;
    }

    public static int getAppId(int uid) {
        return uid % UIDS_PER_USER;
    }

    public static int myUserId() {
        return getUserId(Process.myUid());
    }

    public int getIdentifier() {
        return mHandle;
    }

    public static void writeToParcel(UserHandle handle, Parcel parcel) {
        parcel.writeInt(handle == null ? NO_USER : handle.mHandle);
    }

    public static UserHandle readFromParcel(Parcel parcel) {
        int userId = parcel.readInt();
        return userId == NO_USER ? null : new UserHandle(userId);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        writeToParcel(this, parcel);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof UserHandle handle && handle.mHandle == mHandle;
    }

    @Override
    public int hashCode() {
        return mHandle;
    }

    @Override
    public String toString() {
        return "UserHandle{" + mHandle + "}";
    }
}
