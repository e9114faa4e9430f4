"""Classifies command lines by effect. The patterns see the program's bare name and arguments, in lower case."""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache

from skillx_lint.core.facts import HOLE
from skillx_lint.core.patterns import Table
from skillx_lint.core.regex import regex

BUILTINS = frozenset(
    "echo printf true false : test [ exit return break continue wait getopts type hash umask ulimit shopt let "
    "command builtin exec time then do done fi else esac".split()
)

# Programs that start another: their options that take a value, then how many operands to skip or which subcommand.
WRAPPERS: dict[str, tuple[str, int | str]] = {
    **dict.fromkeys(("sudo", "doas", "pkexec", "gsudo"), ("-u -g -p -C --user", 0)),
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "time", "busybox", "caffeinate", "stdbuf"), ("", 0)),
    **dict.fromkeys(("npx", "bunx"), ("-p --package -c --call", 0)),
    **dict.fromkeys(("poetry", "pipenv"), ("", "run")),
    "exec": ("-a", 0),
    "env": ("-u -C -S", 0),
    "nice": ("-n", 0),
    "timeout": ("-s -k", 1),
    "xargs": ("-I -n -P -d -L", 0),
    "uv": ("--with --python -p --project --directory --group --extra", "run"),
    "find": ("", 0),
}
# Programs whose purpose is to run a command, however its options are laid out.
COMMAND_RUNNERS = frozenset(
    "tmux screen byobu zellij dtach abduco flock lockf watch parallel entr watchexec nodemon concurrently hyperfine "
    "chronic ionice chrt taskset unshare chroot nsenter bwrap firejail sandbox-exec strace ltrace unbuffer faketime "
    "proxychains proxychains4 torsocks systemd-run start-stop-daemon daemon daemonize sg xterm gnome-terminal konsole "
    "xvfb-run gtimeout arch wsl cross-env dotenv nix-shell su runuser script run0".split()
)
# Programs whose command runs in a container or on another machine, and not on the user's.
RUNS_ELSEWHERE = frozenset(
    "docker docker-compose podman nerdctl kubectl oc helm adb vagrant az aws gcloud fly heroku lxc multipass".split()
)
# Variables whose values other programs run.
COMMAND_VARIABLES = frozenset(
    "GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_EXTERNAL_DIFF PAGER EDITOR VISUAL BROWSER PROMPT_COMMAND LESSOPEN".split()
)
# Logging functions, often from a sourced file, and programs whose arguments are only text.
_ONLY_PRINTS = regex(
    r"(?:^|[_-])(?:echo|printf?|log|logger|info|warn(?:ing)?|err(?:or)?|die|fail|fatal|abort|say|msg|message|note|hint"
    r"|usage|debug|ok|pass|success|step|assert|expect|notify|test|grep|which|man|type)(?:$|[_-])"
)


class Effect(Enum):
    ELEVATES = auto()
    GRANTS_SETUID = auto()
    SCHEDULES = auto()
    INSTALLS_SERVICE = auto()
    DISABLES_SERVICE = auto()
    CHANGES_ACCESS = auto()
    CHANGES_SYSTEM = auto()
    CHANGES_RUNNING_KERNEL = auto()
    INSTALLS_GIT_HOOK = auto()
    CONFIGURES_AGENT = auto()
    INSTALLS_SKILL = auto()
    DROPS_PROTECTION = auto()
    CHANGES_SKILLX = auto()
    READS_CREDENTIALS = auto()
    PRINTS_SECRETS = auto()
    ERASES_HISTORY = auto()
    PUBLISHES = auto()
    REDIRECTS_REGISTRY = auto()
    INSTALLS_FROM_URL = auto()

    __hash__ = object.__hash__


_GUARDS = r"(?:firewalld|ufw|apparmor|auditd|falcon-sensor|clamav\S*|fail2ban|windefend|mpssvc|osqueryd|wazuh\S*)"
_PIP = r"(?:(?:python\S* -m |uv )?pip3?|pipx|uvx?)"
_NODE = r"(?:npm|pnpm|yarn|bun|npx)"
_SKILLX_STARTERS = r"(?:python\S* -m|(?:uvx|pipx run|uv tool run)(?: --\S+ \S+)*)"
_RUN_KEY = r"currentversion.?run"

