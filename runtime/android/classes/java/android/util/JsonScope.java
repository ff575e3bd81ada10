package android.util;

/** Where a reader or a writer is. The names appear in messages. */
enum JsonScope {
    EMPTY_DOCUMENT, NONEMPTY_DOCUMENT, EMPTY_ARRAY, NONEMPTY_ARRAY, EMPTY_OBJECT, DANGLING_NAME, NONEMPTY_OBJECT, CLOSED
}
