import json
import math
import operator
import pickle
import random

import pytest

from neonpair import G1, G2, GT, ZR, Damaged, Group, InvalidArgument, Pairing, pair

VECTORS = {
    "alt-bn128": "alt_bn128",
    "bls12-381": "bls12_381",
    "bn254": "bn254b",
    "bn254a": "bn254a",
    "bn256": "bn256_nns",
    "bn446": "bn446",
    "bn462": "bn462",
    "bn638": "bn638",
}


@pytest.fixture(params=Pairing.names())
def curve(request):
    return Pairing(request.param)


def encoded(numbers, size):
    return b"".join(int(it, 16).to_bytes(size, "big") for it in numbers)


def test_every_curve_is_there():
    assert set(Pairing.names()) == {*VECTORS, "type-a"}
    assert Pairing("BLS12_381") == Pairing("bls12-381") != Pairing()
    with pytest.raises(InvalidArgument, match="bn462"):
        Pairing("SS512")


@pytest.mark.parametrize("name", VECTORS)
def test_known_answers(checkout, name):
    curve = Pairing(name)
    path = checkout / f"crates/bn-pairing/tests/it/vectors/{VECTORS[name]}.json"
    for case in json.loads(path.read_text())["cases"]:
        p, q = curve.generator(G1) ** int(case["a"], 16), curve.generator(G2) ** int(case["b"], 16)
        found = bytes(pair(p, q))

        size = len(found) // 12
        assert found == encoded(case["e"], size)
        assert p.to_bytes(compressed=False).endswith(encoded(case["a_g1"].values(), size))


def test_scalars_agree_with_integers(curve):
    r, rng = curve.order, random.Random(2)
    a, b = rng.getrandbits(900), -rng.getrandbits(900)
    x, y = curve.scalar(a), curve.scalar(b)
    for operation in operator.add, operator.sub, operator.mul:
        assert operation(x, y) == operation(x, b) == operation(a, y) == operation(a, b) % r
    assert x / y == x / b == a / y == a * pow(b, -1, r) % r
    assert (int(-x), int(~x), int(1 / x)) == (-a % r, pow(a, -1, r), pow(a, -1, r))
    for exponent in 0, 1, -1, r - 1, r, a, b:
        assert x**exponent == pow(a, exponent, r)
    assert x**y == pow(a, b % r, r)
    assert curve.scalar(0) ** (r - 1) == 0
    assert bytes(x) == (a % r).to_bytes(len(bytes(x)), "big")
    assert x != a and hash(x) == hash(a % r)
    assert x and not curve.scalar(r)
    with pytest.raises(InvalidArgument, match="zero"):
        x / 0


@pytest.mark.parametrize("group", [G1, G2, GT])
def test_both_notations(curve, group):
    g, h, x = curve.random(group), curve.generator(group), curve.random()
    assert g * h == g + h == sum([g, h]) == math.prod([g, h]) != g
    assert g / h == g - h == g * ~h == g * h**-1 == g * (1 / h) == g + -h
    assert g**3 == 3 * g == g * 3 == g + g + g
    assert g**x == x * g == g * x == g ** int(x)
    assert g**curve.order == curve.identity(group)
    assert (g / g).is_identity() and not g.is_identity()
    table = g.table()
    assert table**x == table * x == x * table == int(x) * table == g**x
    for total in curve.sum_of_products, curve.sum_of_products_vartime:
        assert total(group, zip([g, h], [x, -5])) == g**x / h**5
        assert total(group, []).is_identity()


def test_pairings(curve):
    p, q, a = curve.random(G1), curve.random(G2), curve.random(ZR)
    e = curve.pair(p, q)
    assert pair(p**a, q) == pair(p, q**a) == e**a != e
    assert pair(p, q.prepared()) == e
    assert curve.product([(p**a, q), (p, q.prepared())]) == e ** (a + 1)
    assert curve.product([]) == pair(curve.identity(G1), q) == curve.identity(GT)
    assert curve.is_symmetric == (curve.name == "type-a") == (q.group is G1)
    if curve.is_symmetric:
        assert pair(q, p) == e


@pytest.mark.parametrize("group", Group)
def test_encodings(curve, group):
    element = curve.random(group)
    short, long = element.to_bytes(), element.to_bytes(compressed=False)
    assert (len(short) < len(long)) == (group in (G1, G2))
    assert {curve.decode(group, it) for it in (short, long, bytearray(long))} == {element}
    assert pickle.loads(pickle.dumps(element)) == element
    assert repr(element) == repr(curve.identity(group))
    for bad in b"", short[:-1], b"\xff" * len(long):
        with pytest.raises(Damaged):
            curve.decode(group, bad)


def test_hashing(curve):
    for group in ZR, G1, G2:
        one = curve.hash(group, "tag", "é")
        assert one == curve.hash(group, b"tag", "é".encode())
        assert one not in (curve.hash(group, "tag", "e"), curve.hash(group, "other", "é"))
    for group, tag in (GT, "tag"), (G1, ""), (4, "tag"):
        with pytest.raises(InvalidArgument):
            curve.hash(group, tag, "message")


def test_hashing_follows_rfc_9380():
    tag = "QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_"
    point = Pairing("bls12-381").hash(G1, tag, "abc")
    assert point.to_bytes(compressed=False).hex().startswith("03567bc5ef9c690c2ab2ecdf6a96ef1c")


def test_mixing_is_an_error():
    one, other = Pairing("bn254"), Pairing("bn254a")
    p, q, x = one.generator(G1), other.generator(G2), other.random()
    for mistake in (
        lambda: p * other.generator(G1),
        lambda: p**x,
        lambda: x * p,
        lambda: p.table() ** x,
        lambda: pair(p, q),
        lambda: pair(p, q.prepared()),
        lambda: other.product([(p, q)]),
        lambda: one.sum_of_products(G1, [(p, x)]),
    ):
        with pytest.raises(InvalidArgument, match="curves cannot be mixed"):
            mistake()
    for mistake in lambda: p * one.generator(G2), lambda: p + 1, lambda: pair(p, p), p.prepared:
        with pytest.raises(InvalidArgument, match="not of"):
            mistake()
    for mistake in lambda: p * 1.5, lambda: int(p), lambda: pow(p, 2, 3), lambda: pair(p, 1):
        with pytest.raises(TypeError):
            mistake()
    assert p != other.generator(G1) and p != 1 and p != "p"
