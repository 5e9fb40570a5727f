package neonpair;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Tables 3 and 4 of Tan, Wong and Ng, "An optimized pairing-based cryptography library for Android", and
 * what Java adds to a pairing. The argument is the Rust example {@code pairings}.
 */
public final class Benchmark {
    private static final int ROUNDS = 201;
    private static final int PAIRINGS_IN_A_ROUND = 5;
    private static final long BATCH_NANOSECONDS = 1_000_000;
    private static final long WARMING_NANOSECONDS = 200_000_000;

    /** Keeps the compiler from dropping a result. */
    static volatile Object sink;

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.printf(
                "Java %s, back end %s. Medians, in ns.%n", System.getProperty("java.version"), Neonpair.backend());
        System.out.println("jPBC is not measured: Maven Central does not have it.");
        groupOperations();
        signatures(false, 764_974_711L, 399_742_484L, 239_167_466L, 1_286_640_424L);
        signatures(true, 1_397_281_960L, 2_321_424_874L, 42_021_442L, 1_099_376_141L);
        besideRust(arguments[0]);
    }

    private static void groupOperations() {
        Pairing pairing = Pairing.named("type-a");
        Element p = pairing.getG1().newRandomElement();
        Element q = pairing.getG1().newRandomElement();
        Element k = pairing.getZr().newRandomElement();
        BigInteger bits = k.toBigInteger();
        Table table = p.getElementPowPreProcessing();
        Prepared lines = pairing.getPairingPreProcessingFromElement(q);
        check(doubleAndAdd(p, bits, 1, Benchmark::affine).isEqual(p.mulZn(k)));
        check(doubleAndAdd(p, bits, 5, it -> it).isEqual(table.powZn(k)));

        heading("Table 3, on Type A", "here", "paper, JVM1");
        row("negation", p::negate, 899L);
        row("Jacobian addition", () -> p.add(q), 12_475L);
        row("Jacobian doubling", p::twice, 12_665L);
        row("affine addition", () -> affine(p.add(q)), 64_353L);
        row("affine doubling", () -> affine(p.twice()), 63_444L);
        row("double and add, affine", () -> doubleAndAdd(p, bits, 1, Benchmark::affine), 15_591_693L);
        row("5-bit window, affine", () -> doubleAndAdd(p, bits, 5, Benchmark::affine), 13_023_479L);
        row("double and add, Jacobian", () -> doubleAndAdd(p, bits, 1, it -> it), 5_199_897L);
        row("5-bit window, Jacobian", () -> doubleAndAdd(p, bits, 5, it -> it), 4_014_078L);
        row("multiplication", () -> p.mulZn(k), null);
        row("fixed base", () -> table.powZn(k), 1_937_780L);
        row("pairing", () -> pairing.pairing(p, q), 8_429_780L);
        row("pairing, prepared", () -> lines.pairing(p), 4_501_117L);
    }

    /** Elements stay Jacobian, so an affine step is one that also pays for the inversion in encoding its result. */
    private static Element affine(Element point) {
        sink = point.toBytes();
        return point;
    }

    /** The paper's Algorithm 1, with its loop in Java. Each result goes through {@code step}. */
    private static Element doubleAndAdd(Element base, BigInteger scalar, int width, UnaryOperator<Element> step) {
        Element[] multiples = new Element[1 << width];
        multiples[1] = base;
        for (int i = 2; i < multiples.length; i++) {
            multiples[i] = step.apply(multiples[i - 1].add(base));
        }
        Element sum = base.getField().newZeroElement();
        for (int position = (scalar.bitLength() - 1) / width * width; position >= 0; position -= width) {
            for (int i = 0; i < width; i++) {
                sum = step.apply(sum.twice());
            }
            int digit = scalar.shiftRight(position).intValue() & (multiples.length - 1);
            sum = digit == 0 ? sum : step.apply(sum.add(multiples[digit]));
        }
        return sum;
    }

    private static void signatures(boolean preprocess, long... paper) {
        byte[] identity = "user@example.com".getBytes(StandardCharsets.UTF_8);
        byte[] message = new byte[32];
        ChaCheon authority = new ChaCheon(preprocess);
        ChaCheon.Holder holder = authority.new Holder(identity);
        Element[] signature = holder.sign(message);
        check(authority.verify(identity, message, signature) && !authority.verify(identity, identity, signature));

        heading("Table 4, " + (preprocess ? "with" : "without") + " preprocessing", "here", "paper, Dalvik");
        row("setup", () -> new ChaCheon(preprocess), paper[0]);
        row("extract", () -> authority.new Holder(identity), paper[1]);
        row("sign", () -> holder.sign(message), paper[2]);
        row("verify", () -> authority.verify(identity, message, signature), paper[3]);
    }

    /** The two languages take turns, so that a busy machine slows both. */
    private static void besideRust(String program) throws Exception {
        Process rust = new ProcessBuilder(program).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        heading("A pairing", "Java", "Rust");
        try (PrintStream requests = new PrintStream(rust.getOutputStream(), true, "UTF-8");
                BufferedReader answers = new BufferedReader(new InputStreamReader(rust.getInputStream(), "UTF-8"))) {
            for (String curve : Arrays.asList("bn254", "bls12-381", "bn462")) {
                Pairing pairing = Pairing.named(curve);
                Element p = pairing.getG1().newRandomElement();
                Element q = pairing.getG2().newRandomElement();
                double[] inJava = new double[ROUNDS];
                double[] inRust = new double[ROUNDS];
                double[] ratios = new double[ROUNDS];
                for (int round = 0; round < ROUNDS; round++) {
                    requests.println(curve + " " + PAIRINGS_IN_A_ROUND);
                    inRust[round] = Double.parseDouble(answers.readLine()) / PAIRINGS_IN_A_ROUND;
                    // Rust, too, warms the caches with one call.
                    sink = pairing.pairing(p, q);
                    inJava[round] = time(() -> pairing.pairing(p, q), 1, PAIRINGS_IN_A_ROUND);
                    ratios[round] = inJava[round] / inRust[round];
                }
                System.out.printf(
                        Locale.ROOT, "%-32s%,14.0f%,16.0f   ratio %.3f%n",
                        curve, median(inJava), median(inRust), median(ratios));
            }
        }
        check(rust.waitFor() == 0);
    }

    private static void heading(String title, String first, String second) {
        System.out.printf("%n%-32s%14s%16s%n", title, first, second);
    }

    private static void row(String name, Supplier<Object> work, Long paper) {
        long calls = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < WARMING_NANOSECONDS; calls++) {
            sink = work.get();
        }
        double time = time(work, ROUNDS, 1 + calls * BATCH_NANOSECONDS / WARMING_NANOSECONDS);
        String theirs = paper == null ? "" : String.format(Locale.ROOT, "%,d", paper);
        System.out.printf(Locale.ROOT, "%-32s%,14.0f%16s%n", name, time, theirs);
    }

    /** The time of one call in the median batch, which leaves out the rare pauses for a collection. */
    private static double time(Supplier<Object> work, int batches, long calls) {
        double[] times = new double[batches];
        for (int batch = 0; batch < batches; batch++) {
            long start = System.nanoTime();
            for (long call = 0; call < calls; call++) {
                sink = work.get();
            }
            times[batch] = (double) (System.nanoTime() - start) / calls;
        }
        return median(times);
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw new AssertionError("the workload gave a wrong result");
        }
    }
}
