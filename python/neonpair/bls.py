"""Standard BLS signatures, as in Ethereum's consensus layer: BLS12-381, with keys in G1."""

from ._native import ProvenKey, SigningKey, aggregate, verify, verify_aggregate

__all__ = ["ProvenKey", "SigningKey", "aggregate", "verify", "verify_aggregate"]
