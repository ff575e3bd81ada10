package java.lang;

import dalvik.run.Uncaught;

class ThreadGroup_ {
    private ThreadGroup parent;

    public void uncaughtException(Thread thread, Throwable exception) {
        Thread.UncaughtExceptionHandler next = parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (next != null) {
            next.uncaughtException(thread, exception);
        } else if (!(exception instanceof ThreadDeath)) {
            System.err.print("Exception in thread \"".concat(thread.getName()).concat("\" "));
            Uncaught.print(exception);
        }
    }
}
