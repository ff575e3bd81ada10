import java.time.Duration;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

/** What Java 19 to 21 added to threads and executors. javac 17 does not know them, so they are called by name. `tests/expect` needs Java 21 or later for this. */
public class NewerThreads {
    /** Calls a public method, static if the target is a class. Gives the simple name of what it throws. */
    static Object call(Object target, String name, Object... arguments) {
        try {
            Class<?> type = target instanceof Class<?> named && !name.equals("accessFlags") ? named : target.getClass();
            MethodHandle method = find(type, name, arguments);
            return (method.type().parameterCount() > arguments.length ? method.bindTo(target) : method).invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static MethodHandle find(Class<?> type, String name, Object[] arguments) throws IllegalAccessException {
        List<Class<?>> types = new ArrayList<>(List.of(type));
        for (int i = 0; i < types.size(); i++) {
            Class<?> each = types.get(i);
            for (Method method : Modifier.isPublic(each.getModifiers()) ? each.getMethods() : new Method[0]) {
                Class<?>[] wanted = MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterArray();
                if (method.getName().equals(name) && wanted.length == arguments.length
                        && IntStream.range(0, wanted.length).allMatch(at -> arguments[at] == null || wanted[at].isInstance(arguments[at]))) {
                    return MethodHandles.publicLookup().unreflect(method);
                }
            }
            types.addAll(List.of(each.getInterfaces()));
            Optional.ofNullable(each.getSuperclass()).ifPresent(types::add);
        }
        throw new NoSuchMethodError(name);
    }

    static void show(Object... results) {
        System.out.println(Arrays.toString(results));
    }

    static void describe(Thread thread) {
        show(thread.getName(), call(thread, "isVirtual"), thread.isDaemon(), thread.getPriority(), thread.getThreadGroup().getName(),
                call(thread, "threadId").equals(thread.getId()));
    }

    static void describe(Future<?> task) {
        show(call(task, "state"), call(task, "resultNow"), call(task, "exceptionNow"));
    }

    public static void main(String[] args) throws Exception {
        InheritableThreadLocal<String> local = new InheritableThreadLocal<>();
        local.set("inherited");
        Runnable task = () -> show(Thread.currentThread().getName(), local.get());
        Object platform = call(call(call(call(Thread.class, "ofPlatform"), "name", "worker-", 7L), "daemon"), "priority", 2);
        ThreadFactory factory = (ThreadFactory) call(platform, "factory");
        describe((Thread) call(platform, "unstarted", task));
        describe((Thread) call(platform, "unstarted", task));
        describe(factory.newThread(task));
        show(call(platform, "priority", 11), call(platform, "name", "a", -1L));
        ((Thread) call(call(platform, "inheritInheritableThreadLocals", false), "start", task)).join();

        Thread virtual = (Thread) call(call(Thread.class, "ofVirtual"), "unstarted", task);
        virtual.setPriority(1);
        describe(virtual);
        show(call(virtual, "setDaemon", false), call(virtual, "join", Duration.ZERO), call(Thread.class, "sleep", Duration.ofMillis(-1)));
        virtual.start();
        show(call(virtual, "join", Duration.ofMinutes(1)));

        ExecutorService perTask = (ExecutorService) call(Executors.class, "newVirtualThreadPerTaskExecutor");
        CountDownLatch together = new CountDownLatch(100);
        List<Future<Object>> tasks = new ArrayList<>();
        try (AutoCloseable closing = (AutoCloseable) perTask) {
            for (int i = 0; i < 100; i++) {
                tasks.add(perTask.submit(() -> {
                    together.countDown();
                    together.await();
                    return call(Thread.currentThread(), "isVirtual");
                }));
            }
        }
        show(perTask.isTerminated(), tasks.stream().map(each -> call(each, "resultNow")).distinct().toList(), call(perTask, "execute", task));

        ExecutorService pool = Executors.newSingleThreadExecutor();
        CountDownLatch started = new CountDownLatch(1);
        Future<?> endless = pool.submit(() -> {
            started.countDown();
            return new SynchronousQueue<>().take();
        });
        started.await();
        describe(endless);
        Thread.currentThread().interrupt();
        call(pool, "close");
        describe(endless);
        show(Thread.interrupted(), call(ForkJoinPool.commonPool(), "close"), ForkJoinPool.commonPool().isShutdown());

        CompletableFuture<String> cancelled = new CompletableFuture<>();
        cancelled.cancel(false);
        describe(cancelled);
        describe(CompletableFuture.completedFuture(null));
        describe(CompletableFuture.failedFuture(new Error("failed")).thenApply(it -> it));
        show(call(cancelled, "state").getClass().getDeclaringClass(), Arrays.asList(Thread.class.getClasses()).contains(Class.forName("java.lang.Thread$Builder")));
    }
}
