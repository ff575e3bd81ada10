package android.content.pm;

/** For the compiler only: the APK has no such class. */
public class Signature {
    public native byte[] toByteArray();
}
