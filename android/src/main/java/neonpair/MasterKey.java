package neonpair;

import java.util.Collection;

/** An authority's secret, which issues user keys. */
public final class MasterKey extends Key {
    private MasterKey(long id) {
        super(id);
    }

    private MasterKey(long id, int size) {
        super(id, size);
    }

    /** Sets up an authority of Waters' scheme, for any attributes. This is the usual choice. */
    public static MasterKey generateWaters(Curve curve) throws NeonpairException {
        return generate("waters", curve, null);
    }

    /** Sets up FABEO: smaller files and faster decryption, under a stronger assumption. */
    public static MasterKey generateFabeo(Curve curve) throws NeonpairException {
        return generate("fabeo", curve, null);
    }

    /** Sets up Waters' scheme for only {@code universe}, which is the text of an attributes file. */
    public static MasterKey generateWatersSmall(Curve curve, String universe) throws NeonpairException {
        return generate("waters-small", curve, Arguments.utf8(universe, "universe"));
    }

    /** Sets up functional encryption, which enforces {@code not}, for a {@code schema} in TOML. */
    public static MasterKey generateFe(Curve curve, String schema) throws NeonpairException {
        return generate("fe", curve, Arguments.utf8(schema, "schema"));
    }

    /** Sets up FABEO with key policies: keys hold a policy, and files hold attributes. */
    public static MasterKey generateFabeoKp(Curve curve) throws NeonpairException {
        return generate("fabeo-kp", curve, null);
    }

    /** Sets up Boneh and Franklin's scheme: keys and files hold an identity. */
    public static MasterKey generateBfIbe(Curve curve) throws NeonpairException {
        return generate("bf-ibe", curve, null);
    }

    private static MasterKey generate(String scheme, Curve curve, byte[] definition)
            throws NeonpairException {
        return new MasterKey(
                Native.setup(Arguments.utf8(scheme, "scheme"), Arguments.curve(curve), definition));
    }

    /** Reads and checks the stored form, binary or armoured. */
    public static MasterKey fromBytes(byte[] stored) throws NeonpairException {
        return new MasterKey(Native.readMasterKey(Arguments.given(stored, "stored")));
    }

    /** The key to publish. */
    public PublicKey publicKey() {
        return new PublicKey(Native.publicOfMasterKey(handle));
    }

    /** Issues a key. Each string is exactly one attribute, such as {@code level = 5}. */
    public UserKey issue(Collection<String> attributes) throws NeonpairException {
        return issueFor(Terms.attributes(attributes));
    }

    /** Issues a key in any scheme. */
    public UserKey issueFor(Terms terms) throws NeonpairException {
        return new UserKey(Native.issue(handle, Terms.encode(terms)));
    }

    /** A copy with tables, which issues keys like {@code expected} faster. No result changes. */
    public MasterKey prepare(Terms... expected) throws NeonpairException {
        return new MasterKey(Native.prepareMasterKey(handle, Terms.encodeAll(expected)), Handle.LARGE);
    }

    @Override
    public byte[] toBytes() {
        return Native.writeMasterKey(handle);
    }
}
