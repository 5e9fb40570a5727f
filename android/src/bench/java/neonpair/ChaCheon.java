package neonpair;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Cha and Cheon's signatures on the group interface, as Tan, Wong and Ng time them.
 *
 * <pre>
 * setup    Ppub = s P
 * extract  D = s Q, where Q = H1(identity)
 * sign     U = k Q and V = (k + h) D, where h = H2(U, message)
 * verify   e(V, P) = e(U + h Q, Ppub)
 * </pre>
 *
 * With preprocessing, setup pays for the lines and extraction for the tables.
 */
final class ChaCheon {
    private static final Pairing PAIRING = Pairing.named("type-a");
    private static final byte[] IDENTITY_TAG = {1};
    private static final byte[] MESSAGE_TAG = {2};

    private final boolean preprocess;
    private final Element secret = PAIRING.getZr().newRandomElement();
    private final Operand[] published;

    ChaCheon(boolean preprocess) {
        this.preprocess = preprocess;
        Element base = PAIRING.getG2().newRandomElement();
        published = new Operand[] {operand(base), operand(base.mulZn(secret))};
    }

    /** The key of one identity. */
    final class Holder {
        private final UnaryOperator<Element> timesQ;
        private final UnaryOperator<Element> timesD;

        Holder(byte[] identity) {
            Element q = PAIRING.getG1().newElementFromHash(IDENTITY_TAG, identity);
            timesQ = multiplier(q);
            timesD = multiplier(q.mulZn(secret));
        }

        Element[] sign(byte[] message) {
            Element k = PAIRING.getZr().newRandomElement();
            Element u = timesQ.apply(k);
            return new Element[] {u, timesD.apply(k.add(challenge(u, message)))};
        }
    }

    boolean verify(byte[] identity, byte[] message, Element[] signature) {
        Element q = PAIRING.getG1().newElementFromHash(IDENTITY_TAG, identity);
        Element sum = signature[0].add(q.mulZn(challenge(signature[0], message)));
        return PAIRING.pairing(new Element[] {signature[1], sum.negate()}, published).isOne();
    }

    private Operand operand(Element point) {
        return preprocess ? PAIRING.getPairingPreProcessingFromElement(point) : point;
    }

    private UnaryOperator<Element> multiplier(Element point) {
        return preprocess ? point.getElementPowPreProcessing()::powZn : point::mulZn;
    }

    private static Element challenge(Element u, byte[] message) {
        byte[] point = u.toBytes();
        byte[] both = Arrays.copyOf(point, point.length + message.length);
        System.arraycopy(message, 0, both, point.length, message.length);
        return PAIRING.getZr().newElementFromHash(MESSAGE_TAG, both);
    }
}
