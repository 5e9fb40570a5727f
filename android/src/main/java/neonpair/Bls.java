package neonpair;

import java.util.Collection;
import java.util.List;

/** Standard BLS signatures, as in Ethereum's consensus layer: BLS12-381, keys in G1, and proofs of possession. */
public final class Bls {
    private Bls() {}

    /** A public key whose proof of possession has been checked. Only such keys verify an aggregate. */
    public static final class ProvenKey extends Resource {
        /** Throws {@link NeonpairException.BadSignature} if the proof is wrong. */
        public ProvenKey(byte[] publicKey, byte[] proof) throws NeonpairException {
            super(
                    new Handle(
                            Native.provenKey(Arguments.given(publicKey, "publicKey"), Arguments.given(proof, "proof")),
                            Handle.SMALL));
        }
    }

    /**
     * Whether the key's holder signed the message. A malformed signature gives false.
     *
     * @throws NeonpairException.Damaged if the key is not valid
     */
    public static boolean verify(byte[] publicKey, byte[] message, byte[] signature) throws NeonpairException {
        return Native.verifyBls(
                Arguments.given(publicKey, "publicKey"),
                Arguments.given(message, "message"),
                Arguments.given(signature, "signature"));
    }

    /** Combines signatures, and verifies none. */
    public static byte[] aggregate(Collection<byte[]> signatures) throws NeonpairException {
        return Native.aggregate(Arguments.arrays(signatures, "signatures"));
    }

    /** Whether each key signed the message at the same place in its list. */
    public static boolean verifyAggregate(List<ProvenKey> keys, List<byte[]> messages, byte[] signature) {
        Handle[] handles = Arguments.handles(Arguments.given(keys, "keys").toArray(new Resource[0]), "keys");
        byte[][] signed = Arguments.arrays(messages, "messages");
        Arguments.checkPaired(handles, signed);
        return Native.verifyAggregate(handles, signed, Arguments.given(signature, "signature"));
    }
}
