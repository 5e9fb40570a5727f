package neonpair;

/** The secret of an authority for Cha-Cheon signatures. It can sign as any identity. */
public final class SigningMasterKey extends Key {
    private SigningMasterKey(long id) {
        super(id);
    }

    /** Sets up an authority. */
    public static SigningMasterKey generate(Curve curve) {
        return new SigningMasterKey(Native.setupSigning(Arguments.curve(curve)));
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static SigningMasterKey fromBytes(byte[] stored) throws NeonpairException {
        return new SigningMasterKey(Native.readSigningMasterKey(Arguments.given(stored, "stored")));
    }

    /** The key to publish. */
    public VerifyingKey verifyingKey() {
        return new VerifyingKey(Native.publicOfMasterKey(handle));
    }

    /** Issues the key of an identity, as UTF-8. Settle its case and Unicode form first. */
    public SigningKey issue(String identity) throws NeonpairException {
        return issue(Arguments.utf8(identity, "identity"));
    }

    /** Issues the key of an identity of up to 65,535 bytes, which are compared exactly. */
    public SigningKey issue(byte[] identity) throws NeonpairException {
        return new SigningKey(Native.issue(handle, Terms.encode(Terms.identity(identity))));
    }

    @Override
    public byte[] toBytes() {
        return Native.writeMasterKey(handle);
    }
}
