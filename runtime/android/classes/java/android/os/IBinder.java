package android.os;

import java.io.FileDescriptor;

public interface IBinder {
    int FIRST_CALL_TRANSACTION = 0x1;
    int LAST_CALL_TRANSACTION = 0xffffff;
    int PING_TRANSACTION = 0x5f504e47;
    int DUMP_TRANSACTION = 0x5f444d50;
    int INTERFACE_TRANSACTION = 0x5f4e5446;
    int TWEET_TRANSACTION = 0x5f545754;
    int LIKE_TRANSACTION = 0x5f4c494b;
    int FLAG_ONEWAY = 0x1;

    static int getSuggestedMaxIpcSizeBytes() {
        return 64 * 1024;
    }

    String getInterfaceDescriptor() throws RemoteException;

    boolean pingBinder();

    boolean isBinderAlive();

    IInterface queryLocalInterface(String descriptor);

    void dump(FileDescriptor out, String[] arguments) throws RemoteException;

    void dumpAsync(FileDescriptor out, String[] arguments) throws RemoteException;

    boolean transact(int code, Parcel data, Parcel reply, int flags) throws RemoteException;

    void linkToDeath(DeathRecipient recipient, int flags) throws RemoteException;

    boolean unlinkToDeath(DeathRecipient recipient, int flags);

    interface DeathRecipient {
        void binderDied();

        default void binderDied(IBinder who) {
            binderDied();
        }
    }
}
