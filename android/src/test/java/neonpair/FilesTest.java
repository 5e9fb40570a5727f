package neonpair;

import static neonpair.Samples.AAD;
import static neonpair.Samples.LONG;
import static neonpair.Samples.utf8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.Rule;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import org.junit.rules.TemporaryFolder;

/** Senders and recipients. */
public class FilesTest {
    @Rule public final TemporaryFolder folder = new TemporaryFolder();

    private final MasterKey master = MasterKey.generateFabeo(Curve.BN254);
    private final UserKey doctor = master.issue(Samples.DOCTOR);
    private final UserKey nurse = master.issueFor(Terms.attributes("nurse"));
    private final Sender doctors = master.publicKey().sender("doctor");

    public FilesTest() throws NeonpairException {}

    @Test
    public void keyPoliciesAndIdentities() throws Exception {
        MasterKey kp = MasterKey.generateFabeoKp(Curve.BN254);
        UserKey ward = kp.issueFor(Terms.policy("ward = 7"));
        assertArrayEquals(AAD, ward.decrypt(kp.publicKey().sender(Terms.attributes("ward = 7", "x")).encrypt(AAD)));
        byte[] other = kp.publicKey().sender(Terms.attributes("ward = 8")).encrypt(AAD);
        assertThrows(NeonpairException.Unsatisfied.class, () -> ward.decrypt(other));
        assertThrows(IllegalArgumentException.class, () -> kp.publicKey().sender("ward = 7"));

        MasterKey ibe = MasterKey.generateBfIbe(Curve.BN254);
        byte[] letter = ibe.publicKey().sender(Terms.identity("ann")).encrypt(AAD);
        assertArrayEquals(AAD, ibe.issueFor(Terms.identity(utf8("ann"))).decrypt(letter));
        assertThrows(NeonpairException.Unsatisfied.class, () -> ibe.issueFor(Terms.identity("bob")).decrypt(letter));
    }

    @Test
    public void preparedKeysChangeNoResult() throws Exception {
        Terms policy = Terms.policy("doctor");
        PublicKey sender = master.publicKey().prepare(policy);
        UserKey user = master.prepare(Terms.attributes("doctor")).issue(Samples.DOCTOR).prepare(policy);
        assertArrayEquals(master.publicKey().toBytes(), sender.toBytes());
        assertArrayEquals(AAD, user.decrypt(sender.encrypt("doctor", AAD)));
        assertThrows(IllegalArgumentException.class, () -> sender.prepare(Terms.identity("ann")));
    }

    @Test
    public void theGoldenCapsuleAndNewOnesOpen() throws Exception {
        String set = "any/tests/golden/v1/fabeo-kp-bn254/";
        Recipient stored = UserKey.fromBytes(Samples.stored(set + "user.key")).recipient();
        byte[] aad = "record 7\0\377".getBytes(StandardCharsets.ISO_8859_1);
        assertArrayEquals(
                Samples.stored(set + "capsule.secret"), stored.decapsulate(Samples.stored(set + "capsule.np"), aad));

        Sender.Encapsulation made = doctors.encapsulate(AAD);
        assertArrayEquals(made.getSecret(), doctor.recipient().decapsulate(made.getCapsule(), AAD));
        assertThrows(NeonpairException.Unsatisfied.class, () -> nurse.recipient().decapsulate(made.getCapsule(), AAD));
    }

    @Test
    public void severalReadersAndKeys() throws Exception {
        UserKey partner = Samples.key(Samples.DOCTOR);
        Sender both = doctors.also(partner.publicKey().sender("doctor")).shared();
        doctors.close();
        byte[] file = both.encrypt(LONG);
        assertEquals(file.length, both.ciphertextLength(LONG.length));
        assertArrayEquals(LONG, partner.decrypt(file));
        assertArrayEquals(LONG, Recipient.of(nurse, doctor).decrypt(file));
        assertThrows(NeonpairException.Unsatisfied.class, () -> nurse.decrypt(file));
        assertThrows(NeonpairException.Unsupported.class, both::channel);
        assertThrows(IllegalStateException.class, () -> doctors.encrypt(AAD));
        assertThrows(IllegalArgumentException.class, () -> both.ciphertextLength(-1));
        assertThrows(IllegalArgumentException.class, Recipient::of);
    }

    @Test
    public void rewrappingReplacesReaders() throws Exception {
        UserKey partner = Samples.key(Samples.DOCTOR);
        byte[] file = doctors.also(partner.publicKey().sender("doctor")).encrypt(LONG, AAD);
        Sender nurses = master.publicKey().sender("nurse");
        byte[] kept = nurses.rewrap(doctor.recipient(), file, AAD, Rewrapping.DEFAULT);
        assertArrayEquals(LONG, nurse.decrypt(kept, AAD));
        assertArrayEquals(LONG, partner.decrypt(kept, AAD));
        assertArrayEquals(end(file), end(kept));
        assertThrows(NeonpairException.Unsatisfied.class, () -> doctor.decrypt(kept, AAD));

        Rewrapping options = Rewrapping.DEFAULT.fresh().drop(partner.publicKey().getFingerprint());
        byte[] fresh = nurses.rewrap(doctor.recipient(), file, AAD, options);
        assertArrayEquals(LONG, nurse.decrypt(fresh, AAD));
        assertFalse(Arrays.equals(end(file), end(fresh)));
        assertThrows(NeonpairException.WrongAuthority.class, () -> partner.decrypt(fresh, AAD));
        assertThrows(
                IllegalArgumentException.class, () -> nurses.rewrap(doctor.recipient(), file, AAD, options.drop("x")));
    }

