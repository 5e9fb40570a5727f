package neonpair;

import static neonpair.Samples.AAD;
import static neonpair.Samples.utf8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;

/** Standard BLS signatures. */
public class BlsTest {
    private static final byte[] MESSAGE = utf8("message");

    private static byte[] known(String name) throws IOException {
        String text = Samples.storedText("any/tests/it/standard_bls.txt");
        String digits = text.split("KeysInG1 " + name + " ")[1].split("\n")[0];
        byte[] padded = new BigInteger("1" + digits, 16).toByteArray();
        return Arrays.copyOfRange(padded, 1, padded.length);
    }

    @Test
    public void theKnownAnswers() throws Exception {
        try (BlsKey key = BlsKey.fromBytes(known("secret"))) {
            assertArrayEquals(known("secret"), key.toBytes());
            assertArrayEquals(known("key"), key.publicKey());
            assertArrayEquals(known("proof"), key.provePossession());
            assertArrayEquals(known("possession"), key.sign(MESSAGE));
        }
        assertTrue(Bls.verify(known("key"), MESSAGE, known("possession")));
        assertFalse(Bls.verify(known("key"), MESSAGE, known("basic")));
        assertFalse(Bls.verify(known("key"), MESSAGE, MESSAGE));
        assertThrows(NeonpairException.Damaged.class, () -> Bls.verify(MESSAGE, MESSAGE, known("possession")));
        assertThrows(NeonpairException.Damaged.class, () -> BlsKey.fromBytes(new byte[32]));
    }

    @Test
    public void aggregatesNeedProvenKeysAndTheirOwnMessages() throws Exception {
        BlsKey ann = BlsKey.generate();
        BlsKey bob = BlsKey.generate();
        List<Bls.ProvenKey> keys = new ArrayList<>();
        for (BlsKey key : Arrays.asList(ann, bob)) {
            keys.add(new Bls.ProvenKey(key.publicKey(), key.provePossession()));
        }
        byte[] both = Bls.aggregate(Arrays.asList(ann.sign(MESSAGE), bob.sign(AAD)));
        assertTrue(Bls.verifyAggregate(keys, Arrays.asList(MESSAGE, AAD), both));
        assertFalse(Bls.verifyAggregate(keys, Arrays.asList(AAD, MESSAGE), both));
        assertThrows(IllegalArgumentException.class, () -> Bls.verifyAggregate(keys, new ArrayList<>(), both));
        assertThrows(
                NeonpairException.BadSignature.class, () -> new Bls.ProvenKey(ann.publicKey(), bob.provePossession()));
    }
}
