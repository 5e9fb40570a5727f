import array
import io

import pytest

import neonpair
from neonpair import Channel, Channels, MasterKey, PublicKey, Recipient, UserKey, bls

SCHEMA = '[attributes]\na = { type = "flag" }\nb = { type = "flag" }'
# The scheme, its definition, and the terms of a file, of a key that opens it and of a refused one.
SCHEMES = [
    ("waters", None, "a and b", ["a", "b"], "a"),
    ("fabeo", None, "a and b", "a, b", {"b"}),
    ("waters-small", "a, b", "a and b", "a, b", "a"),
    ("fe", SCHEMA, "a and not b", "a", "a, b"),
    ("fabeo-kp", None, ["a", "ward = 7"], "a and ward > 5", "b"),
    ("bf-ibe", None, "zoë", "zoë".encode(), b"\xff\0"),
]


@pytest.mark.parametrize("scheme, definition, terms, good, bad", SCHEMES)
def test_each_scheme(scheme, definition, terms, good, bad):
    master = MasterKey.from_bytes(MasterKey.generate(scheme, "bn254", definition).to_bytes())
    public = PublicKey.from_bytes(master.public_key().to_bytes())
    key = UserKey.from_bytes(master.prepared(good).issue(good).to_bytes())
    assert key.public_key() == public == public.prepared()
    for file in public.encrypt(terms, b"text"), public.prepared(terms).encrypt(terms, b"text"):
        assert key.decrypt(file) == key.prepared(terms).decrypt(file) == b"text"
        assert len(file) == public.sender(terms).ciphertext_len(4)
        with pytest.raises(neonpair.Unsatisfied):
            master.issue(bad).decrypt(file)


def test_golden_files_open(checkout):
    folders = sorted((checkout / "crates/any/tests/golden/v1").glob("*-bls12381"))
    assert len(folders) == len(SCHEMES)
    for folder in folders:
        key = UserKey.from_bytes((folder / "user.key").read_bytes())
        with open(folder / "file.np", "rb") as file:
            assert key.decrypt(file) == bytes(range(100))
        later = folder.parents[1] / "v2" / folder.name
        channel = Recipient(key).channel((later / "channel.np").read_bytes())
        assert channel.open((later / "bound.np").read_bytes(), b"ward/7") == b"two\nlines\0\xff"


def test_failures_are_typed(master, public, doctor):
    file = public.encrypt("doctor or nurse", b"text", b"record")
    stranger = MasterKey.generate(curve="bn254").issue("doctor")
    for expected, mistake in [
        (neonpair.InvalidArgument, lambda: MasterKey.generate("rsa")),
        (neonpair.InvalidArgument, lambda: public.sender(["doctor"])),
        (neonpair.InvalidArgument, Recipient),
        (neonpair.InvalidPolicy, lambda: public.sender("doctor and")),
        (neonpair.InvalidPolicy, lambda: master.issue(["doctor, nurse"])),
        (neonpair.WrongAuthority, lambda: stranger.decrypt(file, b"record")),
        (neonpair.WrongAssociatedData, lambda: doctor.decrypt(file)),
        (neonpair.Damaged, lambda: doctor.decrypt(file[:-1], b"record")),
        (neonpair.Truncated, lambda: doctor.decrypt(file[:60], b"record")),
        (neonpair.WrongKind, lambda: UserKey.from_bytes(public.to_bytes())),
        (neonpair.Unsupported, doctor.signer),
        (neonpair.LimitExceeded, lambda: doctor.limited(rows=1).decrypt(file, b"record")),
        (TypeError, lambda: public.encrypt("doctor", "text")),
        (TypeError, lambda: public.encrypt("doctor", 5)),
        (TypeError, lambda: public.encrypt("doctor", b"", [1, 2])),
        (TypeError, lambda: master.issue({"ward": 7})),
        (TypeError, lambda: master.issue(None)),
    ]:
        with pytest.raises(expected) as caught:
            mistake()
        assert caught.type is expected
    assert doctor.decrypt(file, b"record") == b"text"


def test_bytes_like_objects(sender, doctor):
    for data in bytearray(b"abcd"), memoryview(b"a-b-c-d-")[::2], array.array("H", b"abcd"):
        file = sender.encrypt(data, data)
        assert doctor.decrypt(memoryview(file), b"abcd") == b"abcd"


def test_delegation(public, doctor):
    lesser = doctor.delegate("doctor")
    assert lesser.decrypt(public.encrypt("doctor", b"text")) == b"text"
    with pytest.raises(neonpair.Unsatisfied):
        lesser.decrypt(public.encrypt("ward = 7", b"text"))


