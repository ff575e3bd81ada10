package java.util.concurrent;

import java.util.List_;

abstract class CopyOnWriteArrayList$COWSubList_<E> implements List_<E> {
    private CopyOnWriteArrayList<E> this$0;

    @Override
    public List_<E> reversed() {
        return new ReversedCopyOnWriteList<>(this, this$0.lock);
    }
}
