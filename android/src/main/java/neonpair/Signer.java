package neonpair;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Signs files: inside their encryption with {@link Sender#signedBy}, or with a detached signature. */
public final class Signer extends Resource {
    Signer(long id, int size) {
        super(new Handle(id, size));
    }

    /** A copy with tables, which signs faster. */
    public Signer prepare() throws NeonpairException {
        return new Signer(Native.prepareUserKey(handle, new byte[0][][]), Handle.LARGE);
    }

    /** A detached signature. It shows the signer's name, and lets anyone test a guess of the contents. */
    public byte[] sign(byte[] contents) throws IOException {
        return sign(new ByteArrayInputStream(Arguments.given(contents, "contents")));
    }

    /** The same for all that a stream gives. It stays open. */
    public byte[] sign(InputStream contents) throws IOException {
        return Native.signDetached(handle, Arguments.given(contents, "contents"));
    }
}
