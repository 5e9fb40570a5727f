"""Needs PySpark and Java, so pytest runs it only by name."""

import runpy

from neonpair import Channel


def test_a_key_opens_its_rows(checkout, master, public, tmp_path):
    job = runpy.run_path(checkout / "python/examples/spark_column.py")
    notes = [(i, f"doctor and ward = {i % 3}", f"note {i}") for i in range(300)]
    with job["local_session"]() as spark:
        rows = spark.sparkContext.parallelize(notes, 4)
        table = spark.createDataFrame(rows, "id long, policy string, note string")
        job["encrypt"](table, public).write.parquet(str(tmp_path / "sealed"))
        sealed = spark.read.parquet(str(tmp_path / "sealed"))
        assert len({Channel.id_of_message(it.message) for it in sealed.collect()}) == 4 * 3
        opened = job["decrypt"](sealed, master.issue("doctor, ward = 1")).collect()
        assert sorted(map(tuple, opened)) == [(i, f"note {i}") for i in range(1, 300, 3)]
        assert job["decrypt"](sealed, master.issue("nurse, ward = 1")).count() == 0
