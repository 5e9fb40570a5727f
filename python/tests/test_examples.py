import re
import runpy

import exchange
import pytest

from neonpair import MasterKey


def test_boneh_boyen(checkout, capsys):
    runpy.run_path(checkout / "python/examples/boneh_boyen.py", run_name="__main__")
    assert capsys.readouterr().out == "ann reads it: True\nbob reads it: False\n"


def test_the_manual(checkout, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (checkout / "docs/python.md").read_text(), re.S)
    assert blocks
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {})


def test_the_exchange_program_reads_what_it_writes(tmp_path, plain):
    (tmp_path / "plain").write_bytes(plain)
    for folder, scheme, name, terms in [
        ("ca", "waters", "doctor", "doctor"),
        ("kp", "fabeo-kp", "kp", "ward = 7"),
        ("pens", "cha-cheon", "ann", "ann"),
    ]:
        master = MasterKey.generate(scheme, "bn254")
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "public.key").write_bytes(master.public_key().to_bytes())
        (tmp_path / f"{name}.key").write_bytes(master.issue(terms).to_bytes())
    exchange.write(tmp_path, tmp_path / "out")
    exchange.read(tmp_path, tmp_path / "out")
    (tmp_path / "plain").write_bytes(plain[1:])
    with pytest.raises(SystemExit, match="the file differs"):
        exchange.read(tmp_path, tmp_path / "out")
