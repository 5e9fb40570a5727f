package neonpair;

import java.io.IOException;
import java.io.OutputStream;

/** The key that encrypts. Anyone may have it. */
public final class PublicKey extends Key {
    PublicKey(long id) {
        super(id);
    }

    private PublicKey(long id, int size) {
        super(id, size);
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static PublicKey fromBytes(byte[] stored) throws NeonpairException {
        return new PublicKey(Native.readPublicKey(Arguments.given(stored, "stored")));
    }

    /** The 64 hexadecimal digits by which files name this authority. */
    public String getFingerprint() {
        return Arguments.text(Native.fingerprint(handle));
    }

    /** Every way of encrypting for the keys that satisfy {@code policy}. */
    public Sender sender(String policy) throws NeonpairException {
        return sender(Terms.policy(policy));
    }

    /** The same in any scheme. */
    public Sender sender(Terms terms) throws NeonpairException {
        return new Sender(Native.sender(handle, Terms.encode(terms)));
    }

    /** Encrypts for the keys that satisfy {@code policy}, with no associated data. */
    public byte[] encrypt(String policy, byte[] plaintext) throws NeonpairException {
        return encrypt(policy, plaintext, Arguments.EMPTY);
    }

    /** Encrypts with associated data, which is not stored, and which decryption needs too. */
    public byte[] encrypt(String policy, byte[] plaintext, byte[] aad) throws NeonpairException {
        try (Sender sender = sender(policy)) {
            return sender.encrypt(plaintext, aad);
        }
    }

    /** Starts an encrypted file on {@code output}, with no associated data. */
    public EncryptingStream encryptingStream(String policy, OutputStream output) throws IOException {
        return encryptingStream(policy, output, Arguments.EMPTY);
    }

    /**
     * Starts an encrypted file on {@code output}, which the result owns. If this throws, {@code
     * output} stays open. The stream outlives the key.
     */
    public EncryptingStream encryptingStream(String policy, OutputStream output, byte[] aad)
            throws IOException {
        try (Sender sender = sender(policy)) {
            return sender.encryptingStream(output, aad);
        }
    }

    /** A copy with tables, which encrypts under terms like {@code expected} faster. No result changes. */
    public PublicKey prepare(Terms... expected) throws NeonpairException {
        return new PublicKey(Native.preparePublicKey(handle, Terms.encodeAll(expected)), Handle.LARGE);
    }

    @Override
    public byte[] toBytes() {
        return Native.writePublicKey(handle);
    }
}
