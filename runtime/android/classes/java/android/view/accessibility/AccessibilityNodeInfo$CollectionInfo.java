package android.view.accessibility;

/** A member of {@code AccessibilityNodeInfo}, which needs a screen and is not here. */
public final class AccessibilityNodeInfo$CollectionInfo {
    private final int rows;
    private final int columns;
    private final boolean isHierarchical;
    private final int selectionMode;

    public AccessibilityNodeInfo$CollectionInfo(int rows, int columns, boolean isHierarchical) {
        this(rows, columns, isHierarchical, 0);
    }

    public AccessibilityNodeInfo$CollectionInfo(int rows, int columns, boolean isHierarchical, int selectionMode) {
        this.rows = rows;
        this.columns = columns;
        this.isHierarchical = isHierarchical;
        this.selectionMode = selectionMode;
    }

    public static AccessibilityNodeInfo$CollectionInfo obtain(int rows, int columns, boolean isHierarchical) {
        return obtain(rows, columns, isHierarchical, 0);
    }

    public static AccessibilityNodeInfo$CollectionInfo obtain(int rows, int columns, boolean isHierarchical,
            int selectionMode) {
        return new AccessibilityNodeInfo$CollectionInfo(rows, columns, isHierarchical, selectionMode);
    }

    public int getRowCount() {
        return rows;
    }

    public int getColumnCount() {
        return columns;
    }

    public boolean isHierarchical() {
        return isHierarchical;
    }

    public int getSelectionMode() {
        return selectionMode;
    }
}
