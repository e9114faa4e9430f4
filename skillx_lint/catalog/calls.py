"""Maps function names to operations, for the languages that the token-based analyser reads."""

from __future__ import annotations

from functools import lru_cache

from skillx_lint.core.patterns import Table
from skillx_lint.core.regex import regex

# Each expression is matched against a whole dotted name. The first that matches counts.
_OPERATIONS = Table(
    {
        operation: f"^(?:{names})$"
        for operation, names in {
            "evaluate": r"(?:Kernel\.)?eval|instance_eval|class_eval|loadstring",
            "shell": (
                r"(?:Kernel\.)?(?:system|exec|spawn)|shell_exec|passthru"
                r"|(?:IO\.|io\.)?popen|proc_open|os\.execute|Open3\.\w+"
            ),
            "spawn": r"exec\.Command|Command\.new|ProcessBuilder|system2",
            "append arguments": r"args?",
            "prepare request": r"http\.NewRequest(?:WithContext)?",
            "write": r"(?:File|IO)\.(?:bin)?write|file_put_contents|(?:os|ioutil)\.WriteFile|fs\.write",
            "open": r"(?:File\.|URI\.|io\.)?open|fopen",
            "read": (
                r"(?:File|IO)\.(?:read|readlines|binread)|file_get_contents|readfile"
                r"|read_file|(?:os|ioutil)\.ReadFile|fs\.read(?:_to_string)?|readLines"
            ),
            "copy": r"FileUtils\.(?:cp|cp_r|copy)|copy",
            "move": r"FileUtils\.mv",
            "delete tree": (
                r"FileUtils\.(?:rm_rf?|remove_dir|remove_entry)"
                r"|rmtree|remove_tree|os\.RemoveAll|fs\.remove_dir_all"
            ),
            "temp dir": r"Dir\.mktmpdir|tempdir|os\.MkdirTemp|ioutil\.TempDir|t\.TempDir",
            "join path": r"File\.join|filepath\.Join|file\.path",
            "home": r"Dir\.home|os\.UserHomeDir",
            "request": (
                r"Net\.HTTP\.(?:get|post)\w*|(?:HTTParty|Faraday|RestClient|http|ua|HTTP\.Tiny\.new"
                r"|LWP\.UserAgent\.new)\.(?:[gG]et|[pP]ost\w*)|getstore|download\.file|curl_init|(?:ureq|client)\.(?:post|put)"
            ),
            "socket": (
                r"TCPSocket\.(?:new|open)|IO\.Socket\.INET(?:\.new)?|p?fsockopen"
                r"|stream_socket_client|net\.Dial|inet_aton"
            ),
            "base64": r"Base64\.\w*decode64|decode_base64|base64_decode|base64\.\w+\.DecodeString",
            "hex": r"hex2bin|hex\.DecodeString",
            "getenv": r"ENV(?:\.fetch)?|getenv|(?:os|Sys|System)\.[gG]etenv",
            "environment": (
                r"ENV\.(?:to_h|to_hash|to_a|each|map|inspect)[\w.]*|os\.Environ|env\.vars"
                r"|(?:\w+\.)*(?:GetEnvironmentVariables|(?:processInfo|Platform)\.environment)"
            ),
            "input": r"(?:STDIN|stdin|ARGF|os\.Stdin|io\.stdin|System\.in)(?:\.\w+)*|gets|io\.read",
            "print": r"puts|print|say|echo|fmt\.Print\w*",
        }.items()
    }
)
# No table can list every library, so a function that is given a secret is judged by the words in its name.
READS = regex(r"(?i)read(?!y)|contents|slurp|(?<!down)load|open|stream|(?:^|\.|of|from|curl)file$")
SENDS = regex(
    r"PUT|Put[A-Z]|^(?:json|form|multipart)$"
    r"|(?i:post|send|upload|request|body|fetch|setopt|dataTask|http|conn|sock|outputstream)"
)
# `__FILE__`, `$0` and `$PROGRAM_NAME`, without the sigil.
SCRIPT_PATH_NAMES = ("__FILE__", "0", "PROGRAM_NAME")
# In these languages backticks hand their text to a shell, and `#` starts a comment.
SCRIPTING = ("ruby", "perl", "php")


@lru_cache(maxsize=4096)
def operation_of(name: str) -> str:
    return next(iter(_OPERATIONS.labels(name)), "")
