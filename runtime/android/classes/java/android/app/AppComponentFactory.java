package android.app;

import android.content.BroadcastReceiver;
import android.content.ContentProvider;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import dalvik.run.Sandbox;

public class AppComponentFactory {
    public ClassLoader instantiateClassLoader(ClassLoader loader, ApplicationInfo info) {
        return loader;
    }

    public Application instantiateApplication(ClassLoader loader, String name)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        return instantiate(loader, name, Application.class);
    }

    public BroadcastReceiver instantiateReceiver(ClassLoader loader, String name, Intent intent)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        return instantiate(loader, name, BroadcastReceiver.class);
    }

    public Service instantiateService(ClassLoader loader, String name, Intent intent)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        return instantiate(loader, name, Service.class);
    }

    public ContentProvider instantiateProvider(ClassLoader loader, String name)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        return instantiate(loader, name, ContentProvider.class);
    }

    /** A program can choose both name and kind, so the sandbox is asked. */
    @SuppressWarnings("deprecation")
    static <T> T instantiate(ClassLoader loader, String name, Class<T> kind)
            throws InstantiationException, IllegalAccessException, ClassNotFoundException {
        Class<? extends T> type = loader.loadClass(name).asSubclass(kind);
        Sandbox.requireOffered(type);
        return type.newInstance();
    }
}
