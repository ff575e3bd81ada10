package android.app;

import android.content.Context;

/** Only the part that makes an application. */
public class Instrumentation {
    public Application newApplication(ClassLoader loader, String name, Context base)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        Application application = ActivityThread.componentFactory().instantiateApplication(loader, name);
        application.attach(base);
        return application;
    }

    @SuppressWarnings("deprecation")
    public static Application newApplication(Class<?> type, Context base)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        Application application = type.asSubclass(Application.class).newInstance();
        application.attach(base);
        return application;
    }

    public void callApplicationOnCreate(Application application) {
        application.onCreate();
    }
}
