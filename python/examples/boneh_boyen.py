"""Boneh and Boyen's first identity-based encryption (2004), written as one would in Charm.

It encrypts an element of GT, and resists only chosen plaintexts. For real data, use `bf-ibe`.
"""

from neonpair import G1, G2, GT, ZR, Element, Pairing, pair

group = Pairing("bls12-381")
Parts = tuple[Element, Element, Element]


def setup() -> tuple[Parts, Parts]:
    g, h = group.generator(G1), group.generator(G2)
    alpha, beta, delta = group.random(ZR), group.random(ZR), group.random(ZR)
    return (g**alpha, g**delta, pair(g, h) ** (alpha * beta)), (alpha, beta, delta)


def keygen(master: Parts, name: str) -> tuple[Element, Element]:
    alpha, beta, delta = master
    h, r, x = group.generator(G2), group.random(ZR), group.hash(ZR, "BB1", name)
    return h ** (alpha * beta + r * (alpha * x + delta)), h**r


def encrypt(public: Parts, name: str, message: Element) -> Parts:
    g_alpha, g_delta, v = public
    g, s, x = group.generator(G1), group.random(ZR), group.hash(ZR, "BB1", name)
    return message * v**s, g**s, (g_alpha**x * g_delta) ** s


def decrypt(key: tuple[Element, Element], ciphertext: Parts) -> Element:
    a, b, c = ciphertext
    return a * pair(c, key[1]) / pair(b, key[0])


if __name__ == "__main__":
    public, master = setup()
    message = group.random(GT)
    ciphertext = encrypt(public, "ann", message)
    print("ann reads it:", decrypt(keygen(master, "ann"), ciphertext) == message)
    print("bob reads it:", decrypt(keygen(master, "bob"), ciphertext) == message)
