package neonpair;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;

/** The key that decrypts, for the terms that it was issued for. */
public final class UserKey extends Key {
    UserKey(long id) {
        super(id);
    }

    private UserKey(long id, int size) {
        super(id, size);
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static UserKey fromBytes(byte[] stored) throws NeonpairException {
        return new UserKey(Native.readUserKey(Arguments.given(stored, "stored")));
    }

    /** The public key of the authority that issued this key. */
    public PublicKey publicKey() {
        return new PublicKey(Native.publicOfUserKey(handle));
    }

    /** Derives a key for some of this key's attributes. Only Waters' schemes and {@code fabeo} can. */
    public UserKey delegate(Collection<String> attributes) throws NeonpairException {
        return new UserKey(Native.delegate(handle, Terms.encode(Terms.attributes(attributes))));
    }

    /**
     * A copy that refuses, before any arithmetic, a file whose policy has more rows than this. The
     * default and the most is 4,096. Stored and delegated keys do not keep the limit.
     */
    public UserKey withMaxRows(int rows) {
        return new UserKey(Native.withMaxRows(handle, rows));
    }

    /**
     * As {@link #withMaxRows}, counting the points of an {@code fe} public key that the rows use:
     * (max + 2)(3 max + 4) for a row that tests a set, and 21 for any other. Other schemes ignore it.
     */
    public UserKey withMaxPoints(int points) {
        return new UserKey(Native.withMaxPoints(handle, points));
    }

    /** Every way of decrypting with this key. */
    public Recipient recipient() {
        return Recipient.of(this);
    }

    /** Decrypts a whole file that has no associated data. */
    public byte[] decrypt(byte[] ciphertext) throws NeonpairException {
        return decrypt(ciphertext, Arguments.EMPTY);
    }

    /** Decrypts a whole file, binary or armoured. Success does not show who wrote it. */
    public byte[] decrypt(byte[] ciphertext, byte[] aad) throws NeonpairException {
        try (Recipient recipient = recipient()) {
            return recipient.decrypt(ciphertext, aad);
        }
    }

    /** Opens a file that has no associated data. */
    public InputStream decryptingStream(InputStream input) throws IOException {
        return decryptingStream(input, Arguments.EMPTY);
    }

    /**
     * Verifies the header of a file, and gives a stream of its plaintext that owns {@code input}. If
     * this throws, {@code input} stays open. The stream outlives the key.
     *
     * <p>It releases only verified bytes, but they are complete only when a read returns -1. Once
     * the file or {@code input} has failed, every later read throws.
     */
    public InputStream decryptingStream(InputStream input, byte[] aad) throws IOException {
        try (Recipient recipient = recipient()) {
            return recipient.decryptingStream(input, aad);
        }
    }

    /** A copy with tables, which opens files with terms like {@code expected} faster. No result changes. */
    public UserKey prepare(Terms... expected) throws NeonpairException {
        return new UserKey(Native.prepareUserKey(handle, Terms.encodeAll(expected)), Handle.LARGE);
    }

    @Override
    public byte[] toBytes() {
        return Native.writeUserKey(handle);
    }
}
