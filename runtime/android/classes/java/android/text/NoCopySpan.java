package android.text;

/** A span that stays behind when its text is copied into a builder or a {@link SpannedString} for good. */
public interface NoCopySpan {
    class Concrete implements NoCopySpan {}
}
