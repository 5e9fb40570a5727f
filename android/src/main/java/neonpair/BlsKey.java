package neonpair;

/** A secret key for the signatures of {@link Bls}. */
public final class BlsKey extends Key {
    private BlsKey(long id) {
        super(id, Handle.SMALL);
    }

    /** A new key. */
    public static BlsKey generate() {
        return new BlsKey(Native.generateBlsKey());
    }

    /** Reads the 32 bytes of the secret. */
    public static BlsKey fromBytes(byte[] stored) throws NeonpairException {
        return new BlsKey(Native.readBlsKey(Arguments.given(stored, "stored")));
    }

    /** The 48 bytes to publish. */
    public byte[] publicKey() {
        return Native.publicOfBlsKey(handle);
    }

    /** The 96 bytes to publish with the key, if its signatures will be aggregated. */
    public byte[] provePossession() {
        return Native.provePossession(handle);
    }

    /** The 96 bytes of a signature. */
    public byte[] sign(byte[] message) {
        return Native.signBls(handle, Arguments.given(message, "message"));
    }

    @Override
    public byte[] toBytes() {
        return Native.writeBlsKey(handle);
    }
}
