package android.text.style;

public interface UpdateAppearance {}
