package neonpair;

import java.io.IOException;
import java.io.InputStream;

/** The plaintext of a file. One thread at a time may read, and any may close. */
public final class DecryptingStream extends InputStream {
    private final Handle handle;
    private final InputStream input;

    DecryptingStream(Handle handle, InputStream input) {
        this.handle = handle;
        this.input = input;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        Arguments.checkRange(buffer, offset, length);
        if (length == 0) {
            return 0;
        }
        int count = Native.read(handle, buffer, offset, length);
        return count == 0 ? -1 : count;
    }

    /**
     * Goes to a position in the plaintext, at a cost that does not depend on it. Reading past the end
     * gives -1. The first seek verifies the file's last chunk; after that, only what is read is verified.
     *
     * @throws NeonpairException.Unsupported unless the input is a {@link Source} with a binary file, and
     *     the recipient checks no signature
     */
    public void seek(long position) throws IOException {
        checkSeekable();
        Native.seek(handle, position);
    }

    /** The verified length of the plaintext. It needs what {@link #seek} needs. */
    public long length() throws IOException {
        checkSeekable();
        return Native.length(handle);
    }

    /** The name of the file's signer, if the recipient has a verifier and the end has been read, or null. */
    public byte[] getSigner() throws IOException {
        return Native.signerOfStream(handle);
    }

    private void checkSeekable() throws NeonpairException {
        if (!(input instanceof Cursor)) {
            throw new NeonpairException.Unsupported("only a stream that was opened on a Source can seek");
        }
    }

    @Override
    public void close() throws IOException {
        handle.close();
        input.close();
    }
}
