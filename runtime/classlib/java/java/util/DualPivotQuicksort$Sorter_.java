package java.util;

/** Names a private class. */
final class DualPivotQuicksort$Sorter_ {}
