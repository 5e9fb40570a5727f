package neonpair;

/**
 * The key of many small messages, which open in any order. Publish its capsule once.
 *
 * <p>Whoever can read a channel can also write to it. Replays and losses are yours to detect.
 */
public final class Channel extends Resource {
    Channel(long id) {
        super(new Handle(id, Handle.SMALL));
    }

    /** The id of the channel in a capsule. It needs no key. */
    public static String idOfCapsule(byte[] capsule) throws NeonpairException {
        return Arguments.text(Native.idOfCapsule(Arguments.given(capsule, "capsule")));
    }

    /** The id that a message claims. It needs no key, and authenticates nothing. */
    public static String idOfMessage(byte[] message) throws NeonpairException {
        return Arguments.text(Native.idOfMessage(Arguments.given(message, "message")));
    }

    /** The 32 hexadecimal digits by which messages name it. */
    public String getId() {
        return Arguments.text(Native.channelId(handle));
    }

    /** For {@link Recipient#channel} and {@link Channels#admit}. */
    public byte[] getCapsule() {
        return Native.capsule(handle);
    }

    /** Encrypts a message with no associated data. */
    public byte[] seal(byte[] plaintext) throws NeonpairException {
        return seal(plaintext, Arguments.EMPTY);
    }

    /** Encrypts a message. */
    public byte[] seal(byte[] plaintext, byte[] aad) throws NeonpairException {
        return Native.seal(handle, Arguments.given(plaintext, "plaintext"), Arguments.given(aad, "aad"));
    }

    /** Decrypts a message that has no associated data. */
    public byte[] open(byte[] message) throws NeonpairException {
        return open(message, Arguments.EMPTY);
    }

    /** Verifies and decrypts a message. */
    public byte[] open(byte[] message, byte[] aad) throws NeonpairException {
        return Native.openMessage(handle, Arguments.given(message, "message"), Arguments.given(aad, "aad"));
    }
}
