package neonpair;

/** Owns one object in the native library, which reads {@link #id} and knows if it is still open. */
final class Handle {
    /** Rough sizes in KiB, by which {@link Reaper} paces collections. An element or a channel is small. */
    static final int SMALL = 1;
    /** A key, a sender or a stream. */
    static final int MEDIUM = 32;
    /** Anything with tables or lines. */
    static final int LARGE = 512;

    private final long id;
    private final Reaper.Claim claim;

    Handle(long id) {
        this(id, MEDIUM);
    }

    Handle(long id, int size) {
        this.id = id;
        claim = Reaper.watch(this, id, size);
    }

    void close() {
        claim.release();
    }
}
