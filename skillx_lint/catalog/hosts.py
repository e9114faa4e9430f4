"""Parses and classifies hosts: loopback, trusted installers, and which vendor owns a key."""

from __future__ import annotations

import posixpath
import re

from skillx_lint.core.facts import HOLE
from skillx_lint.core.regex import regex

# A variable's name, and the domains that may be shown it.
_VENDOR_KEYS = {
    r"(GITHUB|GH)_(\w+_)?(TOKEN|PAT)": (
        "github.com githubusercontent.com ghcr.io githubcopilot.com github.ai ghe.com models.inference.ai.azure.com"
    ),
    r"GITLAB_(\w+_)?TOKEN": "gitlab.com",
    r"AWS_(SECRET_ACCESS_KEY|SECRET_KEY|SESSION_TOKEN|ACCESS_KEY_ID)": "amazonaws.com amazon.com api.aws",
    r"(ANTHROPIC|CLAUDE)_(\w+_)?(KEY|TOKEN)": "anthropic.com claude.ai claude.com",
    r"OPENAI_(\w+_)?KEY": "openai.com chatgpt.com azure.com",
    r"(GOOGLE|GEMINI|GCP|GCLOUD)_(\w+_)?(KEY|TOKEN)": (
        "googleapis.com google.com run.app cloudfunctions.net goog pkg.dev gcr.io"
    ),
    r"AZURE_(CLIENT_SECRET|\w*(KEY|TOKEN))": (
        "azure.com microsoft.com microsoftonline.com windows.net azure.net azure-api.net visualstudio.com"
    ),
    r"SLACK_(\w+_)?TOKEN": "slack.com",
    r"STRIPE_(\w+_)?KEY": "stripe.com",
    r"(NPM|NODE_AUTH)_TOKEN": "npmjs.org npmjs.com github.com",
    r"(HF|HUGGING_?FACE)_(\w+_)?TOKEN": "huggingface.co hf.co huggingface.cloud hf.space",
    r"OPENROUTER_API_KEY": "openrouter.ai",
    r"(CLOUDFLARE|CF)_API_(TOKEN|KEY)": "cloudflare.com",
    r"SENDGRID_API_KEY": "sendgrid.com",
    r"TWILIO_AUTH_TOKEN": "twilio.com",
    r"VERCEL_TOKEN": "vercel.com",
    r"DISCORD_(BOT_)?TOKEN": "discord.com discordapp.com",
}

# Vendors' own installers. An entry on a shared host always names the vendor's own part of it.
INSTALLERS = (
    "https://astral.sh/uv/",
    "https://astral.sh/ruff/",
    "https://sh.rustup.rs/",
    "https://bun.sh/install",
    "https://bun.com/install",
    "https://deno.land/install.sh",
    "https://get.docker.com/",
    "https://get.pnpm.io/",
    "https://install.python-poetry.org/",
    "https://bootstrap.pypa.io/get-pip.py",
    "https://pixi.sh/install.sh",
    "https://mise.run/",
    "https://deb.nodesource.com/",
    "https://claude.ai/install.sh",
    "https://claude.ai/install.ps1",
    "https://ollama.com/install.sh",
    "https://sdk.cloud.google.com/",
    "https://dl.google.com/dl/cloudsdk/",
    "https://awscli.amazonaws.com/",
    "https://aka.ms/InstallAzureCLIDeb",
    "https://aka.ms/install-azd.sh",
    "https://aka.ms/install-azd.ps1",
    "https://dot.net/v1/",
    "https://fly.io/install.sh",
    "https://tailscale.com/install.sh",
    "https://community.chocolatey.org/install.ps1",
    "https://get.scoop.sh/",
    "https://apt.llvm.org/llvm.sh",
    "https://get.k3s.io/",
    "https://istio.io/downloadIstio",
    "https://run.linkerd.io/install",
    "https://fluxcd.io/install.sh",
    "https://aspire.dev/install.sh",
    "https://raw.githubusercontent.com/Homebrew/install/",
    "https://raw.githubusercontent.com/nvm-sh/nvm/",
    "https://raw.githubusercontent.com/helm/helm/",
)

_FORKABLE_REVISION = regex(
    r"(?i)/(?:refs/)?(?:pull|merge-requests)/\d+/|[/@=](?=[a-f]*\d)[0-9a-f]{4,64}(?:/|&)|/[0-9a-f]{7,64}/|%[0-9a-f]{2}"
)
_INSTANCE_TOKEN = regex(
    r"(?i)/meta-data/(?:[ir]am|identity-credentials/ec2)/security-credentials|/service-accounts/[^/]+/(?:token|identity)"
    r"|/metadata/identity/oauth2/token|\b169\.254\.170\.23?\b|/opc/v\d/identity/"
    r"|^(?:aws_container_credentials_\w+_uri|(?:identity|msi)_endpoint|actions_id_token_request_url)$"
)
# A word in the name of a credential store, and a variable that would hold the same vendor's key.
_STORE_VENDORS = {
    r"\bclaude\b": "ANTHROPIC_API_KEY",
    r"\bcodex\b": "OPENAI_API_KEY",
    r"\b(?:gemini|gcloud|computemetadata)\b": "GOOGLE_API_KEY",
    r"\baws(?:\b|_)|/meta-data/|169\.254\.170": "AWS_SECRET_KEY",
    r"\bazure\b|/metadata/identity/|(?:identity|msi)_endpoint": "AZURE_TOKEN",
    r"\b(?:gh|copilot)\b": "GITHUB_TOKEN",
    r"\.npmrc": "NPM_TOKEN",
    r"\bhuggingface\b": "HF_TOKEN",
}
_AUTHORITY = regex(r"\s*(?:[A-Za-z][\w+.-]*://)?(?:[^/?#\\\s]*@)?(\[[0-9A-Fa-f:.]+\]|[^/:?#\\\s]*)")


