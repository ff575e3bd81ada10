package android.os;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;

/** There is one process, so every transaction is a plain call, and the caller is always the app itself. */
public class Binder implements IBinder {
    private IInterface owner;
    private String descriptor;

    public Binder() {}

    public Binder(String descriptor) {
        this.descriptor = descriptor;
    }

    public static int getCallingPid() {
        return Process.myPid();
    }

    public static int getCallingUid() {
        return Process.myUid();
    }

    public static UserHandle getCallingUserHandle() {
        return Process.myUserHandle();
    }

    /** Returns the identity that it would put aside, were it not the app's own. */
    public static long clearCallingIdentity() {
        return (long) getCallingUid() << 32 | getCallingPid();
    }

    /** The identity never changed. */
    public static void restoreCallingIdentity(long token) {}

    /** No command is ever left waiting. */
    public static void flushPendingCommands() {}

    public void attachInterface(IInterface owner, String descriptor) {
        this.owner = owner;
        this.descriptor = descriptor;
    }

    @Override
    public String getInterfaceDescriptor() {
        return descriptor;
    }

    @Override
    public boolean pingBinder() {
        return true;
    }

    @Override
    public boolean isBinderAlive() {
        return true;
    }

    @Override
    public IInterface queryLocalInterface(String wanted) {
        return descriptor != null && descriptor.equals(wanted) ? owner : null;
    }

    protected boolean onTransact(int code, Parcel data, Parcel reply, int flags) throws RemoteException {
        if (code == INTERFACE_TRANSACTION) {
            reply.writeString(getInterfaceDescriptor());
        }
        return code == INTERFACE_TRANSACTION;
    }

    @Override
    public final boolean transact(int code, Parcel data, Parcel reply, int flags) throws RemoteException {
        if (data != null) {
            data.setDataPosition(0);
        }
        boolean isKnown = onTransact(code, data, reply, flags);
        if (reply != null) {
            reply.setDataPosition(0);
        }
        return isKnown;
    }

    @Override
    public void dump(FileDescriptor out, String[] arguments) {
        PrintWriter writer = new PrintWriter(new FileOutputStream(out));
        try {
            dump(out, writer, arguments);
        } finally {
            writer.flush();
        }
    }

    @Override
    public void dumpAsync(FileDescriptor out, String[] arguments) {
        new Thread(() -> dump(out, arguments), "Binder.dumpAsync").start();
    }

    /** For a subclass to override. */
    protected void dump(FileDescriptor out, PrintWriter writer, String[] arguments) {}

    /** A local binder dies only with its process, so there is never anyone to tell. */
    @Override
    public void linkToDeath(DeathRecipient recipient, int flags) {}

    @Override
    public boolean unlinkToDeath(DeathRecipient recipient, int flags) {
        return true;
    }
}
