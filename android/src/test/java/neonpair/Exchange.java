package neonpair;

import static neonpair.Samples.utf8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;

/** Writes or checks the files that every binding exchanges: {@code Exchange write|read KEYS FOLDER}. */
public final class Exchange {
    private static final byte[] RECORD = utf8("record");
    private static final byte[] READING = utf8("72");
    private static final int OFFSET = 66_000;

    private final Path keys;
    private final Path folder;
    private final byte[] plain;

    private Exchange(Path keys, Path folder) throws IOException {
        this.keys = keys;
        this.folder = folder;
        plain = key("plain");
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 3 || !arguments[0].matches("write|read")) {
            System.err.println("usage: Exchange write|read KEYS FOLDER");
            System.exit(2);
        }
        Exchange exchange = new Exchange(Paths.get(arguments[1]), Paths.get(arguments[2]));
        if (arguments[0].equals("write")) {
            exchange.write();
        } else {
            exchange.read();
        }
    }

    private void write() throws IOException {
        Sender doctors = PublicKey.fromBytes(key("ca/public.key")).sender("doctor");
        Sender ward = PublicKey.fromBytes(key("kp/public.key")).sender(Terms.attributes("ward = 7"));
        Signer ann = SigningKey.fromBytes(key("ann.key")).signer();
        Channel channel = doctors.channel();
        Files.createDirectories(folder);
        Files.write(folder.resolve("file.np"), doctors.also(ward).signedBy(ann).encrypt(plain, RECORD));
        Files.write(folder.resolve("plain.sig"), ann.sign(plain));
        Files.write(folder.resolve("channel.np"), channel.getCapsule());
        Files.write(folder.resolve("message.np"), channel.seal(READING));
        Files.write(folder.resolve("pairing.bin"), pairing().toBytes());
    }

    private void read() throws IOException {
        Verifier pens = VerifyingKey.fromBytes(key("pens/public.key")).verifier();
        UserKey doctor = UserKey.fromBytes(key("doctor.key"));
        for (UserKey key : Arrays.asList(doctor, UserKey.fromBytes(key("kp.key")))) {
            Recipient.Signed file = Recipient.signedBy(pens, key).decryptSigned(made("file.np"), RECORD);
            expect("the contents", plain, file.getPlaintext());
            expect("the signer", utf8("ann"), file.getSigner());
            try (DecryptingStream input = key.recipient().seekableStream(Source.of(made("file.np")), RECORD)) {
                byte[] range = new byte[10];
                input.seek(OFFSET);
                int count = input.read(range);
                expect("the range", Arrays.copyOfRange(plain, OFFSET, OFFSET + 10), Arrays.copyOf(range, count));
            }
        }
        expect("the detached signer", utf8("ann"), pens.verify(plain, made("plain.sig")));
        expect("the message", READING, doctor.recipient().channel(made("channel.np")).open(made("message.np")));
        Element own = pairing();
        expect("the pairing", own.toBytes(), own.getField().newElementFromBytes(made("pairing.bin")).toBytes());
    }

    private static Element pairing() {
        Pairing pairing = Pairing.named("bls12-381");
        Element hashed = pairing.getG1().newElementFromHash(utf8("exchange"), utf8("m"));
        return pairing.pairing(hashed, pairing.getG2().newGenerator());
    }

    private byte[] key(String name) throws IOException {
        return Files.readAllBytes(keys.resolve(name));
    }

    private byte[] made(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }

    private static void expect(String what, byte[] expected, byte[] found) {
        if (!Arrays.equals(expected, found)) {
            throw new AssertionError("a difference in " + what);
        }
    }
}
