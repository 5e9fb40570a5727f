package neonpair;

/** An authority's public key, which checks the Cha-Cheon signatures of all its identities. */
public final class VerifyingKey extends Key {
    VerifyingKey(long id) {
        super(id);
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static VerifyingKey fromBytes(byte[] stored) throws NeonpairException {
        return new VerifyingKey(Native.readVerifyingKey(Arguments.given(stored, "stored")));
    }

    /** Whether {@code identity}, as UTF-8, signed {@code message}. */
    public boolean verify(String identity, byte[] message, byte[] signature) {
        return verify(Arguments.utf8(identity, "identity"), message, signature);
    }

    /** Whether {@code identity} signed {@code message}. A malformed signature gives false. */
    public boolean verify(byte[] identity, byte[] message, byte[] signature) {
        return Native.verify(
                handle,
                Arguments.given(identity, "identity"),
                Arguments.given(message, "message"),
                Arguments.given(signature, "signature"));
    }

    /** This key as one that tells who signed a file. */
    public Verifier verifier() {
        return new Verifier(Native.verifier(handle), Handle.MEDIUM);
    }

    @Override
    public byte[] toBytes() {
        return Native.writePublicKey(handle);
    }
}
