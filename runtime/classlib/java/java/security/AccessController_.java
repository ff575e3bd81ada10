package java.security;

/**
 * All code is fully trusted, so no stack is walked. The context that a {@code doPrivileged} names, or that a thread
 * inherits, still counts, because it carries the current {@code Subject}.
 */
@SuppressWarnings("removal")
final class AccessController_ {
    private static <T> T executePrivileged(PrivilegedAction<T> action, AccessControlContext context, Class<?> caller) {
        Object outer = exchangePrivilege(context != null ? context : action);
        try {
            return action.run();
        } finally {
            exchangePrivilege(outer);
        }
    }

    private static <T> T executePrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context, Class<?> caller)
            throws Exception {
        Object outer = exchangePrivilege(context != null ? context : action);
        try {
            return action.run();
        } finally {
            exchangePrivilege(outer);
        }
    }

    private static Object exchangePrivilege(Object privilege) {
        Thread_ thread = (Thread_) (Object) Thread.currentThread();
        // The reference handler goes on even if there was no memory for its Thread.
        if (thread == null) {
            return null;
        }
        Object outer = thread.privilege;
        thread.privilege = privilege;
        return outer;
    }

    /** Null if there is nothing to carry. */
    private static AccessControlContext getStackAccessControlContext() {
        Object privilege = ((Thread_) (Object) Thread.currentThread()).privilege;
        if (privilege != null) {
            return privilege instanceof AccessControlContext context ? new AccessControlContext(null, context) : null;
        }
        AccessControlContext inherited = getInheritedAccessControlContext();
        boolean isPlain = inherited == null || inherited.getCombiner() == null && inherited.getContext() == null;
        return isPlain ? null : new AccessControlContext(null, false);
    }

    static AccessControlContext getInheritedAccessControlContext() {
        return ((Thread_) (Object) Thread.currentThread()).inheritedAccessControlContext;
    }
}
