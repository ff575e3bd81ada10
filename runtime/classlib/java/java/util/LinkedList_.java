package java.util;

abstract class LinkedList_<E> extends LinkedList<E> implements List_<E>, Deque_<E> {
    @Override
    public LinkedList_<E> reversed() {
        return new ReversedLinkedList<>(this);
    }
}
