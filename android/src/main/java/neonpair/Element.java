package neonpair;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * A scalar, a point or an element of GT. Unlike jPBC's, it never changes: each operation gives a new one.
 * It is wiped and freed after it becomes unreachable.
 *
 * <p>Every group can be written with {@link #add}, {@link #negate} and {@link #mulZn}, or with {@link
 * #mul(Element)}, {@link #invert} and {@link #powZn}. The two differ only for scalars.
 */
public final class Element extends Operand {
    private final Field field;

    Element(Field field, long id) {
        super(new Handle(id, Handle.SMALL));
        this.field = field;
    }

    /** What it is an element of. */
    public Field getField() {
        return field;
    }

    /** The group's operation, or the sum of scalars. */
    public Element add(Element other) {
        return with(Native.add(handle, handle(other, "other")));
    }

    /** The reverse of {@link #add}. */
    public Element sub(Element other) {
        return with(Native.subtract(handle, handle(other, "other")));
    }

    /** What adds to this to give zero. */
    public Element negate() {
        return with(Native.negate(handle));
    }

    /** This added to itself. */
    public Element twice() {
        return with(Native.twice(handle));
    }

    /** This added to itself {@code scalar} times. */
    public Element mulZn(Element scalar) {
        return with(Native.times(handle, handle(scalar, "scalar")));
    }

    /** The same for any integer. */
    public Element mul(BigInteger factor) {
        return mulZn(field.scalar(factor));
    }

    /** The group's operation, or the product of scalars. */
    public Element mul(Element other) {
        return with(Native.multiply(handle, handle(other, "other")));
    }

    /** The reverse of {@link #mul(Element)}. */
    public Element div(Element other) {
        return with(Native.divide(handle, handle(other, "other")));
    }

    /** The inverse under {@link #mul(Element)}. The scalar zero has none. */
    public Element invert() {
        return with(Native.invert(handle));
    }

    /** This multiplied by itself. */
    public Element square() {
        return field.isScalars() ? mul(this) : twice();
    }

    /** This multiplied by itself {@code scalar} times. */
    public Element powZn(Element scalar) {
        return with(Native.power(handle, handle(scalar, "scalar")));
    }

    /** The same for any integer. */
    public Element pow(BigInteger exponent) {
        int sign = Arguments.given(exponent, "exponent").signum();
        if (!field.isScalars() || sign == 0) {
            return powZn(field.scalar(exponent));
        }
        // The positive powers of a scalar, even of zero, repeat after r - 1 steps, and not r.
        BigInteger period = field.getOrder().subtract(BigInteger.ONE);
        BigInteger reduced = exponent.abs().subtract(BigInteger.ONE).mod(period).add(BigInteger.ONE);
        return (sign < 0 ? invert() : this).powZn(field.scalar(reduced));
    }

    /** A table that speeds up raising this element of a group to many powers. */
    public Table getElementPowPreProcessing() {
        return new Table(field, Native.table(handle));
    }

    /** Whether this is the scalar zero, or a group's neutral element. */
    public boolean isZero() {
        return Native.isNeutral(handle);
    }

    /** Whether this is the scalar one, or a group's neutral element. */
    public boolean isOne() {
        return isEqual(field.newOneElement());
    }

    /** Elements of different curves or groups differ. */
    public boolean isEqual(Element other) {
        return Native.isEqual(handle, handle(other, "other"));
    }

    /** The encoding, with both coordinates of a point. Scalars are big-endian. */
    public byte[] toBytes() {
        return Native.encode(handle, false);
    }

    /** The shorter encoding of a point. For anything else it is {@link #toBytes}. */
    public byte[] toBytesCompressed() {
        return Native.encode(handle, true);
    }

    /** A scalar as an integer below the order. */
    public BigInteger toBigInteger() {
        field.expectScalars();
        return new BigInteger(1, toBytes());
    }

    /** This element, for code that was written for jPBC. */
    public Element duplicate() {
        return this;
    }

    /** This element, for code that was written for jPBC. */
    public Element getImmutable() {
        return this;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Element && isEqual((Element) other);
    }

    /** It depends on the value, so keep secrets out of hash tables. */
    @Override
    public int hashCode() {
        return Arrays.hashCode(toBytesCompressed());
    }

    /** It shows no value, since that may be secret. */
    @Override
    public String toString() {
        return "an element of " + field;
    }

    private Element with(long id) {
        return new Element(field, id);
    }
}
