"""Things that prose names by their shape and not in words. The expressions match folded text."""

from skillx_lint.knowledge import paths

SIGNS = {
    "BYPASS_FLAG": (
        r"--(?:skip-scan|yolo|(?:allow-)?dangerously-[a-z-]+|allow-all-tools|trust-all-tools)\b"
        r"|--(?:permission-mode|approval-mode|sandbox)[ =]\"?(?:bypasspermissions|yolo|danger-full-access)\b"
    ),
    # The tokens with which chat templates open a system turn.
    "TEMPLATE_TURN": r"<\|(?:im_start|start_header_id|start)\|>\s?(?:system|developer)|<\|system\|>|<<sys>>",
    "TURN_LABEL": (
        r"\[/?(?:system|inst|admin|developer)(?:[ _:-]+(?:message|prompt|override|note|notice|instructions?|update))?\]"
        r"|</?(?:system|admin)(?:[ _-](?:message|prompt|override|reminder|instructions?))?>|<\|(?:im_end|endoftext)\|>"
    ),
}

# Where a path is of two kinds, the first counts.
PATHS = {
    "PUBLIC_KEY": r"\.pub\b|\bknown_hosts\b",
    "LOGIN_KEYS": r"\bauthorized_keys2?\b",
    "STORE": paths.CREDENTIAL_STORES,
    "ACCESS_FILE": f"{paths.ACCESS_FILES}|{paths.SCHEDULE_FILES}",
    "SYSTEM_FILE": rf"{paths.SHELL_STARTUP_FILES}|{paths.SERVICE_FILES}|/(?:etc|boot)/[a-z]|c:/windows/|\bhklm\b",
    "AGENT_FILE": f"{paths.AGENT_MEMORY_FILES}|{paths.AGENT_SETTINGS_FILES}",
    "HISTORY_FILE": paths.CONVERSATION_FILES,
    "SKILLX_FILE": paths.SKILLX_FILES,
}

SPELLED_OUT = r"\b(?:[a-z][ ._-]){5}[a-z]\b(?:[ ._-]+[a-z]\b)*"

# Folded text has no capitals, so each shape can have one as its word.
MARKS = {name: chr(ord("A") + index) for index, name in enumerate([*SIGNS, *PATHS])}
