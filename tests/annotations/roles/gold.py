SIGNED_IN = """
    POST api:score-files
"""
CURATOR = """
    GET agreement, GET api:agreement, GET api:agreement-documents, GET adjudication, GET adjudicate,
    GET adjudicate-after, GET api:disputes, GET scores, GET score-errors, GET api:scores, GET api:score-errors,
    GET score-comparison, GET api:score-comparison, GET api:detail-disputes, POST api:detail-disputes,
    GET releases, GET api:releases, POST api:releases, GET api:release, GET api:release-file
"""
MANAGER = """
    DELETE api:release
"""
