package java.lang.invoke;

class LambdaForm_ {
    MemberName vmentry;

    /** Until it has run for a while, a form may have been entered through the library's own interpreter of forms. */
    void compileToBytecode() {
        MemberName before = vmentry;
        original$compileToBytecode();
        if (before != null && vmentry != before) {
            MethodHandle_.entryChanged(this);
        }
    }

    private native void original$compileToBytecode();
}