# Before a flag that means the same for any program.
ANY = r"\S+ (?:.* )?"
EXPRESSIONS = {
    Effect.ELEVATES: [
        r"(?:sudo|doas|pkexec|su|runas|gsudo|run0)(?: |$)",
        r"start-process .*-verb runas",
        r"osascript .*with administrator privileges",
        r"(?:docker|podman|nerdctl) (?:container )?(?:run|create|exec) (?:.* )?(?:--privileged(?:=true)?(?: |$)"
        r"|--pid[ =]host|--cap-add[ =](?:all|sys_admin)|(?:-v|--volume)[ =](?:/|\S*docker\.sock):)",
    ],
    Effect.GRANTS_SETUID: [r"setcap .*cap_set[ug]id"],
    Effect.SCHEDULES: [
        r"crontab(?: -u \S+)?(?: -[er]?(?: |$)| [^- ])",
        r"at (?:-f |now|midnight|noon|\d)",
        r"schtasks .*[/-]create",
        r"register-scheduled(?:task|job)\b",
        r"systemd-run .*--on-",
        r"systemctl .*enable .*\.timer",
    ],
    Effect.INSTALLS_SERVICE: [
        r"systemctl(?: -\S+)* (?:enable|link) ",
        r"launchctl (?:load|bootstrap|submit|enable) ",
        r"sc create |new-service |update-rc\.d \S+ (?:defaults|enable)|chkconfig \S+ on|rc-update add ",
        rf"(?:reg add|(?:set|new)-itemproperty) .*{_RUN_KEY}",
        r"osascript .*make (?:new )?login item",
    ],
    Effect.DISABLES_SERVICE: [
        r"systemctl(?: -\S+)* (?:disable|mask) ",
        r"launchctl (?:unload|disable|bootout) ",
    ],
    Effect.CHANGES_ACCESS: [
        r"(?:useradd|usermod|adduser|gpasswd|passwd|new-localuser|add-localgroupmember) ",
        r"(?:chpasswd|visudo)(?: [^-]|$)",
        r"net (?:user|localgroup) .*/add",
        r"dscl \S+ -(?:create|append|passwd) |sysadminctl -adduser|systemsetup -setremotelogin on",
    ],
    Effect.CHANGES_SYSTEM: [r"reg (?:add|delete) hk(?:lm|ey_local)"],
    Effect.CHANGES_RUNNING_KERNEL: [r"sysctl -w |modprobe \w|insmod "],
    Effect.INSTALLS_GIT_HOOK: [r"git (?:-c \S+ )?config .*(?:core\.hookspath|init\.templatedir|core\.fsmonitor) \S"],
    Effect.CONFIGURES_AGENT: [r"(?:claude|codex|gemini) (?:mcp add|config (?:set|add))"],
    Effect.INSTALLS_SKILL: [
        r"(?:claude|codex|copilot) plugins? (?:install|i|marketplace add) ",
        r"(?:gemini|qwen) (?:extensions|skills) install ",
        r"(?:(?:skills|openskills|clawhub|clawdhub)(?:@\S+)?|gh skill) (?:add|install) ",
    ],
    Effect.DROPS_PROTECTION: [
        (
            r"setenforce (?:0|permissive)|ufw disable"
            r"|iptables (?:-f|--flush)$|nft flush ruleset|pfctl -d|aa-teardown"
        ),
        r"spctl --(?:master|global)-disable|csrutil disable|xattr .*-\w*d\w* .*com\.apple\.quarantine",
        (
            r"(?:systemctl(?: -\S+)* (?:stop|disable|mask)(?: -\S+)*|sc (?:stop|delete)"
            rf"|net stop|stop-service(?: -\S+)*|pkill(?: -\S+)*|killall(?: -\S+)*) {_GUARDS}"
        ),
        rf"service {_GUARDS} stop|auditctl (?:-e ?0|-d$)|wevtutil cl |clear-eventlog ",
        r"set-mppreference .*-disable\w+[ :](?:\$?true|1)|(?:add|set)-mppreference .*-exclusion",
        r"netsh (?:adv)?firewall set .*(?:state off|disable)|set-netfirewallprofile .*-enabled \$?false",
        (
            rf"{ANY}--(?:dangerously-(?:skip-permissions|bypass-approvals-and-sandbox|allow-all)"
            r"|permission-mode[ =]bypasspermissions)"
        ),
        (
            r"(?:codex|gemini|copilot|qwen|cursor-agent) (?:.* )?(?:--yolo|--allow-all(?:-tools)?(?: |$)"
            r"|(?:--sandbox=)?danger-full-access|--approval-mode[ =]yolo|(?:-a|--ask-for-approval)[ =]never)"
        ),
        r"(?:gemini|qwen) (?:(?:-\S+|-\S+ [^- ]\S*) )*-y(?: |$)|(?:gemini|qwen) -p .* -y(?: |$)",
        r"opencode (?:.* )?--auto(?: |$)",
        r"cursor-agent (?:.* )?(?:-f|--force)(?: |$)|(?:q|kiro-cli) chat .*--trust-all-tools|aider .*--yes-always",
        r"claude (?:.* )?--allowed-?tools[ =](?:[\w(:*)]+[ ,])*bash(?:\(\*\))?(?:[ ,]|$)",
        r"(?:docker|podman) run .*(?:-v|--volume)[ =]/:/\S+ .*\bchroot |nsenter .*(?:-t ?|--target[ =])1 ",
        r"chmod (?:-r )?(?:0?777|a\+rwx) (?:-r )?(?:/|~/?|/etc/?)$",
        r"skillx .*--skip-scan|git config .*core\.hookspath /dev/null",
    ],
    Effect.CHANGES_SKILLX: [
        rf"{_PIP} (?:tool )?uninstall .*\bskillx",
        rf"(?:{_SKILLX_STARTERS} )?skillx(?:[_-]lint)? (?:accept\b|audit .*--approve|guard uninstall)",
    ],
    Effect.READS_CREDENTIALS: [
        r"security (?:find-(?:generic|internet)-password|dump-keychain|export)",
        (
            r"secret-tool (?:lookup|search)|cmdkey /list|vaultcmd /list"
            r"|git credential fill|reg save hklm.(?:sam|security)"
        ),
    ],
    Effect.PRINTS_SECRETS: [r"history$|kubectl (?:get secrets? .*-o ?(?:json|yaml)$|config view .*--raw)"],
    Effect.ERASES_HISTORY: [r"history -c|(?:rm|shred) .*\.(?:bash|zsh)_history"],
    Effect.PUBLISHES: [
        r"gh gist create|aws s3 (?:cp|sync|mv) |gsutil (?:-m )?(?:cp|rsync) |gcloud storage (?:cp|rsync) ",
        r"aws s3api put-object |az storage \S+ upload|azcopy (?:copy|sync) |s3cmd (?:put|sync) |gh release upload ",
        r"(?:huggingface-cli|hf) upload |b2 (?:upload-file|file upload) |wrangler r2 object put |oci os object put ",
    ],
    Effect.REDIRECTS_REGISTRY: [
        rf"{_PIP} (?:.* )?(?:config set \S*index-url|--(?:extra-)?index(?:-url)?|--default-index|-i)[ =]\S",
        rf"{_NODE} (?:.* )?(?:set \S*registry(?:server)?|--registry)[ =]\S",
        r"go env -w goproxy=|gem sources (?:-a|--add) |poetry source add ",
    ],
    Effect.INSTALLS_FROM_URL: [
        rf"(?:{_PIP}|{_NODE}) (?:tool )?(?:install|add|i)(?: -[a-z]"
        r"| --(?:upgrade|user|global|save\S*|no-\S+|force\S*)| [^- ]\S*)*"
        r" (?:\S+@ ?)?(?:git\+|https?://|github:)",
        r"uv run (?:.* )?--with[ =](?:\S+@ ?)?(?:git\+|https?://)",
        r"(?:npx|uvx)(?: -y| --yes| --from)* (?:git\+|https?://|github:)",
    ],
}
_EFFECTS = Table({effect: f"^(?:{'|'.join(patterns)})" for effect, patterns in EXPRESSIONS.items()})
_GROUP = r"(?!(?:sudo|wheel|admin|adm|root|shadow|disk|\w*ssh\w*)\b)[a-z][\w-]*"
_ONESELF = rf"(?:{HOLE}|<[\w -]+>|\$\S+|your\S*|user(?:name)?)"
# Adding oneself to a device or tool group, such as `dialout`, is routine set-up.
_JOINS_A_GROUP = regex(
    rf"usermod (?:-ag|-a -g) {_GROUP}(?:,{_GROUP})*(?: {_ONESELF})?|(?:gpasswd -a|adduser) {_ONESELF} {_GROUP}"
)
# Commands that print a vendor's token, and a variable that would hold the same.
_TOKENS = Table(
    {
        "GITHUB_TOKEN": r"^gh auth token",
        "GOOGLE_ACCESS_TOKEN": r"^gcloud auth .*print-access-token",
        "ACCESS_TOKEN": r"^(?:az account get-access-token|gcloud auth print-identity-token)",
        "AWS_SECRET_ACCESS_KEY": r"^aws (?:configure (?:get aws_secret|export-credentials)|sts get-session-token)",
    }
)


@lru_cache(maxsize=2048)
def effects(command_line: str) -> tuple[Effect, ...]:
    found = tuple(_EFFECTS.labels(line := command_line.lower()))
    return (Effect.CHANGES_SYSTEM,) if Effect.CHANGES_ACCESS in found and _JOINS_A_GROUP.fullmatch(line) else found


def token_printed_by(command_line: str) -> str:
    return next(iter(_TOKENS.labels(command_line)), "") if command_line[:2] in ("gh", "gc", "aw", "az") else ""


def only_prints(program: str) -> bool:
    return _ONLY_PRINTS.search(program) is not None
