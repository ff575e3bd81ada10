package java.lang.reflect;

class Proxy_ {
    /** In Android mode a proxy calls its handler through this, which gives the frame that ART has there. */
    protected static Object invoke(InvocationHandler handler, Object proxy, Method method, Object[] arguments) throws Throwable {
        return handler.invoke(proxy, method, arguments);
    }
}
