package android.os;

import dalvik.run.framework.Creators;

public class ResultReceiver implements Parcelable {
    public static final Creator<ResultReceiver> CREATOR =
            Creators.of(in -> new ResultReceiver(null, (Route) in.readStrongBinder()), ResultReceiver[]::new);

    /** The way back from a copy to the receiver that was put in a parcel. */
    private final class Route extends Binder {
        void send(int code, Bundle data) {
            ResultReceiver.this.send(code, data);
        }
    }

    private final Handler handler;
    private final Route original;

    public ResultReceiver(Handler handler) {
        this(handler, null);
    }

    private ResultReceiver(Handler handler, Route original) {
        this.handler = handler;
        this.original = original;
    }

    public void send(int code, Bundle data) {
        if (original != null) {
            original.send(code, data);
        } else if (handler != null) {
            handler.post(() -> onReceiveResult(code, data));
        } else {
            onReceiveResult(code, data);
        }
    }

    /** For a subclass to override. */
    protected void onReceiveResult(int code, Bundle data) {}

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeStrongBinder(original != null ? original : new Route());
    }
}
