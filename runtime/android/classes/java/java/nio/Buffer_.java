package java.nio;

import dalvik.run.Android;
import jdk.internal.vm.annotation.Hidden;

abstract class Buffer_ {
    private int limit;

    final int checkIndex(int index) {
        if (index < 0 || index >= limit) {
            throw indexError(index, 0);
        }
        return index;
    }

    final int checkIndex(int index, int size) {
        if (index < 0 || size > limit - index) {
            throw indexError(index, size);
        }
        return index;
    }

    @Hidden
    private IndexOutOfBoundsException indexError(int index, int size) {
        return new IndexOutOfBoundsException(Android.ENABLED
                ? "index=" + index + " out of bounds (limit=" + limit + (size == 0 ? ")" : ", nb=" + size + ")")
                : null);
    }
}
