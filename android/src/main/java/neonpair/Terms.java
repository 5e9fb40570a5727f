package neonpair;

import java.util.Arrays;
import java.util.Collection;

/**
 * What a key is issued for, or a file is addressed with. They are checked when they are used.
 *
 * <p>In most schemes keys hold attributes and files a policy. In {@code fabeo-kp} it is the other way
 * round, and in {@code bf-ibe} both hold an identity. Any other kind is {@link IllegalArgumentException}.
 */
public final class Terms {
    /** A letter for the kind, and then the parts. */
    private final byte[][] encoded;

    private Terms(char kind, byte[]... parts) {
        encoded = new byte[1 + parts.length][];
        encoded[0] = new byte[] {(byte) kind};
        System.arraycopy(parts, 0, encoded, 1, parts.length);
    }

    /** A policy, such as {@code doctor and level >= 3}. */
    public static Terms policy(String policy) {
        return new Terms('p', Arguments.utf8(policy, "policy"));
    }

    /** Attributes. Each string is exactly one, such as {@code level = 5}. */
    public static Terms attributes(Collection<String> attributes) {
        return new Terms('a', Arguments.attributes(attributes));
    }

    /** As {@link #attributes(Collection)}. */
    public static Terms attributes(String... attributes) {
        return attributes(Arrays.asList(Arguments.given(attributes, "attributes")));
    }

    /** An identity, as UTF-8. Settle its case and Unicode form first. */
    public static Terms identity(String identity) {
        return identity(Arguments.utf8(identity, "identity"));
    }

    /** An identity of up to 65,535 bytes, which are compared exactly. */
    public static Terms identity(byte[] identity) {
        return new Terms('i', Arguments.given(identity, "identity").clone());
    }

    static byte[][] encode(Terms terms) {
        return Arguments.given(terms, "terms").encoded;
    }

    static byte[][][] encodeAll(Terms[] list) {
        byte[][][] all = new byte[Arguments.given(list, "expected").length][][];
        for (int i = 0; i < all.length; i++) {
            all[i] = encode(list[i]);
        }
        return all;
    }
}
