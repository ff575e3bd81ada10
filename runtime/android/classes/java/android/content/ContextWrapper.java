package android.content;

/** The superclass of the stand-ins for activities, services and applications. */
public class ContextWrapper extends Context {
    private Context base;

    protected ContextWrapper() {
        this(new Context());
    }

    public ContextWrapper(Context base) {
        this.base = base;
    }

    protected void attachBaseContext(Context base) {
        this.base = base;
    }

    public Context getBaseContext() {
        return base;
    }
}
