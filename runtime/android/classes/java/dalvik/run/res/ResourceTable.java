package dalvik.run.res;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One {@code resources.arsc}. An id is {@code 0xPPTTEEEE}: a package, a type in it, and an entry of that type. Each
 * type has a chunk of entries for each configuration, and an entry is read only when it is asked for.
 */
final class ResourceTable {
    private static final int PACKAGE = 0x200, TYPE = 0x201;

    /** By the top 16 bits of their ids. */
    private final Map<Integer, List<Variant>> variants = new LinkedHashMap<>();

    /** An APK may have no table. */
    ResourceTable(byte[] file, String origin) {
        StringPool values = null;
        List<Chunk> packages = new ArrayList<>();
        for (Chunk chunk : file == null || file.length == 0
                ? List.<Chunk>of() : Chunk.ofFile(file, origin).children()) {
            if (chunk.type() == Chunk.STRING_POOL && values == null) {
                values = new StringPool(chunk);
            } else if (chunk.type() == PACKAGE) {
                packages.add(chunk);
            }
        }
        for (Chunk chunk : packages) {
            if (values == null) {
                throw chunk.damage("it has no strings");
            }
            addPackage(chunk, values);
        }
    }

    private void addPackage(Chunk owner, StringPool values) {
        String padded = owner.utf16(12, 128) + '\0';
        String name = padded.substring(0, padded.indexOf(0));
        StringPool typeNames = new StringPool(owner.childAt(owner.i32(268)));
        StringPool keys = new StringPool(owner.childAt(owner.i32(276)));
        int skippedTypes = owner.headerSize() >= 288 ? owner.i32(284) : 0;
        for (Chunk chunk : owner.children()) {
            if (chunk.type() == TYPE) {
                int type = chunk.u8(8);
                int prefix = (owner.i32(8) & 0xff) << 8 | type + skippedTypes & 0xff;
                Variant variant = new Variant(chunk, prefix, name, typeNames.string(type - 1), keys, values);
                variants.computeIfAbsent(prefix, absent -> new ArrayList<>()).add(variant);
            }
        }
    }

    List<Variant> variantsFor(int id) {
        return variants.getOrDefault(id >>> 16, List.of());
    }

    List<Variant> allVariants() {
        List<Variant> all = new ArrayList<>();
        variants.values().forEach(all::addAll);
        return all;
    }
}
