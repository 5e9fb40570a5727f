package neonpair;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** What several tests share. */
final class Samples {
    static final List<String> DOCTOR = Collections.singletonList("doctor");
    static final byte[] AAD = utf8("record 17");
    /** More than two chunks. */
    static final byte[] LONG = new byte[150_000];

    static final String SCHEMA =
            "[attributes]\n"
                    + "doctor = { type = 'flag', uses = 1 }\n"
                    + "nurse = { type = 'flag', uses = 1 }\n";

    static {
        new Random(1).nextBytes(LONG);
    }

    private Samples() {}

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** A file under {@code crates/}. */
    static byte[] stored(String path) throws IOException {
        return Files.readAllBytes(Paths.get("crates", path));
    }

    static String storedText(String path) throws IOException {
        return new String(stored(path), StandardCharsets.UTF_8);
    }

    /** A key of a new authority. */
    static UserKey key(List<String> attributes) throws NeonpairException {
        try (MasterKey master = MasterKey.generateFabeo(Curve.BN254)) {
            return master.issue(attributes);
        }
    }

    static byte[] readAll(InputStream input) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[5000];
        for (int count; (count = input.read(buffer, 3, 4000)) >= 0; ) {
            all.write(buffer, 3, count);
        }
        return all.toByteArray();
    }

    static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
