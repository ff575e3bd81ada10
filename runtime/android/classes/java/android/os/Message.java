package android.os;

import android.util.TimeUtils;
import dalvik.run.framework.Creators;

/** There is no pool, but a message is wiped once it is handled, as on Android. */
public final class Message implements Parcelable {
    public static final Creator<Message> CREATOR = Creators.of(Message::read, Message[]::new);

    private static final int NO_UID = -1;

    public int what;
    public int arg1;
    public int arg2;
    public Object obj;
    public Messenger replyTo;
    public int sendingUid = NO_UID;

    long when;
    Handler target;
    Runnable callback;
    boolean isInUse;
    private Bundle data;
    private boolean isAsynchronous;

    public static Message obtain() {
        return new Message();
    }

    public static Message obtain(Message original) {
        Message copy = obtain(original.target, original.callback);
        copy.copyFrom(original);
        copy.isAsynchronous = false;
        return copy;
    }

    public static Message obtain(Handler target) {
        return obtain(target, 0);
    }

    public static Message obtain(Handler target, Runnable callback) {
        Message message = obtain(target);
        message.callback = callback;
        return message;
    }

    public static Message obtain(Handler target, int what) {
        return obtain(target, what, null);
    }

    public static Message obtain(Handler target, int what, Object obj) {
        return obtain(target, what, 0, 0, obj);
    }

    public static Message obtain(Handler target, int what, int arg1, int arg2) {
        return obtain(target, what, arg1, arg2, null);
    }

    public static Message obtain(Handler target, int what, int arg1, int arg2, Object obj) {
        Message message = new Message();
        message.target = target;
        message.what = what;
        message.arg1 = arg1;
        message.arg2 = arg2;
        message.obj = obj;
        return message;
    }

    public void recycle() {
        if (isInUse) {
            throw new IllegalStateException("This message cannot be recycled because it is still in use.");
        }
        wipe();
    }

    void wipe() {
        copyFrom(new Message());
        when = 0;
        target = null;
        callback = null;
        isInUse = true;
    }

    public void copyFrom(Message other) {
        what = other.what;
        arg1 = other.arg1;
        arg2 = other.arg2;
        obj = other.obj;
        replyTo = other.replyTo;
        sendingUid = other.sendingUid;
        data = other.data == null ? null : new Bundle(other.data);
        isAsynchronous = other.isAsynchronous;
    }

    public long getWhen() {
        return when;
    }

    public void setTarget(Handler target) {
        this.target = target;
    }

    public Handler getTarget() {
        return target;
    }

    public Runnable getCallback() {
        return callback;
    }

    public Bundle getData() {
        if (data == null) {
            data = new Bundle();
        }
        return data;
    }

    public Bundle peekData() {
        return data;
    }

    public void setData(Bundle data) {
        this.data = data;
    }

    public void sendToTarget() {
        target.sendMessage(this);
    }

    public boolean isAsynchronous() {
        return isAsynchronous;
    }

    public void setAsynchronous(boolean isAsynchronous) {
        this.isAsynchronous = isAsynchronous;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("{ when=");
        TimeUtils.formatDuration(when - SystemClock.uptimeMillis(), text);
        if (target == null) {
            return text + " barrier=" + arg1 + " }";
        }
        text.append(callback != null ? " callback=" + callback.getClass().getName() : " what=" + what);
        text.append(arg1 != 0 ? " arg1=" + arg1 : "").append(arg2 != 0 ? " arg2=" + arg2 : "");
        return text + (obj != null ? " obj=" + obj : "") + " target=" + target.getClass().getName() + " }";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        if (callback != null) {
            throw new RuntimeException("Can't marshal callbacks across processes.");
        }
        if (obj != null && !(obj instanceof Parcelable)) {
            throw new RuntimeException("Can't marshal non-Parcelable objects across processes.");
        }
        out.writeInt(what);
        out.writeInt(arg1);
        out.writeInt(arg2);
        out.writeBoolean(obj != null);
        if (obj != null) {
            out.writeParcelable((Parcelable) obj, flags);
        }
        out.writeLong(when);
        out.writeBundle(data);
        Messenger.writeMessengerOrNullToParcel(replyTo, out);
        out.writeInt(sendingUid);
        out.writeInt(NO_UID);
    }

    private static Message read(Parcel in) {
        Message message = obtain(null, in.readInt(), in.readInt(), in.readInt());
        message.obj = in.readBoolean() ? in.readParcelable(null) : null;
        message.when = in.readLong();
        message.data = in.readBundle();
        message.replyTo = Messenger.readMessengerOrNullFromParcel(in);
        message.sendingUid = in.readInt();
        in.readInt();
        return message;
    }
}
