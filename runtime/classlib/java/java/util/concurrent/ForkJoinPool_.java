package java.util.concurrent;

class ForkJoinPool_ {
    /** Java 17 has it, but private. */
    public <T> ForkJoinTask<T> externalSubmit(ForkJoinTask<T> task) {
        return original$externalSubmit(task);
    }

    /** It may put off waking a worker, but need not. */
    public <T> ForkJoinTask<T> lazySubmit(ForkJoinTask<T> task) {
        return original$externalSubmit(task);
    }

    private native <T> ForkJoinTask<T> original$externalSubmit(ForkJoinTask<T> task);
}
