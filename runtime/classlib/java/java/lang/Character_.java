package java.lang;

import dalvik.run.Define;
import java.util.regex.Pictographs;

public final class Character_ {
    @Define public static native boolean isEmoji(int codePoint);

    @Define public static native boolean isEmojiComponent(int codePoint);

    @Define public static native boolean isEmojiPresentation(int codePoint);

    @Define public static native boolean isEmojiModifier(int codePoint);

    @Define public static native boolean isEmojiModifierBase(int codePoint);

    public static boolean isExtendedPictographic(int codePoint) {
        return Pictographs.contains(codePoint);
    }
}
