package neonpair;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A public key together with the terms of its files. It never changes: each option gives a new one.
 *
 * <p>Associated data, {@code aad}, is not stored, and decryption must be given the same bytes.
 */
public final class Sender extends Resource {
    Sender(long id) {
        super(new Handle(id));
    }

    /** A secret of 32 bytes, and the capsule that carries it. */
    public static final class Encapsulation {
        private final byte[] secret;
        private final byte[] capsule;

        private Encapsulation(byte[][] parts) {
            secret = parts[0];
            capsule = parts[1];
        }

        /** The array itself, so that you can clear it. */
        public byte[] getSecret() {
            return secret;
        }

        /** For {@link Recipient#decapsulate}. */
        public byte[] getCapsule() {
            return capsule;
        }
    }

    /** A sender whose files the readers of {@code other} open too, whatever their scheme and curve. */
    public Sender also(Sender other) {
        return new Sender(Native.also(handle, Arguments.handle(other, "other")));
    }

    /**
     * A sender whose files repeat one capsule, and so cost little more than their cipher. Anyone can see
     * that they belong together, and the sender holds a secret that opens them all.
     */
    public Sender shared() throws NeonpairException {
        return new Sender(Native.shared(handle));
    }

    /** A sender that signs each file inside its encryption. */
    public Sender signedBy(Signer signer) {
        return new Sender(Native.signedBy(handle, Arguments.handle(signer, "signer")));
    }

    /** The exact length of the file for so many bytes of plaintext. */
    public long ciphertextLength(long plaintextLength) throws NeonpairException {
        return Native.ciphertextLength(handle, plaintextLength);
    }

    /** Encrypts with no associated data. */
    public byte[] encrypt(byte[] plaintext) throws NeonpairException {
        return encrypt(plaintext, Arguments.EMPTY);
    }

    /** Encrypts a whole file. */
    public byte[] encrypt(byte[] plaintext, byte[] aad) throws NeonpairException {
        return Native.encrypt(handle, Arguments.given(plaintext, "plaintext"), Arguments.given(aad, "aad"));
    }

    /** Starts a file with no associated data. */
    public EncryptingStream encryptingStream(OutputStream output) throws IOException {
        return encryptingStream(output, Arguments.EMPTY);
    }

    /** Starts a file on {@code output}, which the result owns. If this throws, {@code output} stays open. */
    public EncryptingStream encryptingStream(OutputStream output, byte[] aad) throws IOException {
        long id = Native.encryptor(handle, Arguments.given(output, "output"), Arguments.given(aad, "aad"));
        return new EncryptingStream(new Handle(id), output);
    }

    /** Gives a file that {@code recipient} opens this sender's readers, in place of that recipient's. */
    public byte[] rewrap(Recipient recipient, byte[] file, byte[] aad, Rewrapping options) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream(Arguments.given(file, "file").length);
        rewrap(recipient, new ByteArrayInputStream(file), output, aad, options);
        return output.toByteArray();
    }

    /** The same in constant memory. It closes neither stream. After an exception, discard the output. */
    public void rewrap(
            Recipient recipient, InputStream input, OutputStream output, byte[] aad, Rewrapping options)
            throws IOException {
        Native.rewrap(
                handle,
                Arguments.handle(recipient, "recipient"),
                Arguments.given(input, "input"),
                Arguments.given(output, "output"),
                Arguments.given(aad, "aad"),
                Arguments.given(options, "options").fresh,
                options.dropped);
    }

    /** The bare KEM. It is {@code Unsupported} after {@link #also} or {@link #signedBy}. */
    public Encapsulation encapsulate(byte[] aad) throws NeonpairException {
        return new Encapsulation(Native.encapsulate(handle, Arguments.given(aad, "aad")));
    }

    /** A new channel. It is {@code Unsupported} after {@link #also} or {@link #signedBy}. */
    public Channel channel() throws NeonpairException {
        return new Channel(Native.newChannel(handle));
    }
}
