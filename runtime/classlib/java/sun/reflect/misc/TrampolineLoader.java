package sun.reflect.misc;

/** Holds the one class that {@code MethodUtil} generates, which sees only the library. */
final class TrampolineLoader extends ClassLoader {
    TrampolineLoader() {
        super(null);
    }

    Class<?> define(byte[] file) {
        return defineClass(null, file, 0, file.length);
    }
}
