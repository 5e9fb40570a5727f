package neonpair;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** Cha-Cheon signatures. */
public class SignaturesTest {
    private static final String IDENTITY = "ann\0\uD83D\uDE00";
    private static final byte[] MESSAGE = Samples.AAD;

    @Test
    public void onlyTheSignedMessageAndIdentityVerify() throws Exception {
        for (Curve curve : Curve.values()) {
            try (SigningMasterKey original = SigningMasterKey.generate(curve);
                    SigningMasterKey master = SigningMasterKey.fromBytes(original.toBytes());
                    SigningKey issued = master.issue(IDENTITY);
                    SigningKey signer = SigningKey.fromBytes(issued.toBytes());
                    VerifyingKey published = original.verifyingKey();
                    VerifyingKey verifier = VerifyingKey.fromBytes(published.toBytes());
                    VerifyingKey enclosed = signer.verifyingKey()) {
                byte[] signature = signer.sign(MESSAGE);
                assertArrayEquals(Samples.utf8(IDENTITY), signer.getIdentity());
                assertArrayEquals(verifier.toBytes(), enclosed.toBytes());
                assertTrue(verifier.verify(IDENTITY, MESSAGE, signature));
                assertFalse(verifier.verify("ann", MESSAGE, signature));
                assertFalse(verifier.verify(IDENTITY, signature, signature));
                assertFalse(verifier.verify(IDENTITY, MESSAGE, new byte[signature.length]));
                assertFalse(verifier.verify(IDENTITY, MESSAGE, new byte[0]));
            }
        }
    }

    @Test
    public void foreignKeysAndBadIdentitiesAreRefused() throws Exception {
        try (SigningMasterKey master = SigningMasterKey.generate(Curve.BN254);
                SigningMasterKey other = SigningMasterKey.generate(Curve.BN254);
                SigningKey signer = master.issue("ann");
                VerifyingKey verifier = other.verifyingKey();
                UserKey user = Samples.key(Samples.DOCTOR)) {
            assertFalse(verifier.verify("ann", MESSAGE, signer.sign(MESSAGE)));
            assertThrows(NeonpairException.WrongAuthority.class, () -> SigningKey.fromBytes(user.toBytes()));
            assertThrows(NeonpairException.Unsupported.class, () -> UserKey.fromBytes(signer.toBytes()));
            assertThrows(NeonpairException.LimitExceeded.class, () -> master.issue(new byte[65_536]));
            assertThrows(IllegalArgumentException.class, () -> master.issue("ann\uD83D"));
        }
    }

    @Test
    public void detachedSignaturesNameTheirSigner() throws Exception {
        try (SigningMasterKey master = SigningMasterKey.generate(Curve.BN254);
                Signer signer = master.issue(IDENTITY).signer().prepare();
                Verifier verifier = master.verifyingKey().verifier()) {
            byte[] signature = signer.sign(Samples.LONG);
            assertArrayEquals(Samples.utf8(IDENTITY), verifier.verify(Samples.LONG, signature));
            assertThrows(NeonpairException.BadSignature.class, () -> verifier.verify(MESSAGE, signature));
            assertThrows(
                    NeonpairException.BadSignature.class, () -> verifier.only("ann").verify(Samples.LONG, signature));
            assertThrows(NeonpairException.LimitExceeded.class, () -> master.issue(new byte[256]).signer());
        }
    }
}