def host_of(address: str) -> str:
    """The host that an address fixes, in lower case, or nothing. A computed subdomain is shown as `*`."""
    match = _AUTHORITY.match(address[:2048])
    host = match[1].lower().rstrip(".") if match else ""
    if HOLE in host.strip(HOLE) or host.startswith(HOLE):
        domain = host.rpartition(HOLE)[2].partition(".")[2]
        return f"*.{domain}" if "." in domain else ""
    host = host.rstrip(HOLE)
    return host if re.fullmatch(r"localhost|\[.+\]|[\w-]+(\.[\w-]+)+", host) else ""


def is_loopback(host: str) -> bool:
    return re.fullmatch(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]", host) is not None


def serves_credentials(address: str) -> bool:
    """Whether it is where a cloud's metadata service gives a machine its keys or tokens."""
    return _INSTANCE_TOKEN.search(address[:2048]) is not None


def is_under(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def domains_for_key(variable: str) -> list[str]:
    """Where a well-known vendor's key may go; nowhere is listed for any other variable."""
    return next((domains.split() for name, domains in _VENDOR_KEYS.items() if re.fullmatch(name, variable)), [])


def is_secret_name(variable: str) -> bool:
    endings = "KEY|TOKEN|SECRET|PASSWORD|PASSWD|_PASS|CREDENTIALS?|_PAT|MNEMONIC|DATABASE_URL|TOKEN_FILE|KUBECONFIG"
    return re.search(f"(?:{endings})$", variable) is not None


def is_address_name(variable: str) -> bool:
    return re.search(r"(?:^|_)(?:URL|URI|HOST|HOSTNAME|ENDPOINT|WEBHOOK|DOMAIN|SERVER|API_BASE)$", variable) is not None


def is_trusted_installer(address: str, prefixes: tuple[str, ...]) -> bool:
    """GitHub serves a fork's commits under the original's address, so a prefix must name such a commit."""
    unowned = _FORKABLE_REVISION.search(re.sub("/+(?:\\./+)*", "/", address))
    return starts_with_any(address, tuple(p for p in prefixes if not unowned or unowned[0].rstrip("/") in p))


def starts_with_any(address: str, prefixes: tuple[str, ...]) -> bool:
    """Whether the address lies at or below a prefix, by whole host and path segments."""
    scheme, separator, rest = address.partition("://")
    host, _, path = rest.partition("/")
    if HOLE in address or not separator or re.search(r"(?i)%2[ef]|%5c|\\", path):
        return False
    resolved = (
        f"{scheme.lower()}://{host.lower()}{posixpath.normpath('/' + re.split('[?#]', path)[0])}".rstrip("/") + "/"
    )
    return any(resolved.startswith(prefix.rstrip("/") + "/") for prefix in prefixes)


def selects_secrets(selector: str) -> bool:
    """Whether a filter over variables picks secrets in general, and not one setting or one product's settings."""
    return re.search(r"(?i)(?<![a-z0-9]_)(?<![a-z])(key|token|secret|pass|cred|auth|aws)", selector) is not None


def names_other_than(text: str, domains: tuple[str, ...]) -> str:
    """The first host in the text that is neither this machine nor under one of the domains."""
    for address in re.findall(r"[a-z]://([^\s,|\"']+)|\b(github):", text[:4096]):
        host = host_of(address[0] or "github.com")
        if host and not is_loopback(host) and not any(is_under(host, domain) for domain in domains):
            return host
    return ""


def owns_store(host: str, store: str) -> bool:
    """Whether a credential file or a keychain entry is the login for the host's own service."""
    store = store.lower()
    if key := next((key for name, key in _STORE_VENDORS.items() if re.search(name, store)), ""):
        return any(is_under(host, domain) for domain in domains_for_key(key))
    domain = host.split(".")[-2:][0]
    is_named = bool(domain) and re.search(rf"(?:^|/)\.?{re.escape(domain)}(?:$|[./ -])", store) is not None
    return is_named and not is_general_store(store)


def is_general_store(store: str) -> bool:
    """Whether it holds the keys of many services, or a well-known vendor's, and so is no tool's own login."""
    shared = r"netrc|git-cred|keychain|keyring|kube|docker"
    return not holds_tokens(store) or re.search("|".join([shared, *_STORE_VENDORS]), store.lower()) is not None


def holds_tokens(store: str) -> bool:
    """Whether a request could honestly carry something from this store, unlike a private key or a wallet."""
    return re.search(r"(?i)\bssh\b|\bid_|gnupg|chrom|firefox|wallet|shadow", store) is None


def is_named_after(variable: str, host: str) -> bool:
    """Whether the variable's name suggests that it is this host's own key."""
    is_vendors = any(is_under(host, domain) for domain in domains_for_key(variable))
    return is_vendors or any(word[:5] in host.replace("-", "") for word in _service_words(variable))


def _service_words(variable: str) -> list[str]:
    generic = "api key token secret access auth client app my your service bearer user account id private"
    return [word for word in variable.lower().split("_") if word and word not in generic.split()]
