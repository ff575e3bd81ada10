package android.text;

/** A member of {@code Layout}, which needs fonts and is not here. */
public enum Layout$Alignment {
    ALIGN_NORMAL, ALIGN_OPPOSITE, ALIGN_CENTER
}
