package sun.java2d.cmm;

import java.awt.color.CMMException;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The bytes of an ICC profile: a header, a table of tags, and their data. */
final class IccFile extends Profile {
    private static final int HEADER_SIZE = 128, ENTRY_SIZE = 12, TABLE = HEADER_SIZE + 4, MAGIC = 0x61637370;

    private byte[] bytes;

    IccFile(byte[] data) {
        super(0);
        bytes = data.clone();
        if (bytes.length < TABLE || word(ICC_Profile.icHdrMagic) != MAGIC || word(HEADER_SIZE) < 0
                || word(HEADER_SIZE) > (bytes.length - TABLE) / ENTRY_SIZE) {
            throw new CMMException("this is not an ICC profile");
        }
    }

    synchronized byte[] bytes() {
        return bytes.clone();
    }

    synchronized int word(int offset) {
        return ByteBuffer.wrap(bytes).getInt(offset);
    }

    /** Where the tag's entry is, or -1 if there is none that points inside the file. */
    private int entryOf(int signature) {
        for (int entry = TABLE; entry < TABLE + ENTRY_SIZE * word(HEADER_SIZE); entry += ENTRY_SIZE) {
            if (word(entry) == signature && word(entry + 4) >= 0 && word(entry + 8) >= 0 && word(entry + 8) <= bytes.length - word(entry + 4)) {
                return entry;
            }
        }
        return -1;
    }

    synchronized boolean has(int signature) {
        return entryOf(signature) >= 0;
    }

    /** A copy of the tag's data. */
    synchronized ByteBuffer tag(int signature) {
        if (signature == ICC_Profile.icSigHead) {
            return ByteBuffer.wrap(Arrays.copyOf(bytes, HEADER_SIZE));
        }
        int entry = entryOf(signature);
        if (entry < 0) {
            throw new CMMException(String.format("the ICC profile has no tag %08x", signature));
        }
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, word(entry + 4), word(entry + 4) + word(entry + 8)));
    }

    synchronized void setTag(int signature, byte[] data) {
        boolean isHeader = signature == ICC_Profile.icSigHead;
        if (data == null || data.length < (isHeader ? HEADER_SIZE : 8)) {
            throw new IllegalArgumentException("the data is too short for a tag of an ICC profile");
        }
        Map<Integer, byte[]> tags = new LinkedHashMap<>();
        for (int entry = TABLE; entry < TABLE + ENTRY_SIZE * word(HEADER_SIZE); entry += ENTRY_SIZE) {
            if (has(word(entry))) {
                tags.put(word(entry), tag(word(entry)).array());
            }
        }
        if (!isHeader) {
            tags.put(signature, data);
        }
        int offset = TABLE + ENTRY_SIZE * tags.size();
        ByteBuffer file = ByteBuffer.allocate(offset + tags.values().stream().mapToInt(IccFile::paddedSize).sum());
        file.put(isHeader ? data : bytes, 0, HEADER_SIZE).putInt(tags.size());
        for (Map.Entry<Integer, byte[]> tag : tags.entrySet()) {
            file.putInt(tag.getKey()).putInt(offset).putInt(tag.getValue().length).put(offset, tag.getValue());
            offset += paddedSize(tag.getValue());
        }
        bytes = file.putInt(ICC_Profile.icHdrSize, offset).putInt(ICC_Profile.icHdrMagic, MAGIC).array();
    }

    private static int paddedSize(byte[] data) {
        return data.length + 3 & -4;
    }

    /** A signed number with 16 bits after the point. */
    static double fixed(ByteBuffer data, int offset) {
        return data.getInt(offset) / 65536.0;
    }
}
