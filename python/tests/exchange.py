"""Writes or checks the files that the languages exchange.

Usage: exchange.py write|read KEYS FOLDER
"""

import sys
from pathlib import Path

from neonpair import G1, G2, GT, Pairing, PublicKey, Recipient, UserKey, pair

GROUP = Pairing("bls12-381")
PAIRING = pair(GROUP.hash(G1, "exchange", "m"), GROUP.generator(G2))


def write(keys, folder):
    plain = (keys / "plain").read_bytes()
    doctors = PublicKey.from_bytes((keys / "ca/public.key").read_bytes()).sender("doctor")
    ward = PublicKey.from_bytes((keys / "kp/public.key").read_bytes()).sender("ward = 7")
    ann = UserKey.from_bytes((keys / "ann.key").read_bytes()).signer()
    channel, capsule = doctors.channel()
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "file.np", "wb") as file:
        doctors.also(ward).signed_by(ann).encrypt_stream(plain, file, b"record")
    (folder / "plain.sig").write_bytes(ann.sign(plain))
    (folder / "channel.np").write_bytes(capsule)
    (folder / "message.np").write_bytes(channel.seal(b"72"))
    (folder / "pairing.bin").write_bytes(PAIRING.to_bytes())


def expect(what, found, expected):
    if found != expected:
        sys.exit(f"exchange: {what} differs")


def read(keys, folder):
    plain, file = (keys / "plain").read_bytes(), (folder / "file.np").read_bytes()
    pens = PublicKey.from_bytes((keys / "pens/public.key").read_bytes()).verifier()
    doctor, kp = (UserKey.from_bytes((keys / it).read_bytes()) for it in ("doctor.key", "kp.key"))
    for key in doctor, kp:
        opened = Recipient(key, signed_by=pens).decrypt_signed(file, b"record")
        expect("the file", opened, (plain, b"ann"))
        part = Recipient(key).decrypt_range(file, 66_000, 10, b"record")
        expect("the range", part, plain[66_000:66_010])
    expect("the signer", pens.verify(plain, (folder / "plain.sig").read_bytes()), b"ann")
    channel = Recipient(doctor).channel((folder / "channel.np").read_bytes())
    expect("the message", channel.open((folder / "message.np").read_bytes()), b"72")
    expect("the pairing", GROUP.decode(GT, (folder / "pairing.bin").read_bytes()), PAIRING)


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("write", "read"):
        sys.exit(__doc__)
    {"write": write, "read": read}[sys.argv[1]](*map(Path, sys.argv[2:]))
