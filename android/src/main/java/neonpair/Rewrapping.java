package neonpair;

import java.util.Arrays;

/** The options of {@link Sender#rewrap}. Each method gives new ones. */
public final class Rewrapping {
    /** The file keeps its key and its other readers. So its old header still opens it. */
    public static final Rewrapping DEFAULT = new Rewrapping(false, new byte[0][]);

    final boolean fresh;
    final byte[][] dropped;

    private Rewrapping(boolean fresh, byte[][] dropped) {
        this.fresh = fresh;
        this.dropped = dropped;
    }

    /**
     * Also encrypts the contents again, under a new key. Any other readers must be dropped. The old
     * signature is lost, and a sender that signs does so anew.
     */
    public Rewrapping fresh() {
        return new Rewrapping(true, dropped);
    }

    /** Also drops the file's other readers of the authority with this {@link PublicKey#getFingerprint}. */
    public Rewrapping drop(String fingerprint) {
        byte[][] more = Arrays.copyOf(dropped, dropped.length + 1);
        more[dropped.length] = Arguments.utf8(fingerprint, "fingerprint");
        return new Rewrapping(fresh, more);
    }
}
