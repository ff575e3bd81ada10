package android.net;

public class Network {
    private final int id;

    Network(int id) {
        this.id = id;
    }

    public long getNetworkHandle() {
        return (long) id << 32 | 0xcafed00dL;
    }

    @Override
    public String toString() {
        return Integer.toString(id);
    }
}
