package android.view.accessibility;

/** A member of {@code AccessibilityNodeInfo}, which needs a screen and is not here. */
public final class AccessibilityNodeInfo$CollectionItemInfo {
    private final int row;
    private final int rowSpan;
    private final int column;
    private final int columnSpan;
    private final boolean isHeading;
    private final boolean isSelected;

    public AccessibilityNodeInfo$CollectionItemInfo(int row, int rowSpan, int column, int columnSpan, boolean isHeading,
            boolean isSelected) {
        this.row = row;
        this.rowSpan = rowSpan;
        this.column = column;
        this.columnSpan = columnSpan;
        this.isHeading = isHeading;
        this.isSelected = isSelected;
    }

    public static AccessibilityNodeInfo$CollectionItemInfo obtain(int row, int rowSpan, int column, int columnSpan,
            boolean isHeading) {
        return obtain(row, rowSpan, column, columnSpan, isHeading, false);
    }

    public static AccessibilityNodeInfo$CollectionItemInfo obtain(int row, int rowSpan, int column, int columnSpan,
            boolean isHeading, boolean isSelected) {
        return new AccessibilityNodeInfo$CollectionItemInfo(row, rowSpan, column, columnSpan, isHeading, isSelected);
    }

    public int getRowIndex() {
        return row;
    }

    public int getRowSpan() {
        return rowSpan;
    }

    public int getColumnIndex() {
        return column;
    }

    public int getColumnSpan() {
        return columnSpan;
    }

    public boolean isHeading() {
        return isHeading;
    }

    public boolean isSelected() {
        return isSelected;
    }
}
