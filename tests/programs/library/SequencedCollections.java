import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

// skip: gc
/** Java 21's sequenced collections. javac 17 does not know them, so they are called by name. `tests/expect` needs Java 21 or later for this. */
@SuppressWarnings({"unchecked", "rawtypes"})
public class SequencedCollections {
    /** Calls a public method, static if the target is a class. Gives the simple name of what it throws. */
    static Object call(Object target, String name, Object... arguments) {
        try {
            Class<?> type = target instanceof Class<?> named && !name.equals("accessFlags") ? named : target.getClass();
            MethodHandle method = find(type, name, arguments);
            return (method.type().parameterCount() > arguments.length ? method.bindTo(target) : method).invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    static MethodHandle find(Class<?> type, String name, Object[] arguments) throws IllegalAccessException {
        List<Class<?>> types = new ArrayList<>(List.of(type));
        for (int i = 0; i < types.size(); i++) {
            Class<?> each = types.get(i);
            for (Method method : Modifier.isPublic(each.getModifiers()) ? each.getMethods() : new Method[0]) {
                Class<?>[] wanted = MethodType.methodType(void.class, method.getParameterTypes()).wrap().parameterArray();
                if (method.getName().equals(name) && wanted.length == arguments.length
                        && IntStream.range(0, wanted.length).allMatch(at -> arguments[at] == null || wanted[at].isInstance(arguments[at]))) {
                    return MethodHandles.publicLookup().unreflect(method);
                }
            }
            types.addAll(List.of(each.getInterfaces()));
            Optional.ofNullable(each.getSuperclass()).ifPresent(types::add);
        }
        throw new NoSuchMethodError(name);
    }

    static final String[] OF_COLLECTIONS = {"getFirst", "getLast", "removeFirst", "removeLast", "addFirst 3", "addLast 1", "add 9",
        "contains 3", "clear", "toString", "reversed", "size"};
    static final String[] OF_DEQUES = {"peek", "poll", "pop", "push 9", "offer 9", "offerFirst 9", "peekLast", "pollLast",
        "element", "remove", "removeFirstOccurrence 1", "removeLastOccurrence 3"};
    static final String[] OF_LISTS = {"get 0", "set 0 9", "add 1 9", "indexOf 1", "lastIndexOf 3", "subList 0 2", "hashCode"};
    static final String[] OF_SORTED_SETS = {"first", "last", "headSet 3", "tailSet 3", "tailSet 4", "subSet 5 1"};
    static final String[] OF_MAPS = {"firstEntry", "lastEntry", "pollFirstEntry", "pollLastEntry", "putFirst 3 0", "putLast 1 0",
        "putFirst 9 0", "put 9 0", "remove 3", "get 3", "reversed", "sequencedKeySet", "sequencedValues", "sequencedEntrySet"};
    static final String[] OF_SORTED_MAPS = {"firstKey", "lastKey", "headMap 3", "tailMap 3", "subMap 5 1"};

    /** Each call is made on a new view, and followed by what is left behind it if that changed. */
    static void show(String title, Supplier<Object> make, UnaryOperator<Object> view, String[] calls) {
        StringBuilder line = new StringBuilder(title + ":");
        for (String text : calls) {
            Object backing = make.get();
            String before = backing.toString();
            String[] words = text.split(" ");
            Object result = call(view.apply(backing), words[0], Stream.of(words).skip(1).map(Integer::valueOf).toArray());
            line.append(" ").append(String.valueOf(result).replaceAll("[a-z]+(?=[A-Z]|$)(?<!null|true|false)", ""));
            line.append(before.equals(backing.toString()) ? "" : ">" + backing);
        }
        System.out.println(line.toString().replace(", ", ","));
    }

    static Object reversed(Object sequence) {
        return call(sequence, "reversed");
    }

    static void bothWays(String title, Supplier<Object> make, String[] calls) {
        show(title, make, it -> it, calls);
        show(title + " reversed", make, SequencedCollections::reversed, calls);
    }

    static void check(String title, Function<List<Integer>, Object> make, String[]... others) {
        show(title + " empty", () -> make.apply(List.of()), SequencedCollections::reversed, Arrays.copyOf(OF_COLLECTIONS, 5));
        bothWays(title, () -> make.apply(List.of(1, 3, 5)), OF_COLLECTIONS);
        for (String[] calls : others) {
            show(title + " reversed", () -> make.apply(List.of(1, 3, 5)), SequencedCollections::reversed, calls);
        }
    }

    static void checkMap(String title, Supplier<Map<Integer, Integer>> empty, UnaryOperator<Object> wrap) {
        Supplier<Object> make = () -> {
            Map<Integer, Integer> map = empty.get();
            List.of(1, 3, 5).forEach(key -> map.put(key, -key));
            return wrap.apply(map);
        };
        show(title + " empty", () -> wrap.apply(empty.get()), it -> it, Arrays.copyOf(OF_MAPS, 4));
        bothWays(title, make, OF_MAPS);
        for (String part : List.of("sequencedKeySet", "sequencedValues", "sequencedEntrySet")) {
            String[] calls = {"getFirst", "getLast", "removeFirst", "removeLast", "clear", "toString", "reversed"};
            show(title + " " + part + " reversed", make, map -> reversed(call(map, part)), calls);
        }
        if (make.get() instanceof SortedMap) {
            show(title + " reversed", make, SequencedCollections::reversed, OF_SORTED_MAPS);
        }
    }

    /** Implements no more than the interface, so that its defaults are what runs. */
    static <T> T only(Class<T> type, Object real) {
        return (T) java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {type}, (proxy, method, arguments) -> {
            try {
                return method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, arguments) : method.invoke(real, arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        });
    }

    static void edit(List<Integer> list) {
        List<Integer> view = (List<Integer>) reversed(list);
        view.addAll(1, List.of(7, 8));
        view.addAll(List.of(2, 4));
        view.subList(1, 4).remove((Integer) 8);
        view.sort(Comparator.comparing(number -> number % 2));
        System.out.println(list + " " + view.stream().toList() + " " + (view instanceof RandomAccess) + " " + view.equals(new ArrayList<>(view)));
    }

    public static void main(String[] args) throws Exception {
        check("ArrayList", ArrayList::new, OF_LISTS);
        check("LinkedList", LinkedList::new, OF_LISTS, OF_DEQUES);
        check("CopyOnWriteArrayList", CopyOnWriteArrayList::new, OF_LISTS);
        check("List.of", List::copyOf, OF_LISTS);
        check("ArrayDeque", ArrayDeque::new, OF_DEQUES);
        check("LinkedHashSet", LinkedHashSet::new);
        check("TreeSet", TreeSet::new, OF_SORTED_SETS);
        check("SortedSet", numbers -> only(SortedSet.class, new TreeSet<>(numbers)), OF_SORTED_SETS);
        check("unmodifiable", numbers -> call(Collections.class, "unmodifiableSequencedCollection", new ArrayList<>(numbers)));
        check("unmodifiable set", numbers -> call(Collections.class, "unmodifiableSequencedSet", new LinkedHashSet<>(numbers)));
        check("set from map", numbers -> {
            Set<Integer> set = (Set<Integer>) call(Collections.class, "newSequencedSetFromMap", new LinkedHashMap<>());
            set.addAll(numbers);
            return set;
        });
        checkMap("LinkedHashMap", LinkedHashMap::new, it -> it);
        checkMap("by access", () -> new LinkedHashMap<>(4, 1, true), it -> it);
        checkMap("of three", () -> new LinkedHashMap<>() {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) {
                return size() > 3;
            }
        }, it -> it);
        checkMap("TreeMap", TreeMap::new, it -> it);
        checkMap("SortedMap", TreeMap::new, map -> only(SortedMap.class, map));
        checkMap("unmodifiable map", LinkedHashMap::new, map -> call(Collections.class, "unmodifiableSequencedMap", map));

        Stream.<Function<List<Integer>, List<Integer>>>of(ArrayList::new, CopyOnWriteArrayList::new).forEach(make -> edit(make.apply(List.of(1, 3, 5))));
        List<Integer> list = new LinkedList<>(List.of(1, 3, 5));
        ListIterator<Integer> cursor = ((List<Integer>) reversed(list)).listIterator(1);
        cursor.add(4);
        System.out.println(cursor.nextIndex() + " " + cursor.next() + " " + call(cursor, "remove") + " " + list);

        for (Class<?> type : List.of(List.class, Deque.class, SortedSet.class, LinkedHashSet.class, SortedMap.class, LinkedHashMap.class)) {
            System.out.println(Stream.of(type.getGenericInterfaces()).map(Type::getTypeName).filter(name -> name.contains("Sequenced")).toList());
        }
    }
}
