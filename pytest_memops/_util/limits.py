"""How large input may be. Each is far above real use; docs/reference.md lists them all."""

#: Of a file that is read whole, and of one record in a JSON file, which may be of any size.
FILE_MB = RECORD_MB = 256
CASE_FILE_MB = 64

#: pydantic's parser holds this one, and it cannot be set.
JSON_DEPTH = 200
YAML_DEPTH = 16

TURN_CHARACTERS = 4_000_000
#: Of any other text in a dataset: an id, a question, a gold answer, an option.
LABEL_CHARACTERS = 100_000
ANSWER_CHARACTERS = 1_000_000

#: Of the recalls that a generator gives, which may never end. A list can be of any length.
SEARCH_RECALLS = 100_000
DUMP_RECALLS = 1_000_000
RECALL_CHARACTERS = 256_000_000

#: Of the operations beside an answer, and of its quotes.
TRACE_ITEMS = 500
#: Each is named by a letter.
OPTIONS = 26
FILLER_SESSIONS = 1_000_000
#: Combinations of k and budget in one run.
CONTEXT_SIZES = 64
