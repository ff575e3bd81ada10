package java.lang;

final class StackTraceElement_ {
    /** The format only says which names of modules and built-in loaders to hide, and the VM gives none. */
    private void computeFormat() {}
}
