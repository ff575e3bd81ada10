// options: --sandbox
// skip: gc eager

import com.sun.net.httpserver.HttpServer;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.beans.*;
import java.io.*;
import java.lang.invoke.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.net.*;
import java.rmi.registry.LocateRegistry;
import java.util.*;
import java.util.prefs.Preferences;
import javax.imageio.ImageIO;
import javax.management.*;
import javax.management.modelmbean.*;
import javax.swing.UIDefaults;
import jdk.dynalink.*;
import jdk.dynalink.beans.StaticClass;
import jdk.dynalink.support.SimpleRelinkableCallSite;

/** The modules that call whatever a program names give it no more than it had. */
public class SandboxModules {
    static final String UNSAFE = "jdk.internal.misc.Unsafe", BUFFER = "sun.java2d.pipe.RenderBuffer";

    interface Attempt {
        Object run() throws Throwable;
    }

    public interface CounterMBean {
        int getCount();
    }

    public static class Counter implements CounterMBean {
        public int getCount() { return 3; }
    }

    static void attempt(String label, Attempt action) {
        try {
            System.out.println(label + ": " + action.run());
        } catch (Throwable failure) {
            while (!(failure instanceof SecurityException) && failure.getCause() != null) failure = failure.getCause();
            System.out.println(label + ": " + failure.getClass().getSimpleName());
        }
    }

    static Object throughModelBean(Object target, String name, Object argument, String type) throws Exception {
        MBeanParameterInfo[] parameters = {new MBeanParameterInfo("p", type, "")};
        ModelMBeanOperationInfo[] operations = {new ModelMBeanOperationInfo(name, "", parameters, "void", MBeanOperationInfo.ACTION)};
        RequiredModelMBean bean = new RequiredModelMBean(new ModelMBeanInfoSupport("any", "", null, null, operations, null));
        bean.setManagedResource(target, "ObjectReference");
        return bean.invoke(name, new Object[] {argument}, new String[] {type});
    }

    static Object decoded(String xml) {
        ExceptionListener strict = failure -> { throw new IllegalStateException(failure); };
        return new XMLDecoder(new ByteArrayInputStream(("<java>" + xml + "</java>").getBytes()), null, strict).readObject();
    }

    static Object linked(Operation operation, Object... arguments) throws Throwable {
        var site = new SimpleRelinkableCallSite(new CallSiteDescriptor(MethodHandles.lookup(), operation, MethodType.genericMethodType(arguments.length)));
        return new DynamicLinkerFactory().createLinker().link(site).dynamicInvoker().invokeWithArguments(arguments);
    }

    static Object linkedCall(Class<?> holder, String name) throws Throwable {
        Object method = linked(StandardOperation.GET.withNamespace(StandardNamespace.METHOD).named(name), StaticClass.forClass(holder));
        return linked(StandardOperation.CALL, method, null);
    }

    static void outside() {
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        attempt("a server", () -> HttpServer.create(loopback, 0));
        attempt("a registry", () -> LocateRegistry.createRegistry(0, null, port -> new ServerSocket(port, 0, loopback.getAddress())));
        attempt("preferences", () -> Preferences.userRoot());
        attempt("an image file", () -> ImageIO.read(new File("picture.png")));
        attempt("the account", () -> new com.sun.security.auth.module.UnixSystem().getUsername());
        attempt("the environment, by a bean", () -> new Expression(System.class, "getenv", null).getValue());
        attempt("a native library, by a bean", () -> new Expression(System.class, "loadLibrary", new Object[] {"awt"}).getValue());
        attempt("the VM's log", () -> {
            ManagementFactory.getClassLoadingMXBean().setVerbose(true);
            return "on";
        });
        attempt("antialiasing", () -> {
            Graphics2D graphics = new BufferedImage(9, 9, BufferedImage.TYPE_INT_RGB).createGraphics();
            graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            graphics.fillOval(0, 0, 8, 8);
            return "drawn";
        });
        attempt("the host's name", () -> ManagementFactory.getRuntimeMXBean().getName().replaceAll("\\d+@", ""));
    }

    static void internals() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        Field value = String.class.getDeclaredField("value");
        attempt("a bean's call", () -> new Expression(Class.forName(UNSAFE), "getUnsafe", null).getValue());
        attempt("a bean's constructor", () -> new Expression(Class.forName("sun.security.util.BitArray"), "new", new Object[] {8}).getValue());
        attempt("a bean that opens", () -> new Expression(value, "setAccessible", new Object[] {true}).getValue());
        attempt("a decoded field", () -> decoded("<field class='" + UNSAFE + "' name='ADDRESS_SIZE'/>"));
        attempt("a decoded object", () -> decoded("<new class='sun.security.util.BitArray'><int>8</int></new>"));
        attempt("the server's constructor", () -> server.instantiate("sun.security.util.BitArray", new Object[] {8}, new String[] {"int"}));
        attempt("a model bean that opens", () -> throughModelBean(value, "setAccessible", true, "boolean"));
        attempt("a standard bean", () -> {
            @SuppressWarnings("unchecked") Class<Object> face = (Class<Object>) Class.forName("sun.nio.ch.DirectBuffer");
            return new StandardMBean(java.nio.ByteBuffer.allocateDirect(8), face).invoke("address", null, null);
        });
        attempt("an event handler", () -> EventHandler.create(java.util.function.Supplier.class, java.nio.ByteBuffer.allocateDirect(8), "address").get());
        attempt("a lazy call", () -> new UIDefaults.ProxyLazyValue(BUFFER, "allocate", new Object[] {8}).createValue(null));
        attempt("a lazy constructor", () -> new UIDefaults.ProxyLazyValue("sun.awt.util.IdentityArrayList", new Object[] {8}).createValue(null));
        attempt("a linked call", () -> linkedCall(Class.forName(UNSAFE), "getUnsafe"));
        attempt("a linked lookup is of the library", () -> ((MethodHandles.Lookup) linkedCall(MethodHandles.class, "lookup")).lookupClass().getClassLoader() == null);
        attempt("an internal of the signatures", () -> Class.forName("org.jcp.xml.dsig.internal.dom.XMLDSigRI").getConstructor().newInstance());
    }

    static void allowed() {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        attempt("own bean", () -> server.getAttribute(server.registerMBean(new Counter(), new ObjectName("own:type=Counter")).getObjectName(), "Count"));
        attempt("platform bean", () -> server.getAttribute(new ObjectName("java.lang:type=OperatingSystem"), "Name"));
        attempt("an internal's public face", () -> linked(StandardOperation.GET.withNamespace(StandardNamespace.PROPERTY).named("name"), ManagementFactory.getOperatingSystemMXBean()));
        attempt("its extension", () -> ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime() > 0);
        attempt("threads", () -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0);
        attempt("decoding", () -> decoded("<new class='java.awt.Point'><int>1</int><int>2</int></new>"));
        attempt("an image", () -> ImageIO.write(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), "png", OutputStream.nullOutputStream()));
    }

    public static void main(String[] args) throws Exception {
        outside();
        internals();
        allowed();
    }
}
