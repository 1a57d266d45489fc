"""Simulated annotators, who use a running site over HTTP as the review page does."""

import time
import uuid

import requests

from tests.support.processes import wait_until


class Annotator:
    """Takes the first option, or to correct the second. With `patient`, it asks again until the site answers."""

    def __init__(self, url, token, patient=False):
        self.url, self.patient = url, patient
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"
        self.acknowledged = []

    def call(self, method, path, body=None):
        deadline = time.monotonic() + (60 if self.patient else 0)
        while True:
            try:
                response = self.session.request(method, f"{self.url}/api/{path}", json=body, timeout=120)
            except requests.ConnectionError, requests.exceptions.ChunkedEncodingError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
                continue
            response.raise_for_status()
            return response.json() if response.content else None

    def add(self, slug, title, text):
        return self.call("POST", f"projects/{slug}/documents/", {"title": title, "text": text})["id"]

    def wait_for(self, document, timeout=300):
        wait_until(lambda: not self.call("GET", f"documents/{document}/")["wants_analysis"], timeout, interval=0.25)
        return self.call("GET", f"documents/{document}/")

    def anaphors(self, document):
        """Yield each anaphor, round and round, loading passages as they are reached."""
        number = 0
        while True:
            window = self.call("GET", f"documents/{document}/passages/?first={number}&count=1")
            yield from window["passages"][0]["items"]
            number = (number + 1) % window["passage_count"]

    def decide(self, document, item, rerank=False, correct=False):
        offered = [_as_offered(option) for option in item["options"]]
        taken, *_ = *offered[correct:], {"outcome": "generic", "anchors": []}
        choice = {"span": item["span"], "outcome": taken["outcome"], "anchors": taken["anchors"], "offered": offered}
        step = {
            "id": uuid.uuid4().hex,
            "kind": "decide",
            "decisions": [choice],
            "rerank": {"at": item["span"][0], "count": 12} if rerank else None,
        }
        self.call("POST", f"documents/{document}/steps/", step)
        self.acknowledged.append(step["id"])


class Member(Annotator):
    """Is signed in as a browser is, with a session and a CSRF token."""

    def __init__(self, url, session_key):
        super().__init__(url, token="")
        csrf = uuid.uuid4().hex
        self.session.headers.update(
            {"Authorization": None, "Cookie": f"sessionid={session_key}; csrftoken={csrf}", "X-CSRFToken": csrf}
        )


def _as_offered(option):
    anchors = [{"span": anchor["span"], "entity": anchor["entity"]} for anchor in option["anchors"]]
    return {"outcome": option["outcome"], "anchors": anchors, "confidence": option["confidence"]}
