package android.view;

public abstract class InputEvent {
    InputEvent() {}

    public abstract int getDeviceId();

    public abstract int getSource();

    public abstract long getEventTime();

    public boolean isFromSource(int source) {
        return (getSource() & source) == source;
    }
}
