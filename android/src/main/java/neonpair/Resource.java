package neonpair;

/**
 * An object in native memory that may hold secrets. Threads may share it.
 *
 * <p>Each one that a method returns is new, to be closed by itself, and outlives what it was made from.
 * Using a closed one throws {@link IllegalStateException}. One that is never closed waits for the
 * garbage collector.
 */
public abstract class Resource implements AutoCloseable {
    final Handle handle;

    Resource(Handle handle) {
        this.handle = handle;
    }

    /**
     * Wipes and frees it, once the calls, senders and recipients that are using it are gone. A repeat
     * does nothing.
     */
    @Override
    public final void close() {
        handle.close();
    }
}
