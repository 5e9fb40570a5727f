package neonpair;

/**
 * A bounded set of channels. When it is full, a new one replaces one that has opened nothing lately.
 *
 * <p>It opens whatever any key has admitted, so do not share it among readers with different rights.
 */
public final class Channels extends Resource {
    /** An empty set for up to {@code capacity} channels, and at least one. */
    public Channels(int capacity) {
        super(new Handle(Native.newChannels(capacity)));
    }

    /** Recovers and keeps the channel in a capsule, unless it is held, and returns its id. Other threads wait. */
    public String admit(Recipient recipient, byte[] capsule) throws NeonpairException {
        return Arguments.text(
                Native.admit(handle, Arguments.handle(recipient, "recipient"), Arguments.given(capsule, "capsule")));
    }

    /** Keeps a copy of a channel. With {@link Recipient#channel}, no other thread waits for the pairings. */
    public void add(Channel channel) {
        Native.addChannel(handle, Arguments.handle(channel, "channel"));
    }

    /** Decrypts a message that has no associated data. */
    public byte[] open(byte[] message) throws NeonpairException {
        return open(message, Arguments.EMPTY);
    }

    /**
     * Decrypts a message with the channel that it names.
     *
     * @throws NeonpairException.UnknownChannel if that is not held
     */
    public byte[] open(byte[] message, byte[] aad) throws NeonpairException {
        return Native.openAny(handle, Arguments.given(message, "message"), Arguments.given(aad, "aad"));
    }
}
