package neonpair;

import static neonpair.Samples.AAD;
import static neonpair.Samples.utf8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

/** Groups and pairings, on every curve. */
public class GroupsTest {
    private static final Pairing BN254 = Pairing.named("bn254");
    private static final Pairing TYPE_A = Pairing.named("Type_A");

    private final Random random = new Random(1);

    private static List<Field> groups(Pairing pairing) {
        return Arrays.asList(pairing.getG1(), pairing.getG2(), pairing.getGT());
    }

    /** The first {@code count} numbers after a member's name. */
    private static List<BigInteger> numbers(String json, String member, int count) {
        Matcher matcher = Pattern.compile("0x(\\w+)").matcher(json.substring(json.indexOf('"' + member + '"')));
        List<BigInteger> numbers = new ArrayList<>();
        while (numbers.size() < count && matcher.find()) {
            numbers.add(new BigInteger(matcher.group(1), 16));
        }
        return numbers;
    }

    private static List<BigInteger> split(byte[] bytes, int count) {
        List<BigInteger> numbers = new ArrayList<>();
        for (int start = 0, size = bytes.length / count; start < bytes.length; start += size) {
            numbers.add(new BigInteger(1, Arrays.copyOfRange(bytes, start, start + size)));
        }
        return numbers;
    }

    @Test
    public void pairingsGiveTheKnownAnswers() throws Exception {
        for (String name : Arrays.asList("bn462", "bls12_381")) {
            Pairing pairing = Pairing.named(name);
            String json = Samples.storedText("bn-pairing/tests/it/vectors/" + name + ".json");
            Element value = pairing.pairing(pairing.getG1().newGenerator(), pairing.getG2().newGenerator());
            assertEquals(numbers(json, "e_g1_g2", 12), split(value.toBytes(), 12));
        }
    }

    @Test
    public void typeAGivesTheKnownAnswers() throws Exception {
        String json = Samples.storedText("type-a/tests/it/vectors/hashes_and_cosets.json");
        byte[] tag = utf8("NEONPAIR-TEST-TYPEAG1_XMD:SHA-256_SVDW_RO_");
        Element hashed = TYPE_A.getG1().newElementFromHash(tag, new byte[0]);
        assertEquals(numbers(json, "point", 2), split(hashed.toBytes(), 2));
        assertEquals(65, hashed.toBytesCompressed().length);
        assertEquals(BigInteger.ONE.setBit(107).setBit(159), TYPE_A.getZr().getOrder());
        assertTrue(TYPE_A.isSymmetric());
        assertFalse(BN254.isSymmetric());
    }

    @Test
    public void scalarsAgreeWithBigInteger() {
        for (String name : Pairing.names()) {
            Field zr = Pairing.named(name).getZr();
            BigInteger r = zr.getOrder();
            BigInteger a = new BigInteger(700, random);
            BigInteger b = new BigInteger(700, random).negate();
            Element x = zr.newElement(a);
            Element y = zr.newElement(b);
            assertEquals(a.add(b).mod(r), x.add(y).toBigInteger());
            assertEquals(a.subtract(b).mod(r), x.sub(y).toBigInteger());
            assertEquals(a.multiply(b).mod(r), x.mul(y).toBigInteger());
            assertEquals(a.multiply(b.modInverse(r)).mod(r), x.div(y).toBigInteger());
            assertEquals(a.negate().mod(r), x.negate().toBigInteger());
            assertEquals(a.shiftLeft(1).mod(r), x.twice().toBigInteger());
            assertEquals(a.pow(2).mod(r), x.square().toBigInteger());
            assertEquals(a.modPow(b.mod(r), r), x.powZn(y).toBigInteger());
            for (BigInteger exponent : Arrays.asList(a, b, r, BigInteger.ZERO)) {
                assertEquals(a.modPow(exponent, r), x.pow(exponent).toBigInteger());
            }
            assertTrue(zr.newZeroElement().pow(r.subtract(BigInteger.ONE)).isZero());
            assertTrue(x.mul(x.invert()).isOne());
            assertFalse(x.isOne() || x.isZero());
        }
    }

