package neonpair;

import java.math.BigInteger;
import java.util.Arrays;

/** The scalars, G1, G2 or GT of a {@link Pairing}. As in jPBC, all four are called fields. */
public final class Field {
    private static final String[] NAMES = {"Zr", "G1", "G2", "GT"};

    private final Pairing pairing;
    private final int curve;
    private final int group;

    Field(Pairing pairing, int group) {
        this.pairing = pairing;
        this.group = group;
        curve = pairing.curve;
    }

    /** The pairing that it belongs to. */
    public Pairing getPairing() {
        return pairing;
    }

    /** The number of its elements, which is one prime for all four. */
    public BigInteger getOrder() {
        return pairing.order;
    }

    /** The scalar zero, or a group's neutral element. */
    public Element newZeroElement() {
        return new Element(this, Native.neutral(curve, group));
    }

    /** The scalar one, or a group's neutral element. */
    public Element newOneElement() {
        return isScalars() ? newGenerator() : newZeroElement();
    }

    /** The scalar one, or a group's standard generator. */
    public Element newGenerator() {
        return new Element(this, Native.generator(curve, group));
    }

    /** A uniformly random element, from the system's generator. */
    public Element newRandomElement() {
        return new Element(this, Native.random(curve, group));
    }

    /** The scalar for any integer. {@code BigInteger} is not wiped, and takes a time that depends on its value. */
    public Element newElement(BigInteger value) {
        expectScalars();
        byte[] magnitude = Arguments.given(value, "value").abs().toByteArray();
        long id = Native.scalar(curve, value.signum() < 0, magnitude);
        Arrays.fill(magnitude, (byte) 0);
        return new Element(this, id);
    }

    /** The scalar for any integer. */
    public Element newElement(long value) {
        return newElement(BigInteger.valueOf(value));
    }

    /**
     * Reads either form of an element.
     *
     * @throws NeonpairException.Damaged unless the bytes are canonical and the element is in the group
     */
    public Element newElementFromBytes(byte[] encoded) throws NeonpairException {
        return new Element(this, Native.decode(curve, group, Arguments.given(encoded, "encoded")));
    }

    /** RFC 9380's hash to a scalar or a point. The tag names your protocol and the use, and is not empty. */
    public Element newElementFromHash(byte[] tag, byte[] message) {
        return new Element(
                this, Native.hash(curve, group, Arguments.given(tag, "tag"), Arguments.given(message, "message")));
    }

    /** The sum of each element times its scalar. In GT, that is a product of powers. */
    public Element sumOfProducts(Element[] elements, Element[] scalars) {
        return sum(elements, scalars, false);
    }

    /** The same, faster, in a time that depends on the values. They must be public. */
    public Element sumOfProductsVartime(Element[] elements, Element[] scalars) {
        return sum(elements, scalars, true);
    }

    @Override
    public String toString() {
        return NAMES[group] + " of " + pairing;
    }

    private Element sum(Element[] elements, Element[] scalars, boolean vartime) {
        Handle[] bases = Operand.handles(elements, "elements");
        Handle[] factors = Operand.handles(scalars, "scalars");
        Arguments.checkPaired(bases, factors);
        return new Element(this, Native.sum(curve, group, bases, factors, vartime));
    }

    Element scalar(BigInteger value) {
        return pairing.getZr().newElement(value);
    }

    boolean isScalars() {
        return group == 0;
    }

    void expectScalars() {
        if (!isScalars()) {
            throw new IllegalArgumentException("only scalars are integers, not the elements of " + this);
        }
    }
}
