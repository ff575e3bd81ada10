// A loader that nothing reaches is unloaded, and each way of reaching one keeps it.
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

public class Unloading {
    public static final Semaphore finalized = new Semaphore(0);

    public static class Plugin implements IntSupplier {
        static final Plugin SELF = new Plugin();
        static final ClassLoader LOADER = Plugin.class.getClassLoader();
        static int calls;

        public int getAsInt() {
            IntSupplier next = () -> ++calls;
            return next.getAsInt();
        }

        public static String literal() {
            return "a literal of the plug-in";
        }

        public static Throwable fail() {
            return new IllegalStateException();
        }

        public static Object frame() {
            return StackWalker.getInstance().walk(frames -> frames.findFirst().get());
        }

        public static int await(CountDownLatch started, CountDownLatch released) throws Exception {
            calls = 41;
            started.countDown();
            released.await();
            return ++calls;
        }
    }

    public static class Client implements IntSupplier {
        public int getAsInt() {
            return Plugin.literal().length();
        }
    }

    public static class Mortal {
        static final Mortal SELF = new Mortal();

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            finalized.release(Plugin.literal().length());
        }
    }

    public static class Broken {
        static {
            if (true) {
                throw new Error(Broken.class.getName(), Plugin.fail());
            }
        }
    }

    /** Defines one class, and asks a friend that it then forgets for the plug-in. */
    static class Single extends ClassLoader {
        final String own;
        ClassLoader friend;

        Single(String own, ClassLoader friend) {
            super(Unloading.class.getClassLoader());
            this.own = "Unloading$" + own;
            this.friend = friend;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            } else if (name.equals(own)) {
                byte[] bytes = bytesOf(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
            return friend != null && name.endsWith("Plugin") ? friend.loadClass(name) : super.loadClass(name, resolve);
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = Unloading.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    interface Keeper {
        Object keep(Class<?> plugin) throws Throwable;
    }

    interface User {
        Object use(Object kept) throws Throwable;
    }

    static Object kept;

    static boolean isCleared(WeakReference<?> reference) throws Exception {
        for (int attempt = 0; attempt < 200 && !reference.refersTo(null); attempt++) {
            System.gc();
            Thread.sleep(attempt);
        }
        return reference.refersTo(null);
    }

    static WeakReference<Object> load(Keeper keeper) throws Throwable {
        ClassLoader loader = new Single("Plugin", null);
        kept = keeper.keep(Class.forName("Unloading$Plugin", true, loader));
        return new WeakReference<>(loader);
    }

    static void check(String what, Keeper keeper, User user) throws Throwable {
        WeakReference<Object> loader = load(keeper);
        System.gc();
        // Another class would take the place of one that had been freed.
        Class.forName("Unloading$Client", true, new Single("Client", null));
        System.gc();
        System.out.print(what + ": kept " + !loader.refersTo(null) + ", " + user.use(kept));
        kept = null;
        System.out.println(", then unloaded " + isCleared(loader));
    }

    static Object instance(Class<?> type) throws Exception {
        return type.getConstructor().newInstance();
    }

    static int call(Object supplier) {
        return ((IntSupplier) supplier).getAsInt();
    }

    static Object running(Class<?> plugin) throws Exception {
        CountDownLatch started = new CountDownLatch(1), released = new CountDownLatch(1);
        Method[] method = {plugin.getMethod("await", CountDownLatch.class, CountDownLatch.class)};
        Object[] result = new Object[1];
        Thread thread = new Thread(() -> {
            try {
                Method only = method[0];
                method[0] = null;
                result[0] = only.invoke(null, started, released);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
        started.await();
        return (User) ignored -> {
            released.countDown();
            thread.join();
            return result[0];
        };
    }

    static Object client(Class<?> plugin) throws Exception {
        Single loader = new Single("Client", plugin.getClassLoader());
        Object client = instance(loader.loadClass("Unloading$Client"));
        call(client);
        loader.friend = null;
        return client;
    }

    static Object failed(Class<?> plugin) throws Exception {
        ClassLoader loader = new Single("Broken", plugin.getClassLoader());
        try {
            return Class.forName("Unloading$Broken", true, loader);
        } catch (Error expected) {
            return loader;
        }
    }

    static Object failAgain(Object loader) throws Exception {
        try {
            return Class.forName("Unloading$Broken", true, (ClassLoader) loader);
        } catch (NoClassDefFoundError error) {
            return error.getMessage();
        }
    }

    static WeakReference<Object> hidden() throws Exception {
        Class<?> type = MethodHandles.lookup().defineHiddenClass(bytesOf("Unloading$Client"), true).lookupClass();
        kept = instance(type);
        return new WeakReference<>(type);
    }

    static WeakReference<Object> strongHidden() throws Exception {
        var strong = MethodHandles.Lookup.ClassOption.STRONG;
        return new WeakReference<>(
                MethodHandles.lookup().defineHiddenClass(bytesOf("Unloading$Client"), true, strong).lookupClass());
    }

    public static void main(String[] args) throws Throwable {
        check("nothing", plugin -> call(instance(plugin)), calls -> calls);
        check("its class", plugin -> plugin, plugin -> call(instance((Class<?>) plugin)));
        check("its loader", Class::getClassLoader, loader -> ((ClassLoader) loader).loadClass("Unloading$Plugin").getName());
        check("an instance", Unloading::instance, Unloading::call);
        check("an empty array", plugin -> Array.newInstance(plugin, 0, 0), array -> array.getClass().getName());
        check("a method", plugin -> plugin.getMethod("literal"), method -> ((Method) method).invoke(null));
        check("a literal", plugin -> plugin.getMethod("literal").invoke(null),
                text -> text == new StringBuilder((String) text).toString().intern());
        check("a handle",
                plugin -> MethodHandles.lookup().findStatic(plugin, "literal", MethodType.methodType(String.class)),
                handle -> (String) ((MethodHandle) handle).invokeExact());
        check("a stack trace", plugin -> plugin.getMethod("fail").invoke(null),
                failure -> ((Throwable) failure).getStackTrace()[0].getMethodName());
        check("a walker's frame", plugin -> plugin.getMethod("frame").invoke(null),
                frame -> ((StackWalker.StackFrame) frame).getMethodName());
        check("a running method", Unloading::running, user -> ((User) user).use(null));
        check("another loader's class", Unloading::client, Unloading::call);
        check("a failed initializer", Unloading::failed, Unloading::failAgain);
        check("a proxy",
                plugin -> Proxy.newProxyInstance(
                        plugin.getClassLoader(), new Class<?>[] {IntSupplier.class}, (proxy, method, arguments) -> 7),
                Unloading::call);

        WeakReference<Object> loader = load(plugin ->
                Class.forName("Unloading$Mortal", true, new Single("Mortal", plugin.getClassLoader())).getName());
        System.out.println("statics are finalized: " + isCleared(loader) + " " + finalized.tryAcquire(24, 60, TimeUnit.SECONDS));

        WeakReference<Object> hidden = hidden();
        System.gc();
        System.out.print("a hidden class: kept " + !hidden.refersTo(null) + ", " + call(kept));
        kept = null;
        System.out.println(", then unloaded " + isCleared(hidden));
        WeakReference<Object> strong = strongHidden();
        System.gc();
        System.out.println("a strong hidden class: kept " + !strong.refersTo(null));
    }
}
