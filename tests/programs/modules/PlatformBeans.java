// options: -Dmode=quiet -Xmx256m
// skip: gc eager

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.*;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.Logger;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** The platform's beans follow what the program does. */
public class PlatformBeans {
    static final int BLOCK = 24 << 20;
    static Object kept;

    public static class Passing {}

    static void show(String label, Object value) {
        System.out.println(label + ": " + value);
    }

    static void runtime() throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        show("pid", runtime.getPid() == ProcessHandle.current().pid() && runtime.getName().startsWith(runtime.getPid() + "@"));
        show("options", runtime.getInputArguments().containsAll(List.of("-Dmode=quiet", "-Xmx256m")));
        show("no class path among them", !runtime.getInputArguments().contains("-cp"));
        long before = runtime.getUptime();
        Thread.sleep(30);
        show("uptime grows", runtime.getUptime() - before >= 29);
        show("start time", Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 2000);
        show("specification", runtime.getSpecVersion() + " " + runtime.getManagementSpecVersion());
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        memory.setVerbose(false);
        classes.setVerbose(false);
        show("logs", memory.isVerbose() + " " + classes.isVerbose());
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        show("compiler", compiler == null || compiler.getTotalCompilationTime() >= 0);
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        show("sizes", options.getVMOption("UseCompressedOops").getValue() + " " + options.getVMOption("MaxHeapSize").getValue());
        show("stacks", Long.parseLong(options.getVMOption("ThreadStackSize").getValue()) >= 1024);
    }

    static void memory() throws Exception {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()).findFirst().get();
        BlockingQueue<Notification> crossings = new LinkedBlockingQueue<>(), collections = new LinkedBlockingQueue<>();
        ((NotificationEmitter) memory).addNotificationListener((notification, back) -> crossings.add(notification), null, null);
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector).addNotificationListener((notification, back) -> collections.add(notification), null, null);
        }
        old.setCollectionUsageThreshold(BLOCK);
        kept = new byte[BLOCK];
        memory.gc();
        long full = memory.getHeapMemoryUsage().getUsed();
        show("the old pool has the block", old.getCollectionUsage().getUsed() >= BLOCK && old.isCollectionUsageThresholdExceeded());
        Notification crossing = crossings.take();
        show(crossing.getType(), MemoryNotificationInfo.from((CompositeData) crossing.getUserData()).getPoolName().equals(old.getName()));
        GarbageCollectionNotificationInfo told;
        do {
            told = GarbageCollectionNotificationInfo.from((CompositeData) collections.take().getUserData());
        } while (!told.getGcCause().equals("System.gc()"));
        show(told.getGcAction(), told.getGcInfo().getMemoryUsageAfterGc().get(old.getName()).getUsed() >= BLOCK);

        kept = null;
        memory.gc();
        show("it is freed", full - memory.getHeapMemoryUsage().getUsed() > BLOCK / 2);
        show("the peak stays", old.getPeakUsage().getUsed() >= BLOCK);
        old.resetPeakUsage();
        show("until it is reset", old.getPeakUsage().getUsed() < BLOCK);
        show("it had room at first", memory.getHeapMemoryUsage().getInit() > 0);
        show("classes take room", memory.getNonHeapMemoryUsage().getUsed() > 100_000);

        long before = collectionCount();
        for (int round = 0; round < 400_000; round++) {
            kept = new byte[1000];
        }
        show("garbage is collected", collectionCount() > before);

        BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct")).findFirst().get();
        before = direct.getTotalCapacity();
        kept = ByteBuffer.allocateDirect(12345);
        show("direct bytes", direct.getTotalCapacity() - before);
    }

    static long collectionCount() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static void classes() throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount(), unloaded = classes.getUnloadedClassCount();
        defineAndDrop();
        System.gc();
        show("a class came and went", classes.getTotalLoadedClassCount() > loaded && classes.getUnloadedClassCount() > unloaded);
    }

    static void defineAndDrop() throws IOException {
        byte[] file = PlatformBeans.class.getResourceAsStream("PlatformBeans$Passing.class").readAllBytes();
        new ClassLoader(null) {{ defineClass(null, file, 0, file.length); }};
    }

    static void system() throws IOException {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        show("processors", system.getAvailableProcessors() == Runtime.getRuntime().availableProcessors());
        show("memory", system.getFreeMemorySize() > 0 && system.getFreeMemorySize() <= system.getTotalMemorySize());
        show("addresses", system.getCommittedVirtualMemorySize() > BLOCK);
        show("time", system.getProcessCpuTime() > 0);
        show("loads", system.getCpuLoad() <= 1 && system.getProcessCpuLoad() <= 1);
        long before = system.getOpenFileDescriptorCount();
        try (OutputStream file = new FileOutputStream("file")) {
            show("descriptors", system.getOpenFileDescriptorCount() > before && before < system.getMaxFileDescriptorCount());
        }
    }

    static void server() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        Set<String> kinds = new TreeSet<>();
        for (ObjectName name : server.queryNames(new ObjectName("java*:*"), null)) {
            kinds.add(name.getKeyProperty("type"));
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException failure) {
                    if (!(failure.getCause() instanceof UnsupportedOperationException)) throw failure;
                }
            }
        }
        kinds.remove("Compilation");
        show("beans", kinds);
        MemoryMXBean proxy = ManagementFactory.newPlatformMXBeanProxy(server, ManagementFactory.MEMORY_MXBEAN_NAME, MemoryMXBean.class);
        show("through a proxy", proxy.getHeapMemoryUsage().getUsed() > 0);
        Logger logger = Logger.getLogger("shop");
        ManagementFactory.getPlatformMXBean(PlatformLoggingMXBean.class).setLoggerLevel("shop", "FINE");
        show("level", logger.getLevel());
    }

    public static void main(String[] args) throws Exception {
        runtime();
        memory();
        classes();
        system();
        server();
    }
}
