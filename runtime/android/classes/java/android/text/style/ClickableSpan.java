package android.text.style;

public abstract class ClickableSpan extends CharacterStyle implements UpdateAppearance {}
