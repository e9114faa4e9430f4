"""How much work one package may ask for. Whatever lies past a limit is reported as HD-002."""

MIB = 1024 * 1024

FILE_BYTES = 64 * MIB
PACKAGE_BYTES = 128 * MIB
PACKAGE_FILES = 20_000
LINK_HOPS = 64

ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 10_000
INFLATED_BYTES = 64 * MIB

# Measured after long runs of white space are collapsed.
TEXT_BYTES = 8 * MIB
PARSED_BYTES = 4 * MIB
PARSED_TOKENS = 1_000_000
# Escapes, tags and look-alike characters that are normalised before a text is read.
RESPELLINGS = 500_000
# Descriptions and prompts that one package's code hands to a model. Together they may hold TEXT_BYTES.
PROMPTS = 20_000
SHAPES = 100_000
PICKLE_INSTRUCTIONS = 5_000_000
SETTINGS = 100_000
SETTINGS_DEPTH = 64
SETTINGS_BYTES = 256 * 1024
PIPELINE_STAGES = 400
SYNTAX_ERROR_RUN = 1_500
# How many times over the parser may read a text.
PARSER_REREADS = 40
SYNTAX_DEPTH = 600
NESTED_CONTENT_DEPTH = 8
# A step is one syntax node visited. The allowance grows with the file, so many small files cost no more than a big one.
STEPS_TO_START_WITH = 20_000
STEPS_PER_BYTE = 10
# Bytes of function bodies that may be walked again for other arguments. Past that, each function is walked once.
REPEATS_TO_START_WITH = 80_000
BYTES_PER_REPEAT = 8
STEPS_PER_FILE = 1_000_000
VALUE_CHARACTERS = 64 * 1024
# Names that are compared in resolving a package's imports and launchers.
RESOLVER_STEPS = 1_000_000
FINDINGS_PER_RULE_AND_FILE = 1_000


class LimitError(Exception):
    """Inspection stopped at a limit. The message completes "Could not be inspected: ..."."""
