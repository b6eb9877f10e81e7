"""Loads CSV files into a new table on two connections, adds its key, and prints the seconds that this took."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import adbc_driver_postgresql.dbapi as postgres
import pyarrow
import pyarrow.csv

CONNECTIONS = 2
TYPES = {"reference": pyarrow.string(), "modified": pyarrow.timestamp("us", "UTC")}

table, *files = sys.argv[1:]
connections = [postgres.connect("postgresql://") for _ in range(CONNECTIONS)]


def run(statement):
    with connections[0].cursor() as cursor:
        cursor.execute(statement)
    connections[0].commit()


def load(number):
    with connections[number].cursor() as cursor:
        for file in files[number::CONNECTIONS]:
            rows = pyarrow.csv.read_csv(
                file,
                parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
                convert_options=pyarrow.csv.ConvertOptions(column_types=TYPES),
            )
            cursor.adbc_ingest(table, rows, mode="append")
    connections[number].commit()


start = time.perf_counter()
run(f"""create table {table} (id bigint, customer bigint, reference text, name text, status text, amount double precision,
                              weight double precision, express boolean, ordered date, modified timestamptz)""")
with ThreadPoolExecutor(CONNECTIONS) as threads:
    list(threads.map(load, range(CONNECTIONS)))
run(f"alter table {table} add primary key (id)")
print(time.perf_counter() - start)
for connection in connections:
    connection.close()
