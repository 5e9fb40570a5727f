package neonpair;

/** The lines of a point of G2, from {@link Pairing#getPairingPreProcessingFromElement}. */
public final class Prepared extends Operand {
    private final Pairing pairing;

    Prepared(Pairing pairing, long id) {
        super(new Handle(id, Handle.LARGE));
        this.pairing = pairing;
    }

    /** The pairing of a point of G1 with this one. */
    public Element pairing(Element first) {
        return pairing.pairing(first, this);
    }
}