    @Test
    public void everyWayToAMultipleAgrees() throws Exception {
        for (String name : Pairing.names()) {
            Field zr = Pairing.named(name).getZr();
            BigInteger a = new BigInteger(700, random).negate();
            Element[] scalars = {zr.newElement(a), zr.newElement(3)};
            for (Field group : groups(zr.getPairing())) {
                Element g = group.newGenerator();
                Element h = g.pow(a);
                assertEquals(g.mul(g).mul(g), g.powZn(scalars[1]));
                assertEquals(g.twice(), g.square());
                assertEquals(h, g.mulZn(scalars[0]));
                assertEquals(h, g.getElementPowPreProcessing().pow(a));
                assertEquals(h.invert(), g.mul(a.negate()));
                assertEquals(group.newOneElement(), h.sub(h));
                assertEquals(h.twice().twice(), group.sumOfProducts(new Element[] {g, h}, scalars));
                assertEquals(h.twice().twice(), group.sumOfProductsVartime(new Element[] {g, h}, scalars));
                assertEquals(h, group.newElementFromBytes(h.toBytes()));
                assertEquals(h.hashCode(), group.newElementFromBytes(h.toBytesCompressed()).hashCode());
                assertNotEquals(h, group.newRandomElement());
                assertEquals(group.newGenerator(), g);
            }
        }
    }

    @Test
    public void pairingsAreBilinear() {
        for (String name : Pairing.names()) {
            Pairing pairing = Pairing.named(name);
            Element p = pairing.getG1().newElementFromHash(utf8("test"), utf8("p"));
            Element q = pairing.getG2().newElementFromHash(utf8("test"), utf8("q"));
            Element k = pairing.getZr().newElementFromHash(utf8("test"), utf8("k"));
            Element base = pairing.pairing(p, q);
            Prepared lines = pairing.getPairingPreProcessingFromElement(q);
            assertFalse(base.isOne());
            assertEquals(base.powZn(k), lines.pairing(p.powZn(k)));
            assertEquals(
                    base.powZn(k).div(base),
                    pairing.pairing(new Element[] {p, p.invert()}, new Operand[] {q.powZn(k), lines}));
            assertTrue(pairing.pairing(new Element[0], new Element[0]).isOne());
        }
    }

    @Test
    public void mistakesAreRefused() {
        Element p = BN254.getG1().newGenerator();
        Element q = BN254.getG2().newGenerator();
        Element foreign = TYPE_A.getG1().newGenerator();
        Element one = BN254.getZr().newOneElement();
        Runnable[] mistakes = {
            () -> p.add(q),
            () -> p.mul(foreign),
            () -> p.powZn(p),
            () -> p.powZn(TYPE_A.getZr().newOneElement()),
            () -> p.getElementPowPreProcessing().powZn(TYPE_A.getZr().newOneElement()),
            () -> BN254.pairing(q, p),
            () -> TYPE_A.pairing(p, q),
            () -> BN254.pairing(p, TYPE_A.getPairingPreProcessingFromElement(foreign)),
            () -> BN254.pairing(new Element[] {p, p}, new Element[] {q}),
            () -> BN254.getG1().sumOfProducts(new Element[] {p}, new Element[0]),
            () -> BN254.getG1().sumOfProducts(new Element[] {q}, new Element[] {one}),
            () -> BN254.getG1().newElement(1),
            () -> BN254.getG1().newElementFromHash(new byte[0], AAD),
            () -> BN254.getGT().newElementFromHash(AAD, AAD),
            () -> BN254.getZr().newZeroElement().invert(),
            one::getElementPowPreProcessing,
            p::toBigInteger,
            () -> Pairing.named("type-b"),
        };
        for (int i = 0; i < mistakes.length; i++) {
            assertThrows("mistake " + i, IllegalArgumentException.class, mistakes[i]::run);
        }
        assertNotEquals(p, foreign);
        assertThrows(NullPointerException.class, () -> BN254.pairing(p, null));
        assertThrows(NeonpairException.Damaged.class, () -> BN254.getG1().newElementFromBytes(q.toBytes()));
        // The point (0, 0) has order 2.
        assertThrows(NeonpairException.Damaged.class, () -> TYPE_A.getG1().newElementFromBytes(new byte[128]));
        assertEquals("an element of Zr of bn254", one.toString());
    }
}
