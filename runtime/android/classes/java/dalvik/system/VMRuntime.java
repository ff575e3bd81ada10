package dalvik.system;

import dalvik.run.Device;
import dalvik.run.app.AppManifest;
import java.lang.reflect.Array;
import java.util.Objects;

/** What apps ask the runtime by reflection. */
public final class VMRuntime {
    private static final VMRuntime THE_ONE = new VMRuntime();

    private VMRuntime() {}

    public static VMRuntime getRuntime() {
        return THE_ONE;
    }

    public static String getCurrentInstructionSet() {
        return getInstructionSet(Device.property("ro.product.cpu.abi"));
    }

    public static String getInstructionSet(String abi) {
        return switch (abi) {
            case "armeabi", "armeabi-v7a" -> "arm";
            case "arm64-v8a" -> "arm64";
            case "x86", "x86_64", "riscv64" -> abi;
            default -> throw new IllegalArgumentException("Unsupported ABI: " + abi);
        };
    }

    public static boolean is64BitInstructionSet(String instructionSet) {
        return instructionSet.endsWith("64");
    }

    public static boolean is64BitAbi(String abi) {
        return is64BitInstructionSet(getInstructionSet(abi));
    }

    public boolean is64Bit() {
        return is64BitInstructionSet(vmInstructionSet());
    }

    public String vmInstructionSet() {
        return getCurrentInstructionSet();
    }

    public String vmVersion() {
        return System.getProperty("java.vm.version");
    }

    public String vmLibrary() {
        return "libart.so";
    }

    public int getTargetSdkVersion() {
        return AppManifest.targetSdk();
    }

    public Object newUnpaddedArray(Class<?> componentType, int minLength) {
        return Array.newInstance(componentType, minLength);
    }

    /** No member is hidden from reflection here, so every prefix is exempt already. */
    public void setHiddenApiExemptions(String[] signaturePrefixes) {
        Objects.requireNonNull(signaturePrefixes);
    }
}
