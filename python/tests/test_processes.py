import multiprocessing
import pickle
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import neonpair
from neonpair import G1, G2, Channels, MasterKey, Pairing, PublicKey, Recipient, bls, pair


def test_public_things_pickle(public, doctor):
    copy = pickle.loads(pickle.dumps(public.prepared("doctor")))
    assert {copy} == {public} and doctor.decrypt(copy.encrypt("doctor", b"text")) == b"text"
    assert pickle.loads(pickle.dumps(Pairing("type-a"))) == Pairing("type-a")


def test_secrets_neither_pickle_nor_print(master, doctor, sender, pens):
    signer, channel = pens.issue("ann").signer(), sender.channel()[0]
    keys = master, doctor, bls.SigningKey.generate()
    for secret in *keys, Recipient(doctor), signer, channel, Channels(1):
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            with pytest.raises(TypeError, match="is secret"):
                pickle.dumps(secret, protocol)
        assert len(repr(secret)) < 60


def test_each_status_has_an_exception_that_pickles(checkout):
    source = (checkout / "crates/any/src/bindings/status.rs").read_text()
    statuses = {int(it) for it in re.findall(r"= (\d+),", source)} - {0}
    kinds = [it for it in vars(neonpair).values() if hasattr(it, "status")]
    assert sorted(it.status for it in kinds) == sorted(statuses)
    for kind in kinds:
        copy = pickle.loads(pickle.dumps(kind("why")))
        assert (type(copy), str(copy)) == (kind, "why")


def test_both_sides_of_a_fork(master, public):
    # Enough rows for the library to use threads, if it were allowed to.
    names = [f"a{i}" for i in range(40)]
    policy, key = " and ".join(names), master.issue(names)
    assert key.decrypt(public.encrypt(policy, b"before")) == b"before"
    fork = multiprocessing.get_context("fork")
    results = fork.Queue()

    def work():
        results.put((key.decrypt(public.encrypt(policy, b"child")), Pairing().random()))

    children = [fork.Process(target=work, daemon=True) for _ in range(2)]
    for child in children:
        child.start()
    texts, scalars = zip(*(results.get(timeout=120) for _ in children))
    assert texts == (b"child", b"child") and len({*scalars, Pairing().random()}) == 3
    assert key.decrypt(public.encrypt(policy, b"after")) == b"after"


def lets_another_thread_run(call):
    """With no switches by the clock, the other thread can run only if `call` releases the GIL."""
    gate, ran = threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        return any((call(), ran)[1] for _ in range(5000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_heavy_calls_release_the_gil(master, public, sender, doctor, plain):
    curve, file, stored = Pairing("bn254"), sender.encrypt(b""), public.to_bytes()
    p, q, x = curve.random(G1), curve.random(G2), curve.random()
    channel, signing_key = sender.channel()[0], bls.SigningKey.generate()
    assert not lets_another_thread_run(lambda: x + x)
    for call in (
        lambda: MasterKey.generate(curve="bn254"),
        lambda: PublicKey.from_bytes(stored),
        lambda: master.issue("doctor"),
        lambda: sender.encrypt(b""),
        lambda: doctor.decrypt(file),
        lambda: channel.seal(plain),
        lambda: signing_key.sign(b""),
        lambda: pair(p, q),
        lambda: curve.product([(p, q)]),
        lambda: curve.hash(G2, "tag", ""),
        lambda: q**x,
        lambda: x * q,
    ):
        assert lets_another_thread_run(call)


def test_threads_share_keys(sender, doctor):
    recipient, texts = Recipient(doctor), [b"%d" % i for i in range(16)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(recipient.decrypt, pool.map(sender.encrypt, texts))) == texts
