package neonpair;

/** What a pairing takes as its second argument: an {@link Element} of G2, or its {@link Prepared} lines. */
public abstract class Operand {
    final Handle handle;

    Operand(Handle handle) {
        this.handle = handle;
    }

    static Handle handle(Operand operand, String name) {
        return Arguments.given(operand, name).handle;
    }

    static Handle[] handles(Operand[] operands, String name) {
        Handle[] handles = new Handle[Arguments.given(operands, name).length];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = handle(operands[i], name);
        }
        return handles;
    }
}
