package neonpair;

import java.io.IOException;
import java.io.InputStream;

/**
 * One or more user keys, as something that decrypts. It remembers the capsules that files {@link
 * Sender#shared share}, so keep one for a whole batch.
 *
 * <p>Without a verifier, success does not show who wrote a file.
 */
public final class Recipient extends Resource {
    private Recipient(UserKey[] keys, Handle verifier) {
        super(new Handle(Native.recipient(Arguments.handles(keys, "keys"), verifier)));
    }

    /** The contents of a file, and who signed them. */
    public static final class Signed {
        private final byte[] plaintext;
        private final byte[] signer;

        private Signed(byte[][] parts) {
            plaintext = parts[0];
            signer = parts[1];
        }

        /** The array itself, so that you can clear it. */
        public byte[] getPlaintext() {
            return plaintext;
        }

        /** The name may hold any bytes, so escape it before printing. */
        public byte[] getSigner() {
            return signer;
        }
    }

    /** One that tries each key in turn. Their attributes are never pooled. */
    public static Recipient of(UserKey... keys) {
        return new Recipient(keys, null);
    }

    /**
     * One that also refuses all but files with a signature that {@code verifier} accepts. A stream gets
     * that verdict at its end, when it has released the earlier chunks.
     */
    public static Recipient signedBy(Verifier verifier, UserKey... keys) {
        return new Recipient(keys, Arguments.handle(verifier, "verifier"));
    }

    /** Decrypts a whole file that has no associated data. */
    public byte[] decrypt(byte[] file) throws NeonpairException {
        return decrypt(file, Arguments.EMPTY);
    }

    /** Decrypts a whole file, binary or armoured. */
    public byte[] decrypt(byte[] file, byte[] aad) throws NeonpairException {
        return Native.decrypt(handle, Arguments.given(file, "file"), Arguments.given(aad, "aad"));
    }

    /** Decrypts a whole file and names its signer, which takes a recipient with a verifier. */
    public Signed decryptSigned(byte[] file, byte[] aad) throws NeonpairException {
        return new Signed(
                Native.decryptSigned(handle, Arguments.given(file, "file"), Arguments.given(aad, "aad")));
    }

    /** Opens a file that has no associated data. */
    public DecryptingStream decryptingStream(InputStream input) throws IOException {
        return decryptingStream(input, Arguments.EMPTY);
    }

    /** As {@link UserKey#decryptingStream(InputStream, byte[])}. */
    public DecryptingStream decryptingStream(InputStream input, byte[] aad) throws IOException {
        long id = Native.decryptor(handle, Arguments.given(input, "input"), Arguments.given(aad, "aad"));
        return new DecryptingStream(new Handle(id), input);
    }

    /** The same, for a stream that can {@link DecryptingStream#seek seek} to any range. */
    public DecryptingStream seekableStream(Source source, byte[] aad) throws IOException {
        return decryptingStream(new Cursor(Arguments.given(source, "source")), aad);
    }

    /** The secret of {@link Sender#encapsulate}. Wrong associated data gives an unrelated one, and no error. */
    public byte[] decapsulate(byte[] capsule, byte[] aad) throws NeonpairException {
        return Native.decapsulate(handle, Arguments.given(capsule, "capsule"), Arguments.given(aad, "aad"));
    }

    /** Recovers a channel from its capsule. */
    public Channel channel(byte[] capsule) throws NeonpairException {
        return new Channel(Native.openChannel(handle, Arguments.given(capsule, "capsule")));
    }
}
