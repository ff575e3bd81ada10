package java.lang.invoke;

class MethodHandleNatives$CallSiteContext_ {
    /** The VM keeps nothing for a call site, so it needs no cleaner, nor that cleaner's thread. */
    static MethodHandleNatives.CallSiteContext make(CallSite site) {
        return new MethodHandleNatives.CallSiteContext();
    }
}
