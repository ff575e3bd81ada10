package android.app;

/** For the compiler only: the APK has no such class. */
public class Activity extends android.content.Context {
    public native void setTitle(CharSequence title);
}
