package neonpair;

import java.math.BigInteger;

/** Powers of one element, from {@link Element#getElementPowPreProcessing}. */
public final class Table {
    private final Field field;
    private final Handle handle;

    Table(Field field, long id) {
        this.field = field;
        handle = new Handle(id, Handle.LARGE);
    }

    /** {@link Element#powZn}, faster. */
    public Element powZn(Element scalar) {
        return new Element(field, Native.multiple(handle, Operand.handle(scalar, "scalar")));
    }

    /** {@link Element#pow}, faster. */
    public Element pow(BigInteger exponent) {
        return powZn(field.scalar(exponent));
    }
}