    private static byte[] end(byte[] file) {
        return Arrays.copyOfRange(file, file.length - 100, file.length);
    }

    @Test
    public void rangesAreVerified() throws Exception {
        byte[] file = doctors.encrypt(LONG, AAD);
        Path path = Files.write(folder.newFile().toPath(), file);
        FileChannel channel = FileChannel.open(path);
        try (DecryptingStream input = doctor.recipient().seekableStream(Source.of(channel), AAD)) {
            for (int start : new int[] {131_000, 5, LONG.length}) {
                input.seek(start);
                assertEquals(LONG.length, input.length());
                assertArrayEquals(Arrays.copyOfRange(LONG, start, LONG.length), Samples.readAll(input));
            }
            assertThrows(IllegalArgumentException.class, () -> input.seek(-1));
        }
        assertFalse(channel.isOpen());

        DecryptingStream cut = doctor.recipient().seekableStream(Source.of(Arrays.copyOf(file, 140_000)), AAD);
        assertThrows(NeonpairException.Damaged.class, () -> cut.seek(1));
        DecryptingStream forward = doctor.recipient().decryptingStream(new ByteArrayInputStream(file), AAD);
        assertThrows(NeonpairException.Unsupported.class, () -> forward.seek(1));
    }

    @Test
    public void exceptionsOfTheCallersObjectsPassThrough() throws Exception {
        byte[] file = doctors.encrypt(LONG, AAD);
        IOException own = new IOException();
        Source sizeless =
                new Source() {
                    @Override
                    public long size() throws IOException {
                        throw own;
                    }

                    @Override
                    public int read(long position, byte[] buffer, int offset, int length) throws IOException {
                        return Source.of(file).read(position, buffer, offset, length);
                    }
                };
        DecryptingStream input = doctor.recipient().seekableStream(sizeless, AAD);
        assertSame(own, assertThrows(IOException.class, input::length));
        assertThrows(IOException.class, input::read);

        OutputStream full =
                new OutputStream() {
                    @Override
                    public void write(int value) throws IOException {
                        throw own;
                    }
                };
        ThrowingRunnable rewrap =
                () -> doctors.rewrap(doctor.recipient(), new ByteArrayInputStream(file), full, AAD, Rewrapping.DEFAULT);
        assertSame(own, assertThrows(IOException.class, rewrap));
    }

    @Test
    public void channelsOpenOnlyTheirOwnMessages() throws Exception {
        Channel first = doctors.channel();
        Channel second = doctors.channel();
        byte[] message = first.seal(utf8("72"), AAD);
        assertEquals(first.getId(), Channel.idOfMessage(message));
        assertEquals(first.getId(), Channel.idOfCapsule(first.getCapsule()));
        assertArrayEquals(utf8("72"), doctor.recipient().channel(first.getCapsule()).open(message, AAD));
        assertThrows(NeonpairException.Damaged.class, () -> first.open(message));
        assertThrows(NeonpairException.UnknownChannel.class, () -> second.open(message, AAD));
        try (Channels set = new Channels(1)) {
            assertThrows(NeonpairException.Unsatisfied.class, () -> set.admit(nurse.recipient(), first.getCapsule()));
            assertEquals(first.getId(), set.admit(doctor.recipient(), first.getCapsule()));
            assertArrayEquals(utf8("72"), set.open(message, AAD));
            set.add(second);
            assertArrayEquals(AAD, set.open(second.seal(AAD)));
            assertThrows(NeonpairException.UnknownChannel.class, () -> set.open(message, AAD));
        }
    }

    @Test
    public void signaturesInsideFilesNameTheirSigner() throws Exception {
        SigningMasterKey pens = SigningMasterKey.generate(Curve.BN254);
        Verifier verifier = pens.verifyingKey().verifier();
        byte[] file = doctors.signedBy(pens.issue("ann").signer()).encrypt(LONG, AAD);
        Recipient careful = Recipient.signedBy(verifier.only("ann").prepare(), doctor);
        Recipient.Signed signed = careful.decryptSigned(file, AAD);
        assertArrayEquals(LONG, signed.getPlaintext());
        assertArrayEquals(utf8("ann"), signed.getSigner());
        try (DecryptingStream input = careful.decryptingStream(new ByteArrayInputStream(file), AAD)) {
            assertNull(input.getSigner());
            assertArrayEquals(LONG, Samples.readAll(input));
            assertArrayEquals(utf8("ann"), input.getSigner());
        }
        Recipient other = Recipient.signedBy(verifier.only("bob").prepare(), doctor);
        assertThrows(NeonpairException.BadSignature.class, () -> other.decrypt(file, AAD));
        assertThrows(NeonpairException.BadSignature.class, () -> careful.decrypt(doctors.encrypt(AAD)));
    }

    @Test
    public void narrowingShutsOutRevokedKeys() throws Exception {
        byte[] file = master.publicKey().encrypt(Policies.narrow("doctor", "active", 7), AAD);
        assertArrayEquals(AAD, master.issueFor(Terms.attributes("doctor", "active", "serial = 8")).decrypt(file));
        for (Terms refused :
                Arrays.asList(
                        Terms.attributes("doctor", "active", "serial = 7"), Terms.attributes("doctor", "serial = 8"))) {
            assertThrows(NeonpairException.Unsatisfied.class, () -> master.issueFor(refused).decrypt(file));
        }
    }
}
