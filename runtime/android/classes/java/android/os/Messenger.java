package android.os;

import dalvik.run.framework.Creators;

public final class Messenger implements Parcelable {
    public static final Creator<Messenger> CREATOR =
            Creators.of(Messenger::readMessengerOrNullFromParcel, Messenger[]::new);

    private static final String DESCRIPTOR = "android.os.IMessenger";

    /** A handler's binder. */
    static final class Inbox extends Binder {
        private final Handler handler;

        Inbox(Handler handler) {
            super(DESCRIPTOR);
            this.handler = handler;
        }
    }

    private final IBinder binder;

    public Messenger(Handler target) {
        this(target.inbox());
    }

    public Messenger(IBinder target) {
        binder = target;
    }

    public void send(Message message) throws RemoteException {
        if (binder instanceof Inbox inbox) {
            inbox.handler.sendMessage(message);
            return;
        }
        Parcel data = Parcel.obtain();
        data.writeInterfaceToken(DESCRIPTOR);
        data.writeTypedObject(message, 0);
        binder.transact(IBinder.FIRST_CALL_TRANSACTION, data, null, IBinder.FLAG_ONEWAY);
    }

    public IBinder getBinder() {
        return binder;
    }

    public static void writeMessengerOrNullToParcel(Messenger messenger, Parcel out) {
        out.writeStrongBinder(messenger == null ? null : messenger.binder);
    }

    public static Messenger readMessengerOrNullFromParcel(Parcel in) {
        IBinder binder = in.readStrongBinder();
        return binder == null ? null : new Messenger(binder);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Messenger messenger && binder.equals(messenger.binder);
    }

    @Override
    public int hashCode() {
        return binder.hashCode();
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeStrongBinder(binder);
    }
}
