package java.util.regex;

/** Lets {@code Character} ask what only this package has the data for. */
public final class Pictographs {
    private Pictographs() {}

    public static boolean contains(int codePoint) {
        return EmojiData.isExtendedPictographic(codePoint);
    }
}