def test_several_readers_and_rewrapping(master, public, sender, doctor, plain):
    partner = MasterKey.generate("bf-ibe", "bls12-381")
    ann, nurse, nurses = partner.issue("ann"), master.issue("nurse"), public.sender("nurse")
    file = sender.also(partner.public_key().sender("ann")).encrypt(plain, b"record")
    assert Recipient(nurse, ann).decrypt(file, b"record") == plain
    assert neonpair.inspect(file)["also"][0]["identity"] == "ann"

    kept = nurses.rewrap(Recipient(doctor), file, b"record")
    assert nurse.decrypt(kept, b"record") == ann.decrypt(kept, b"record") == plain
    assert kept[-1000:] == file[-1000:]
    with pytest.raises(neonpair.Unsatisfied):
        doctor.decrypt(kept, b"record")

    target, drop = io.BytesIO(), [partner.public_key().fingerprint]
    source = io.BytesIO(file)
    nurses.rewrap_stream(Recipient(doctor), source, target, b"record", fresh=True, drop=drop)
    fresh = target.getvalue()
    assert nurse.decrypt(fresh, b"record") == plain and fresh[-1000:] != file[-1000:]
    with pytest.raises(neonpair.WrongAuthority):
        ann.decrypt(fresh, b"record")
    with pytest.raises(neonpair.InvalidArgument):
        nurses.rewrap(Recipient(doctor), file, b"record", drop=["partner"])


def test_shared_capsules(sender, doctor):
    batch, recipient = sender.shared(), Recipient(doctor)
    first, second = batch.encrypt(b"1"), batch.encrypt(b"2")
    assert first[:200] == second[:200] and sender.encrypt(b"1")[:200] != sender.encrypt(b"1")[:200]
    assert (recipient.decrypt(first), recipient.decrypt(second)) == (b"1", b"2")


def test_kem(master, sender, doctor):
    secret, capsule = sender.encapsulate(b"use")
    assert len(secret) == 32
    assert Recipient(doctor).decapsulate(capsule, b"use") == secret
    assert Recipient(doctor).decapsulate(capsule) != secret
    with pytest.raises(neonpair.Unsatisfied):
        Recipient(master.issue("nurse")).decapsulate(capsule, b"use")


def test_channels(sender, doctor, plain):
    (first, capsule), (second, _) = sender.channel(), sender.channel()
    message = first.seal(b"72", b"pulse")
    assert len(message) == 2 + Channel.OVERHEAD
    assert first.id == Channel.id_of_capsule(capsule) == Channel.id_of_message(message)
    assert first.open(first.seal(plain)) == plain
    held = Channels(1)
    assert held.admit(Recipient(doctor), capsule) == first.id
    assert held.open(message, b"pulse") == b"72"
    with pytest.raises(neonpair.Damaged):
        held.open(message)
    held.insert(second)
    assert held.open(second.seal(b"73")) == b"73"
    with pytest.raises(neonpair.UnknownChannel, match=first.id):
        held.open(message, b"pulse")


def test_signatures(pens, sender, doctor, plain):
    ann, anyone = pens.issue("ann").signer(), pens.public_key().verifier()
    only_bob = pens.public_key().verifier(only="bob")
    file, signature = sender.signed_by(ann).encrypt(plain), ann.sign(io.BytesIO(plain))
    strict = Recipient(doctor, signed_by=anyone)
    assert strict.decrypt_signed(file) == (plain, b"ann")
    assert strict.decrypt_stream(file, io.BytesIO()) == anyone.verify(plain, signature) == b"ann"
    for mistake in (
        lambda: strict.decrypt(sender.encrypt(plain)),
        lambda: Recipient(doctor, signed_by=only_bob).decrypt(file),
        lambda: anyone.verify(plain[1:], signature),
        lambda: only_bob.verify(plain, signature),
    ):
        with pytest.raises(neonpair.BadSignature):
            mistake()


def test_standard_bls(checkout):
    lines = map(str.split, (checkout / "crates/any/tests/it/standard_bls.txt").open())
    known = {name: bytes.fromhex(value) for suite, name, value in lines if suite == "KeysInG1"}
    key, other = bls.SigningKey.from_bytes(known["secret"]), bls.SigningKey.generate()
    assert (key.to_bytes(), key.public_key()) == (known["secret"], known["key"])
    assert (key.prove_possession(), key.sign(b"message")) == (known["proof"], known["possession"])
    bls.verify(known["key"], b"message", known["possession"])
    proven = [bls.ProvenKey(it.public_key(), it.prove_possession()) for it in (key, other)]
    both = bls.aggregate([key.sign(b"a"), other.sign(b"b")])
    bls.verify_aggregate(zip(proven, [b"a", b"b"]), both)
    for mistake in (
        lambda: bls.verify(known["key"], b"other", known["possession"]),
        lambda: bls.ProvenKey(other.public_key(), known["proof"]),
        lambda: bls.verify_aggregate(zip(proven, [b"b", b"a"]), both),
    ):
        with pytest.raises(neonpair.BadSignature):
            mistake()


def test_text(master, public):
    narrowed = neonpair.narrow("doctor", "ward = 7", revoked=[3])
    neonpair.check(narrowed, "doctor, ward = 7, serial = 4")
    for attributes in ["doctor", "serial = 4"], "doctor, ward = 7, serial = 3":
        with pytest.raises(neonpair.Unsatisfied):
            neonpair.check(narrowed, attributes)
    assert neonpair.warnings(attributes=["expires=31-Dec-2027"])
    assert neonpair.warnings("doctor", ["doctor"]) == []
    key = master.issue([neonpair.attribute("name", "x, doctor")])
    assert len(neonpair.inspect(key.to_bytes())["attributes"]) == 1
    facts = neonpair.inspect(public.encrypt("a or b", b""))
    assert (facts["policy"], facts["rows"], facts["authority"]) == ("a or b", 2, public.fingerprint)
