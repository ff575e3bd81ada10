/** A piece of work that gives the same checksum every time. Its constructor takes its size, in percent. */
interface Workload {
    long run();
}
