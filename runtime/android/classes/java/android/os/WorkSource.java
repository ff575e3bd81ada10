package android.os;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** The apps that some work is done for. Apps reach all but the constructor by reflection. */
public class WorkSource {
    private record Source(int uid, String name) {}

    private final TreeSet<Source> sources =
            new TreeSet<>(Comparator.comparingInt(Source::uid)
                    .thenComparing(Source::name, Comparator.nullsFirst(String::compareTo)));

    public WorkSource() {}

    public WorkSource(WorkSource other) {
        if (other != null) {
            sources.addAll(other.sources);
        }
    }

    public boolean add(int uid) {
        return add(uid, null);
    }

    public boolean add(int uid, String name) {
        return sources.add(new Source(uid, name));
    }

    public boolean add(WorkSource other) {
        return sources.addAll(other.sources);
    }

    public void clear() {
        sources.clear();
    }

    public int size() {
        return sources.size();
    }

    public boolean isEmpty() {
        return sources.isEmpty();
    }

    public int get(int index) {
        return List.copyOf(sources).get(index).uid;
    }

    public String getName(int index) {
        return List.copyOf(sources).get(index).name;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WorkSource source && sources.equals(source.sources);
    }

    @Override
    public int hashCode() {
        return sources.hashCode();
    }
}
