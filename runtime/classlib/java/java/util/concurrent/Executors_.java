package java.util.concurrent;

import java.util.Objects;

class Executors_ {
    public static ExecutorService newThreadPerTaskExecutor(ThreadFactory factory) {
        return new ThreadPerTaskExecutor(Objects.requireNonNull(factory));
    }

    public static ExecutorService newVirtualThreadPerTaskExecutor() {
        return newThreadPerTaskExecutor(Thread_.ofVirtual().factory());
    }
}
