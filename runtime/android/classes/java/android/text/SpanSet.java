package android.text;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The spans of one text, in the order in which they were added. */
final class SpanSet {
    static final class Placed {
        final Object span;
        int start;
        int end;
        int flags;

        private Placed(Object span) {
            this.span = span;
        }

        /** A span that only touches a range is in it if either is empty. */
        private boolean meets(int from, int to) {
            return start == end || from == to ? start <= to && end >= from : start < to && end > from;
        }
    }

    private final Spanned text;
    private final List<Placed> all = new ArrayList<>();
    private final Map<Object, Placed> bySpan = new IdentityHashMap<>(2);

    SpanSet(Spanned text) {
        this.text = text;
    }

    List<Placed> snapshot() {
        return List.copyOf(all);
    }

    Placed find(Object span) {
        return bySpan.get(span);
    }

    int start(Object span) {
        return find(span) == null ? -1 : find(span).start;
    }

    int end(Object span) {
        return find(span) == null ? -1 : find(span).end;
    }

    int flags(Object span) {
        return find(span) == null ? 0 : find(span).flags;
    }

    @SuppressWarnings("unchecked")
    <T> T[] within(int from, int to, Class<T> kind) {
        Class<?> wanted = kind == null ? Object.class : kind;
        return (T[]) all.stream()
                .filter(placed -> placed.meets(from, to) && wanted.isInstance(placed.span))
                .sorted(Comparator.comparingInt(placed -> -(placed.flags & Spanned.SPAN_PRIORITY)))
                .map(placed -> placed.span)
                .toArray(length -> (Object[]) Array.newInstance(wanted, length));
    }

    int nextTransition(int from, int limit, Class<?> kind) {
        int next = limit;
        for (Placed placed : all) {
            int edge = placed.start > from ? placed.start : placed.end;
            if (edge > from && (kind == null || kind.isInstance(placed.span))) {
                next = Math.min(next, edge);
            }
        }
        return next;
    }

    void checkRange(String operation, int start, int end) {
        String fault = end < start ? "has end before start"
                : end > text.length() ? "ends beyond length " + text.length() : start < 0 ? "starts before 0" : null;
        if (fault != null) {
            throw new IndexOutOfBoundsException(operation + " (" + start + " ... " + end + ") " + fault);
        }
    }

    /** Why a paragraph's span cannot be there, or null. */
    private String paragraphFault(int start, int end, int flags) {
        if ((flags & Spanned.SPAN_PARAGRAPH) != Spanned.SPAN_PARAGRAPH) {
            return null;
        }
        for (int edge : new int[] {start, end}) {
            if (edge > 0 && edge < text.length() && text.charAt(edge - 1) != '\n') {
                return "PARAGRAPH span must " + (edge == start ? "start" : "end") + " at paragraph boundary (" + edge
                        + " follows " + text.charAt(edge - 1) + ")";
            }
        }
        return null;
    }

    void set(Object span, int start, int end, int flags) {
        checkRange("setSpan", start, end);
        String fault = paragraphFault(start, end, flags);
        if (fault != null) {
            throw new RuntimeException(fault);
        }
        int oldStart = start(span);
        int oldEnd = end(span);
        Placed placed = place(span, start, end, flags);
        if (oldStart < 0) {
            announceAdded(placed);
        } else {
            announceMoved(placed, oldStart, oldEnd);
        }
    }

    private Placed place(Object span, int start, int end, int flags) {
        Placed placed = find(span);
        if (placed == null) {
            placed = new Placed(span);
            bySpan.put(span, placed);
            all.add(placed);
        }
        placed.start = start;
        placed.end = end;
        placed.flags = flags;
        return placed;
    }

    void remove(Object span) {
        Placed placed = bySpan.remove(span);
        if (placed != null) {
            all.remove(placed);
            tell(placed.start, placed.end,
                    (watcher, owner) -> watcher.onSpanRemoved(owner, span, placed.start, placed.end));
        }
    }

    /** Takes those spans of a part of the source that are new, wanted and can be here, and tells no watcher. */
    List<Placed> copy(CharSequence source, int from, int to, int at, Predicate<Object> isWanted) {
        List<Placed> added = new ArrayList<>();
        if (source instanceof Spanned styled) {
            for (Object span : styled.getSpans(from, to, Object.class)) {
                int start = Math.max(styled.getSpanStart(span), from) - from + at;
                int end = Math.min(styled.getSpanEnd(span), to) - from + at;
                int flags = styled.getSpanFlags(span);
                boolean fits = paragraphFault(start, end, flags) == null
                        && !(text instanceof Editable && isHollow(start, end, flags));
                if (fits && find(span) == null && isWanted.test(span)) {
                    added.add(place(span, start, end, flags));
                }
            }
        }
        return added;
    }

    /** Whether it is empty and could never grow. */
    static boolean isHollow(int start, int end, int flags) {
        return start == end && (flags & Spanned.SPAN_POINT_MARK_MASK) == Spanned.SPAN_EXCLUSIVE_EXCLUSIVE;
    }

    void announceAdded(Placed placed) {
        tell(placed.start, placed.end,
                (watcher, owner) -> watcher.onSpanAdded(owner, placed.span, placed.start, placed.end));
    }

    void announceMoved(Placed placed, int oldStart, int oldEnd) {
        tell(Math.min(oldStart, placed.start), Math.max(oldEnd, placed.end),
                (watcher, owner) -> watcher.onSpanChanged(owner, placed.span, oldStart, oldEnd, placed.start,
                        placed.end));
    }

    private void tell(int from, int to, BiConsumer<SpanWatcher, Spannable> news) {
        if (text instanceof Spannable owner) {
            for (SpanWatcher watcher : within(from, to, SpanWatcher.class)) {
                news.accept(watcher, owner);
            }
        }
    }

    /** Whether the other has the same characters, and equal spans in the same places. */
    boolean textEquals(Object other) {
        if (!(other instanceof Spanned styled) || !text.toString().equals(styled.toString())) {
            return false;
        }
        Object[] ours = within(0, text.length(), Object.class);
        Object[] theirs = styled.getSpans(0, text.length(), Object.class);
        boolean isSame = ours.length == theirs.length;
        for (int i = 0; isSame && i < ours.length; i++) {
            Placed placed = find(ours[i]);
            isSame = (ours[i] == text ? theirs[i] == styled : ours[i].equals(theirs[i]))
                    && placed.start == styled.getSpanStart(theirs[i]) && placed.end == styled.getSpanEnd(theirs[i])
                    && placed.flags == styled.getSpanFlags(theirs[i]);
        }
        return isSame;
    }

    int textHashCode() {
        int hash = 31 * text.toString().hashCode() + all.size();
        for (Placed placed : all) {
            hash = placed.span == text ? hash : 31 * hash + placed.span.hashCode();
            hash = 31 * (31 * (31 * hash + placed.start) + placed.end) + placed.flags;
        }
        return hash;
    }
}
