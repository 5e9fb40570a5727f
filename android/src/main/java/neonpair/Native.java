package neonpair;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The library's entry points. Text is UTF-8, and a {@code long} result is a new handle's number. */
final class Native {
    static {
        System.loadLibrary("neonpair");
        start(Handle.class);
    }

    private Native() {}

    private static native void start(Class<Handle> handle);

    /** How many handles have an object, for the tests. */
    static native long openObjects();

    static native void close(long id);

    static native byte[] backend();

    static native long setup(byte[] scheme, byte[] curve, byte[] definition) throws NeonpairException;

    static native long readMasterKey(byte[] stored) throws NeonpairException;

    static native long readPublicKey(byte[] stored) throws NeonpairException;

    static native long readUserKey(byte[] stored) throws NeonpairException;

    static native byte[] writeMasterKey(Handle key);

    static native byte[] writePublicKey(Handle key);

    static native byte[] writeUserKey(Handle key);

    static native long publicOfMasterKey(Handle key);

    static native long publicOfUserKey(Handle key);

    static native long issue(Handle key, byte[][] terms) throws NeonpairException;

    static native long delegate(Handle key, byte[][] terms) throws NeonpairException;

    static native long withMaxRows(Handle key, int rows);

    static native long withMaxPoints(Handle key, int points);

    static native byte[] encrypt(Handle sender, byte[] plaintext, byte[] aad) throws NeonpairException;

    static native byte[] decrypt(Handle recipient, byte[] file, byte[] aad) throws NeonpairException;

    static native long encryptor(Handle sender, OutputStream output, byte[] aad) throws IOException;

    static native void write(Handle stream, byte[] data, int offset, int length) throws IOException;

    static native void finish(Handle stream) throws IOException;

    static native long decryptor(Handle recipient, InputStream input, byte[] aad) throws IOException;

    /** Returns 0 at the end. */
    static native int read(Handle stream, byte[] buffer, int offset, int room) throws IOException;

    static native void check(byte[] policy, byte[][] attributes, byte[] schema) throws NeonpairException;

    static native byte[][] warnings(byte[] policy, byte[][] attributes, byte[] universe)
            throws NeonpairException;

    static native byte[] textAttribute(byte[] name, byte[] value) throws NeonpairException;

    /** Names and values in turn. A list repeats its name. */
    static native byte[][] inspect(byte[] stored) throws NeonpairException;

    static native long setupSigning(byte[] curve);

    static native long readSigningMasterKey(byte[] stored) throws NeonpairException;

    static native long readSigningKey(byte[] stored) throws NeonpairException;

    static native long readVerifyingKey(byte[] stored) throws NeonpairException;

    static native byte[] identity(Handle key);

    static native byte[] sign(Handle key, byte[] message);

    static native boolean verify(Handle key, byte[] identity, byte[] message, byte[] signature);

    static native byte[] fingerprint(Handle key);

    static native long prepareMasterKey(Handle key, byte[][][] expected) throws NeonpairException;

    static native long preparePublicKey(Handle key, byte[][][] expected) throws NeonpairException;

    static native long prepareUserKey(Handle key, byte[][][] expected) throws NeonpairException;

    static native byte[] narrow(byte[] policy, byte[] further, long[] revoked) throws NeonpairException;

    static native long sender(Handle key, byte[][] terms) throws NeonpairException;

    static native long also(Handle sender, Handle other);

    static native long shared(Handle sender) throws NeonpairException;

    static native long signedBy(Handle sender, Handle signer);

    static native long ciphertextLength(Handle sender, long plaintextLength) throws NeonpairException;

    static native byte[][] encapsulate(Handle sender, byte[] aad) throws NeonpairException;

    static native void rewrap(
            Handle sender, Handle recipient, InputStream input, OutputStream output, byte[] aad,
            boolean fresh, byte[][] dropped) throws IOException;

    static native long recipient(Handle[] keys, Handle verifier);

    static native byte[][] decryptSigned(Handle recipient, byte[] file, byte[] aad) throws NeonpairException;

    static native byte[] decapsulate(Handle recipient, byte[] capsule, byte[] aad) throws NeonpairException;

    static native void seek(Handle stream, long position) throws IOException;

    static native long length(Handle stream) throws IOException;

    static native byte[] signerOfStream(Handle stream) throws IOException;

    static native long signer(Handle key) throws NeonpairException;

    static native byte[] signDetached(Handle signer, InputStream contents) throws IOException;

    static native long verifier(Handle key);

    static native long only(Handle verifier, byte[] name);

    static native long prepareVerifier(Handle verifier);

    static native byte[] verifyDetached(Handle verifier, InputStream contents, byte[] signature) throws IOException;

    static native long newChannel(Handle sender) throws NeonpairException;

    static native long openChannel(Handle recipient, byte[] capsule) throws NeonpairException;

    static native byte[] capsule(Handle channel);

    static native byte[] channelId(Handle channel);

    static native byte[] idOfCapsule(byte[] capsule) throws NeonpairException;

    static native byte[] idOfMessage(byte[] message) throws NeonpairException;

    static native byte[] seal(Handle channel, byte[] plaintext, byte[] aad) throws NeonpairException;

    static native byte[] openMessage(Handle channel, byte[] message, byte[] aad) throws NeonpairException;

    static native long newChannels(int capacity);

    static native byte[] admit(Handle channels, Handle recipient, byte[] capsule) throws NeonpairException;

    static native void addChannel(Handle channels, Handle channel);

    static native byte[] openAny(Handle channels, byte[] message, byte[] aad) throws NeonpairException;

    static native long generateBlsKey();

    static native long readBlsKey(byte[] stored) throws NeonpairException;

    static native byte[] writeBlsKey(Handle key);

    static native byte[] publicOfBlsKey(Handle key);

    static native byte[] signBls(Handle key, byte[] message);

    static native byte[] provePossession(Handle key);

    static native boolean verifyBls(byte[] key, byte[] message, byte[] signature) throws NeonpairException;

    static native byte[] aggregate(byte[][] signatures) throws NeonpairException;

    static native long provenKey(byte[] key, byte[] proof) throws NeonpairException;

    static native boolean verifyAggregate(Handle[] keys, byte[][] messages, byte[] signature);

    static native byte[][] curves();

    static native int curveNamed(byte[] name);

    static native boolean isSymmetric(int curve);

    static native byte[] order(int curve);

    static native long neutral(int curve, int group);

    static native long generator(int curve, int group);

    static native long random(int curve, int group);

    static native long scalar(int curve, boolean negative, byte[] magnitude);

    static native long hash(int curve, int group, byte[] tag, byte[] message);

    static native long decode(int curve, int group, byte[] encoded) throws NeonpairException;

    static native byte[] encode(Handle element, boolean compressed);

    static native long sum(int curve, int group, Handle[] elements, Handle[] scalars, boolean vartime);

    static native long add(Handle left, Handle right);

    static native long subtract(Handle left, Handle right);

    static native long times(Handle element, Handle scalar);

    static native long multiply(Handle left, Handle right);

    static native long divide(Handle left, Handle right);

    static native long power(Handle element, Handle scalar);

    static native long negate(Handle element);

    static native long twice(Handle element);

    static native long invert(Handle element);

    static native boolean isNeutral(Handle element);

    static native boolean isEqual(Handle left, Handle right);

    static native long table(Handle element);

    static native long multiple(Handle table, Handle scalar);

    static native long lines(int curve, Handle point);

    static native long product(int curve, Handle[] firsts, Handle[] seconds);
}
