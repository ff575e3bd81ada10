package java.time.chrono;

interface Chronology_ {
    default boolean isIsoBased() {
        Object self = this;
        return self instanceof IsoChronology
                || self instanceof JapaneseChronology
                || self instanceof MinguoChronology
                || self instanceof ThaiBuddhistChronology;
    }
}
