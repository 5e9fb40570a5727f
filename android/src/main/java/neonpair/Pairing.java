package neonpair;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/**
 * A curve, its groups and its pairing, under the names that jPBC uses.
 *
 * <p>It and all that it makes are immutable, can be shared by threads, and need no closing. Mixing curves
 * or groups is {@link IllegalArgumentException}.
 */
public final class Pairing {
    private static final List<String> NAMES = Collections.unmodifiableList(Arguments.texts(Native.curves()));
    private static final Pairing[] ALL = new Pairing[NAMES.size()];

    static {
        for (int curve = 0; curve < ALL.length; curve++) {
            ALL[curve] = new Pairing(curve);
        }
    }

    /** Its place in {@link #names}. */
    final int curve;

    final BigInteger order;
    private final Field zr;
    private final Field g1;
    private final Field g2;
    private final Field gt;

    private Pairing(int curve) {
        this.curve = curve;
        order = new BigInteger(1, Native.order(curve));
        zr = new Field(this, 0);
        g1 = new Field(this, 1);
        g2 = Native.isSymmetric(curve) ? g1 : new Field(this, 2);
        gt = new Field(this, 3);
    }

    /** The names of all the curves. Later releases may add more. */
    public static List<String> names() {
        return NAMES;
    }

    /** The curve with a name such as {@code bls12-381} or {@code type-a}, whatever its case and hyphens. */
    public static Pairing named(String name) {
        return ALL[Native.curveNamed(Arguments.utf8(name, "name"))];
    }

    /** Its entry in {@link #names}. */
    public String getName() {
        return NAMES.get(curve);
    }

    /** Whether G1 and G2 are one group, as on Type A. */
    public boolean isSymmetric() {
        return g1 == g2;
    }

    /** The scalars: the integers modulo the order of the groups. */
    public Field getZr() {
        return zr;
    }

    /** The group of the first argument. */
    public Field getG1() {
        return g1;
    }

    /** The group of the second argument. */
    public Field getG2() {
        return g2;
    }

    /** The group of the result. */
    public Field getGT() {
        return gt;
    }

    /** e({@code first}, {@code second}). */
    public Element pairing(Element first, Operand second) {
        return pairing(new Element[] {first}, new Operand[] {second});
    }

    /** The product of the pairings of each first with its second, with one final exponentiation. */
    public Element pairing(Element[] firsts, Operand[] seconds) {
        Handle[] left = Operand.handles(firsts, "firsts");
        Handle[] right = Operand.handles(seconds, "seconds");
        Arguments.checkPaired(left, right);
        return new Element(gt, Native.product(curve, left, right));
    }

    /** The lines of a point of G2, which speed up every pairing with it. */
    public Prepared getPairingPreProcessingFromElement(Element second) {
        return new Prepared(this, Native.lines(curve, Operand.handle(second, "second")));
    }

    @Override
    public String toString() {
        return getName();
    }
}
