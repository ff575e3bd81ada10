package dalvik.run.app;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A message of Protocol Buffers. A field's value is a {@code Long} or a {@code byte[]}, as its wire type says. */
final class ProtoMessage {
    private static final int VARINT = 0, FIXED_64 = 1, BYTES = 2, FIXED_32 = 5;

    private final Map<Integer, List<Object>> fields = new HashMap<>();

    /** Throws {@code IllegalArgumentException} or {@code BufferUnderflowException} if it is none. */
    ProtoMessage(byte[] encoded) {
        ByteBuffer rest = ByteBuffer.wrap(encoded).order(ByteOrder.LITTLE_ENDIAN);
        while (rest.hasRemaining()) {
            long key = varint(rest);
            Object value = switch ((int) key & 7) {
                case VARINT -> varint(rest);
                case FIXED_64 -> rest.getLong();
                case FIXED_32 -> (long) rest.getInt();
                case BYTES -> bytes(rest, varint(rest));
                default -> throw new IllegalArgumentException("a field has an unknown wire type");
            };
            fields.computeIfAbsent((int) (key >> 3), absent -> new ArrayList<>()).add(value);
        }
    }

    private static long varint(ByteBuffer rest) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = rest.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    private static byte[] bytes(ByteBuffer rest, long length) {
        if (length < 0 || length > rest.remaining()) {
            throw new IllegalArgumentException("a field is longer than its message");
        }
        byte[] value = new byte[(int) length];
        rest.get(value);
        return value;
    }

    private <T> Stream<T> values(int field, Class<T> type) {
        return fields.getOrDefault(field, List.of()).stream().filter(type::isInstance).map(type::cast);
    }

    boolean has(int field) {
        return fields.containsKey(field);
    }

    int number(int field) {
        return values(field, Long.class).findFirst().orElse(0L).intValue();
    }

    String text(int field) {
        return new String(values(field, byte[].class).findFirst().orElse(new byte[0]), StandardCharsets.UTF_8);
    }

    List<ProtoMessage> messages(int field) {
        return values(field, byte[].class).map(ProtoMessage::new).toList();
    }

    ProtoMessage message(int field) {
        return new ProtoMessage(values(field, byte[].class).findFirst().orElse(new byte[0]));
    }
}
