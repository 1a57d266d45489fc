"""Upload a text, wait for its proposals, accept each first option, and print the project as JSONL.

    ANAPHORA_TOKEN=... python examples/review_by_script.py http://127.0.0.1:8000 PROJECT tale.txt

It needs only Python. The token must be a manager's. What it accepts becomes that person's decisions, so try it on
a project of its own.
"""

import json
import os
import sys
import time
import uuid
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen


class Api:
    def __init__(self, site, token):
        self.root = f"{site.rstrip('/')}/api/"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def read(self, path, body=None):
        """GET `path`, or POST `body` to it."""
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(urljoin(self.root, path), data, self.headers)) as response:
            return response.read()

    def call(self, path, body=None):
        return json.loads(self.read(path, body))

    def wait(self, path, until):
        while (answer := self.call(path))["status"] != until:
            if answer["status"] == "failed":
                sys.exit(answer.get("error") or answer["summary"])
            time.sleep(0.5)
        return answer


def accept_first_options(api, document):
    """Go a passage at a time, so that each is ranked with the decisions before it."""
    for number in range(api.call(f"{document}passages/?count=1")["passage_count"]):
        (passage,) = api.call(f"{document}passages/?first={number}&count=1")["passages"]
        decisions = [accepted(item) for item in passage["items"] if item["open"] and item["options"]]
        if decisions:
            step = {"id": str(uuid.uuid4()), "kind": "decide", "decisions": decisions}
            api.call(f"{document}steps/", step)


def accepted(item):
    option = item["options"][0]
    anchors = [{"span": each["span"], "entity": each["entity"] and each["entity"]["key"]} for each in option["anchors"]]
    return {"span": item["span"], "outcome": option["outcome"], "anchors": anchors}


def main(site, project, file):
    api = Api(site, os.environ["ANAPHORA_TOKEN"])
    text = Path(file).read_bytes().decode("utf-8-sig")
    added = api.call(f"projects/{project}/documents/", {"title": Path(file).stem, "text": text})
    document = f"documents/{added['id']}/"
    api.wait(document, until="ready")
    accept_first_options(api, document)
    export = api.call(f"projects/{project}/exports/", {"format": "jsonl"})
    sys.stdout.buffer.write(api.read(api.wait(export["url"], until="done")["download"]))


if __name__ == "__main__":
    if len(sys.argv) != 4 or "ANAPHORA_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(f"{error.url} answered {error.code}: {error.read().decode()}")
    except OSError as error:
        sys.exit(str(error))
