import random
from pathlib import Path

import pytest

from neonpair import MasterKey


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def master():
    return MasterKey.generate(curve="bn254")


@pytest.fixture(scope="session")
def public(master):
    return master.public_key()


@pytest.fixture(scope="session")
def doctor(master):
    return master.issue("doctor, ward = 7")


@pytest.fixture(scope="session")
def sender(public):
    return public.sender("doctor")


@pytest.fixture(scope="session")
def pens():
    return MasterKey.generate("cha-cheon", "bn254")


@pytest.fixture(scope="session")
def plain():
    """Three chunks and a part."""
    return random.Random(1).randbytes(200_000)
