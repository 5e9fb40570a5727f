import io
import tracemalloc
from types import SimpleNamespace

import pytest

import neonpair
from neonpair import Recipient


class Trickle(io.RawIOBase):
    """Moves a few bytes at a time, and cannot seek, like a socket."""

    def __init__(self, data=b""):
        self.inner = io.BytesIO(data)

    def readinto(self, buffer):
        return self.inner.readinto(memoryview(buffer)[:999])

    def write(self, data):
        return self.inner.write(data[:999])


@pytest.mark.parametrize("size", [0, 1, 65_535, 65_536, 65_537, 200_000])
def test_short_reads_and_writes(sender, doctor, plain, size):
    sealed, opened = Trickle(), Trickle()
    sender.encrypt_stream(Trickle(plain[:size]), sealed, b"record")
    file = sealed.inner.getvalue()
    assert Recipient(doctor).decrypt_stream(Trickle(file), opened, b"record") is None
    assert opened.inner.getvalue() == doctor.decrypt(Trickle(file), b"record") == plain[:size]


def test_a_large_file_is_never_in_memory(sender, doctor, tmp_path):
    with open(tmp_path / "plain", "wb") as file:
        file.truncate(4 << 20)
    sizes = []
    tracemalloc.start()
    with open(tmp_path / "plain", "rb") as source, open(tmp_path / "sealed", "w+b") as sealed:
        sender.encrypt_stream(source, sealed)
        sealed.seek(0)
        counter = SimpleNamespace(write=lambda data: sizes.append(len(data)))
        Recipient(doctor).decrypt_stream(sealed, counter)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(sizes) == 4 << 20 and peak < 1 << 20


def test_text_through_wrappers(sender, doctor):
    target, lines = io.BytesIO(), [f"line {i}\n" for i in range(20_000)]
    with sender.encryptor(target) as out, io.TextIOWrapper(out, "utf-8") as text:
        text.writelines(lines)
    assert out.closed
    with pytest.raises(neonpair.InvalidState):
        out.write(b"late")
    with io.TextIOWrapper(Recipient(doctor).decryptor(Trickle(target.getvalue())), "utf-8") as text:
        assert not text.seekable() and list(text) == lines


def test_only_a_normal_end_completes_a_file(sender, doctor, plain):
    closed, interrupted, forgotten = io.BytesIO(), io.BytesIO(), io.BytesIO()
    out = sender.encryptor(closed)
    assert out.write(plain) == len(plain)
    out.close()
    out.close()
    assert doctor.decrypt(closed.getvalue()) == plain
    with pytest.raises(KeyError), sender.encryptor(interrupted) as out, io.TextIOWrapper(out):
        out.write(plain)
        raise KeyError
    with pytest.warns(RuntimeWarning, match="never closed"):
        sender.encryptor(forgotten).write(plain)
    for target in interrupted, forgotten:
        with pytest.raises(neonpair.Damaged):
            doctor.decrypt(target.getvalue())


def test_ranges(sender, doctor, plain):
    file, recipient = sender.encrypt(plain), Recipient(doctor)
    for offset, length in (0, 0), (65_530, 20), (199_990, 2**60), (300_000, 5):
        assert recipient.decrypt_range(file, offset, length) == plain[offset : offset + length]
    source = io.BytesIO(b"prefix" + file)
    source.seek(6)
    with recipient.decryptor(source) as opened:
        assert opened.seek(-10, io.SEEK_END) == 199_990 and opened.read() == plain[-10:]
        assert opened.seek(66_000) == 66_000 and opened.read(10) == plain[66_000:66_010]
        with pytest.raises(neonpair.StreamError):
            opened.seek(-300_000, io.SEEK_END)
        assert opened.tell() == 66_010 and opened.read(10) == plain[66_010:66_020]
    assert not source.closed
    with pytest.raises(neonpair.Damaged):
        recipient.decrypt_range(file[:-1], 0, 1)


def test_damage_is_never_an_end_of_file(sender, doctor, plain):
    opened = Recipient(doctor).decryptor(sender.encrypt(plain)[:100_000])
    assert opened.read(10) == plain[:10]
    with pytest.raises(neonpair.Damaged):
        opened.read()
    with pytest.raises(neonpair.InvalidState):
        opened.read()


def test_the_signer_is_known_at_the_end(pens, sender, doctor, plain):
    file = sender.signed_by(pens.issue("ann").signer()).encrypt(plain)
    with Recipient(doctor, signed_by=pens.public_key().verifier()).decryptor(file) as opened:
        with pytest.raises(neonpair.Unsupported):
            opened.seek(100_000)
        assert opened.signer is None and opened.read() == plain
    assert opened.signer == b"ann"


@pytest.mark.parametrize("error", [OSError(28, "full"), InterruptedError(), KeyboardInterrupt()])
def test_exceptions_of_files_pass_unchanged(pens, sender, doctor, plain, error):
    def fail(*_):
        raise error

    file, recipient = sender.encrypt(plain), Recipient(doctor)
    broken = SimpleNamespace(read=fail, write=fail)
    for call in (
        lambda: sender.encrypt(broken),
        lambda: sender.encrypt_stream(broken, io.BytesIO()),
        lambda: sender.encrypt_stream(plain, SimpleNamespace(write=len, flush=fail)),
        lambda: sender.encryptor(broken),
        lambda: sender.rewrap_stream(recipient, file, broken),
        lambda: recipient.decrypt_stream(file, broken),
        lambda: recipient.decryptor(broken),
        lambda: recipient.decrypt_range(
            SimpleNamespace(read=io.BytesIO(file).read, seek=fail), 0, 1
        ),
        lambda: pens.issue("ann").signer().sign(broken),
    ):
        with pytest.raises(type(error)) as caught:
            call()
        assert caught.value is error
    assert doctor.decrypt(file) == plain


def test_files_that_misbehave(sender):
    class Full(io.RawIOBase):
        def write(self, data):
            return None

    for expected, source, target in [
        (TypeError, io.StringIO("text"), io.BytesIO()),
        (TypeError, b"", "file.np"),
        (BlockingIOError, SimpleNamespace(read=lambda _: None), io.BytesIO()),
        (BlockingIOError, b"", Full()),
        (OSError, SimpleNamespace(read=lambda size: bytes(size + 1)), io.BytesIO()),
        (OSError, b"", SimpleNamespace(write=lambda data: len(data) + 1)),
        (neonpair.StreamError, b"", SimpleNamespace(write=lambda _: 0)),
    ]:
        with pytest.raises(expected):
            sender.encrypt_stream(source, target)


def test_a_file_that_calls_back_into_its_stream(sender, plain):
    target = SimpleNamespace(write=len)
    out = sender.encryptor(target)
    target.write = out.write
    with pytest.raises(neonpair.InvalidState):
        out.write(plain)
    with pytest.raises(neonpair.InvalidState):
        out.close()
