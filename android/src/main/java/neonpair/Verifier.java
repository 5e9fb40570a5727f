package neonpair;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Tells who signed a file: inside its encryption with {@link Recipient#signedBy}, or with a detached
 * signature. It accepts every name that the authority has issued, so look at the name, or use {@link #only}.
 */
public final class Verifier extends Resource {
    Verifier(long id, int size) {
        super(new Handle(id, size));
    }

    /** A copy that accepts this name, as UTF-8, and no other. */
    public Verifier only(String name) {
        return only(Arguments.utf8(name, "name"));
    }

    /** A copy that accepts this name and no other. */
    public Verifier only(byte[] name) {
        return new Verifier(Native.only(handle, Arguments.given(name, "name")), Handle.MEDIUM);
    }

    /** A copy with lines, which verifies faster. */
    public Verifier prepare() {
        return new Verifier(Native.prepareVerifier(handle), Handle.LARGE);
    }

    /**
     * The name of whoever made a detached signature on exactly these bytes.
     *
     * @throws NeonpairException.BadSignature if nobody whom this accepts did
     */
    public byte[] verify(byte[] contents, byte[] signature) throws IOException {
        return verify(new ByteArrayInputStream(Arguments.given(contents, "contents")), signature);
    }

    /** The same for all that a stream gives. It stays open. */
    public byte[] verify(InputStream contents, byte[] signature) throws IOException {
        return Native.verifyDetached(
                handle, Arguments.given(contents, "contents"), Arguments.given(signature, "signature"));
    }
}
