import io
import json

import pytest
from django.core.management import call_command

TEXT = "Ann met Bob. She waved at him."
CHAINS = [[[0, 3], [13, 16]], [[8, 11], [26, 29]]]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


TALE = jsonl({"id": "tale", "text": TEXT, "chains": CHAINS, "genre": "romance"})


@pytest.fixture
def run(db):
    """Run a command, and return what it wrote to standard output and to standard error."""

    def call(*arguments):
        out, err = io.StringIO(), io.StringIO()
        call_command(*map(str, arguments), stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return call


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
