package android.text;

import android.util.Log;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A span's edge is a mark, which stays before text put at it; a point, which goes after; or a paragraph's. */
public class SpannableStringBuilder extends StyledText implements Editable {
    private static final int POINT = 2;
    private static final int PARAGRAPH = 3;

    /** The replacement of the characters from start to end by {@code length} others. */
    private record Edit(int start, int end, int length, boolean isAtEnd) {
        boolean isPast(int edge, int kind) {
            return edge > end || edge == end && (kind == POINT || kind == PARAGRAPH && isAtEnd);
        }

        boolean swallows(SpanSet.Placed placed) {
            return start < end && (placed.flags & SPAN_EXCLUSIVE_EXCLUSIVE) == SPAN_EXCLUSIVE_EXCLUSIVE
                    && placed.start >= start && !isPast(placed.start, startKind(placed))
                            && !isPast(placed.end, endKind(placed))
                    && (length == 0 || placed.start > start || placed.end < end);
        }

        int moved(int edge, int kind) {
            if (isPast(edge, kind)) {
                return edge - end + start + length;
            }
            if (edge < start || start == end) {
                return edge;
            }
            boolean goesAfter = kind == POINT ? edge > start : kind == PARAGRAPH ? isAtEnd : edge == end;
            return goesAfter ? start + length : start;
        }
    }

    private InputFilter[] filters = {};
    private int watcherDepth;

    public SpannableStringBuilder() {
        this("");
    }

    public SpannableStringBuilder(CharSequence source) {
        this(source, 0, source.length());
    }

    public SpannableStringBuilder(CharSequence source, int start, int end) {
        super(source, start, end, false);
    }

    public static SpannableStringBuilder valueOf(CharSequence source) {
        return source instanceof SpannableStringBuilder same ? same : new SpannableStringBuilder(source);
    }

    private static int startKind(SpanSet.Placed placed) {
        return placed.flags >> 4 & 0xf;
    }

    private static int endKind(SpanSet.Placed placed) {
        return placed.flags & 0xf;
    }

    @Override
    public char charAt(int index) {
        if (index < 0 || index >= length()) {
            throw new IndexOutOfBoundsException("charAt: " + index + (index < 0 ? " < 0" : " >= length " + length()));
        }
        return super.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return new SpannableStringBuilder(this, start, end);
    }

    @Override
    public void setSpan(Object span, int start, int end, int flags) {
        spans.checkRange("setSpan", start, end);
        if (SpanSet.isHollow(start, end, flags)) {
            Log.e("SpannableStringBuilder", "SPAN_EXCLUSIVE_EXCLUSIVE spans cannot have a zero length");
        } else {
            spans.set(span, start, end, flags);
        }
    }

    @Override
    public void removeSpan(Object span) {
        spans.remove(span);
    }

    @Override
    public void clearSpans() {
        spans.snapshot().forEach(placed -> spans.remove(placed.span));
    }

    @Override
    public void setFilters(InputFilter[] filters) {
        if (filters == null) {
            throw new IllegalArgumentException();
        }
        this.filters = filters;
    }

    @Override
    public InputFilter[] getFilters() {
        return filters;
    }

    public int getTextWatcherDepth() {
        return watcherDepth;
    }

    @Override
    public void clear() {
        delete(0, length());
    }

    @Override
    public SpannableStringBuilder delete(int start, int end) {
        return replace(start, end, "");
    }

    @Override
    public SpannableStringBuilder insert(int at, CharSequence source) {
        return replace(at, at, source);
    }

    @Override
    public SpannableStringBuilder insert(int at, CharSequence source, int start, int end) {
        return replace(at, at, source, start, end);
    }

    @Override
    public SpannableStringBuilder append(char unit) {
        return append(String.valueOf(unit));
    }

    @Override
    public SpannableStringBuilder append(CharSequence source) {
        return insert(length(), source);
    }

    @Override
    public SpannableStringBuilder append(CharSequence source, int start, int end) {
        return insert(length(), source, start, end);
    }

    public SpannableStringBuilder append(CharSequence source, Object span, int flags) {
        int start = length();
        append(source);
        setSpan(span, start, length(), flags);
        return this;
    }

    @Override
    public SpannableStringBuilder replace(int start, int end, CharSequence source) {
        return replace(start, end, source, 0, source.length());
    }

    @Override
    public SpannableStringBuilder replace(int start, int end, CharSequence source, int from, int to) {
        spans.checkRange("replace", start, end);
        for (InputFilter filter : filters) {
            CharSequence filtered = filter.filter(source, from, to, this, start, end);
            if (filtered != null) {
                source = filtered;
                from = 0;
                to = filtered.length();
            }
        }
        Edit edit = new Edit(start, end, to - from, end == length());
        if (start == end && from == to && !(source instanceof Spanned)) {
            return this;
        }
        TextWatcher[] watchers = getSpans(start, end, TextWatcher.class);
        tell(watchers, watcher -> watcher.beforeTextChanged(this, start, edit.end - start, edit.length));
        List<Runnable> spanNews = apply(edit, source == this ? new SpannedString(this) : source, from);
        tell(watchers, watcher -> watcher.onTextChanged(this, start, edit.end - start, edit.length));
        tell(watchers, watcher -> watcher.afterTextChanged(this));
        spanNews.forEach(Runnable::run);
        return this;
    }

    private void tell(TextWatcher[] watchers, Consumer<TextWatcher> news) {
        watcherDepth++;
        Arrays.asList(watchers).forEach(news);
        watcherDepth--;
    }

    /** Returns what the watchers of spans are to be told. */
    private List<Runnable> apply(Edit edit, CharSequence source, int from) {
        String added = TextUtils.substring(source, from, from + edit.length);
        List<Runnable> news = new ArrayList<>();
        for (SpanSet.Placed placed : spans.snapshot()) {
            int oldStart = placed.start;
            int oldEnd = placed.end;
            if ((placed.flags & SPAN_PARAGRAPH) == SPAN_PARAGRAPH) {
                placed.start = paragraphEdge(edit, oldStart);
                placed.end = paragraphEdge(edit, oldEnd);
            }
            if (edit.swallows(placed)) {
                spans.remove(placed.span);
                continue;
            }
            boolean isSelection = placed.span == Selection.SELECTION_START || placed.span == Selection.SELECTION_END;
            if (isSelection && oldStart > edit.start && oldStart < edit.end) {
                placed.start = edit.start
                        + (int) ((long) (oldStart - edit.start) * edit.length / (edit.end - edit.start));
                placed.end = placed.start;
            } else {
                placed.start = edit.moved(placed.start, startKind(placed));
                placed.end = edit.moved(placed.end, endKind(placed));
            }
            if (placed.start != oldStart || placed.end != oldEnd) {
                news.add(() -> spans.announceMoved(placed, oldStart, oldEnd));
            }
        }
        characters.replace(edit.start, edit.end, added);
        for (SpanSet.Placed placed : spans.copy(source, from, from + edit.length, edit.start, span -> true)) {
            news.add(() -> spans.announceAdded(placed));
        }
        return news;
    }

    /** An edge whose newline is to go moves on to the next. */
    private int paragraphEdge(Edit edit, int edge) {
        if (edge <= edit.start || edge > edit.end) {
            return edge;
        }
        int newline = characters.indexOf("\n", edit.end);
        return newline < 0 ? length() : newline + 1;
    }
}
