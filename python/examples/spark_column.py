"""Encrypts a column with PySpark, each row under its own policy, and opens what a key allows.

Each partition starts one channel for each policy that it meets, so a row costs a cipher and no
pairing. The channel's capsule goes beside every row, where Parquet's dictionaries store it once.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Optional

from pyspark.sql import DataFrame, Row, SparkSession

from neonpair import Channel, MasterKey, PublicKey, Recipient, Unsatisfied, UserKey


def encrypt(rows: DataFrame, public: PublicKey) -> DataFrame:
    """From (id, policy, note) to (id, capsule, message). The public key travels by pickle."""

    def partition(rows: Iterable[Row]) -> Iterator[tuple[int, bytes, bytes]]:
        channel_for = cache(lambda policy: public.sender(policy).channel())
        for row in rows:
            channel, capsule = channel_for(row.policy)
            # The id is associated data, so a message cannot be moved to another row.
            yield row.id, capsule, channel.seal(row.note.encode(), b"%d" % row.id)

    sealed = rows.rdd.mapPartitions(partition)
    return rows.sparkSession.createDataFrame(sealed, "id long, capsule binary, message binary")


def decrypt(rows: DataFrame, key: UserKey) -> DataFrame:
    """Back to (id, note), for the rows that the key opens. Every executor gets the key."""
    stored = key.to_bytes()

    def partition(rows: Iterable[Row]) -> Iterator[tuple[int, str]]:
        recipient = Recipient(UserKey.from_bytes(stored))

        @lru_cache(maxsize=4096)
        def channel_in(capsule: bytes) -> Optional[Channel]:
            try:
                return recipient.channel(capsule)
            except Unsatisfied:
                return None

        for row in rows:
            if channel := channel_in(bytes(row.capsule)):
                yield row.id, channel.open(row.message, b"%d" % row.id).decode()

    opened = rows.rdd.mapPartitions(partition)
    return rows.sparkSession.createDataFrame(opened, "id long, note string")


def local_session() -> SparkSession:
    """Two workers on this machine, which listen on the loopback address only."""
    return (
        SparkSession.builder.master("local[2]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .getOrCreate()
    )


if __name__ == "__main__":
    with local_session() as spark:
        master = MasterKey.generate()
        notes = [(i, f"doctor and ward = {i % 3}", f"note {i}") for i in range(12)]
        table = spark.createDataFrame(notes, "id long, policy string, note string")
        decrypt(encrypt(table, master.public_key()), master.issue("doctor, ward = 1")).show()
