package neonpair;

/** The key that makes Cha-Cheon signatures for one identity. */
public final class SigningKey extends Key {
    SigningKey(long id) {
        super(id);
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static SigningKey fromBytes(byte[] stored) throws NeonpairException {
        return new SigningKey(Native.readSigningKey(Arguments.given(stored, "stored")));
    }

    /** The public key of the authority that issued this key. */
    public VerifyingKey verifyingKey() {
        return new VerifyingKey(Native.publicOfUserKey(handle));
    }

    /** The identity that the key was issued for. */
    public byte[] getIdentity() {
        return Native.identity(handle);
    }

    /** A bare signature on a message, for {@link VerifyingKey#verify}. */
    public byte[] sign(byte[] message) {
        return Native.sign(handle, Arguments.given(message, "message"));
    }

    /** This key as one that signs files. Its identity must have at most 255 bytes. */
    public Signer signer() throws NeonpairException {
        return new Signer(Native.signer(handle), Handle.MEDIUM);
    }

    @Override
    public byte[] toBytes() {
        return Native.writeUserKey(handle);
    }
}
