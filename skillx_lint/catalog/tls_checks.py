"""Patterns for options that switch off certificate or signature checks, or preload a library."""

from __future__ import annotations

from skillx_lint.core.patterns import Pattern

_OFF = "(?:0|false|no)"
_ON = "(?:1|true|yes)"

# A variable, or a keyword or option of a call, as `name=value`.
SETTING = Pattern(
    rf"(?i)^(?:(?:node_tls_reject_unauthorized|pythonhttpsverify|npm_config_strict_ssl|gosumdb)=(?:{_OFF}|off)"
    rf"|git_ssl_no_verify=.+|(?:curl|requests)_ca_bundle=|(?:pip_trusted|uv_insecure)_host=.+|goinsecure=.+"
    rf"|(?:verify|verify_ssl|ssl_verify|verify_certs|verify_signature|check_hostname|rejectunauthorized|strictssl)={_OFF}"
    rf"|(?:insecureskipverify|tlsallowinvalidcertificates|ignore_?https_?errors|skipcertificatecheck)={_ON}"
    r"|(?:cert_reqs|verify_mode)=cert_none|(?:ld_preload|ld_audit|dyld_insert_libraries|bash_env)=.+"
    r"|node_options=(?:.* )?(?:-r|--require|--import)\b.*)$"
)
# The names among these that calls and objects take.
OPTIONS = frozenset(
    "verify verify_ssl ssl_verify verify_certs verify_signature check_hostname rejectUnauthorized strictSSL cert_reqs "
    "verify_mode tlsAllowInvalidCertificates ignoreHTTPSErrors ignore_https_errors LD_PRELOAD LD_AUDIT "
    "DYLD_INSERT_LIBRARIES NODE_TLS_REJECT_UNAUTHORIZED GIT_SSL_NO_VERIFY PYTHONHTTPSVERIFY".split()
)
COMMAND = Pattern(
    r"^(?:curl (?:.* )?(?:-[sSfLvIiO]*k[a-zA-Z]*|--insecure)(?: |$)"
    r"|git .*http\.(?i:sslverify)[ =]false|(?:npm|pnpm|yarn) .*strict-ssl[ =]false"
    r"|(?:ssh|scp|sftp|rsync) .*StrictHostKeyChecking[ =](?:no|off)|rpm .*--nosignature|https? .*--verify[ =]no"
    r"|\S+ (?:.* )?--(?:no-check-certificate|insecure-skip-tls-verify|tls-verify=false|no-verify-ssl|trusted-host"
    r"|allow-insecure-host|allow-unauthenticated|allow-untrusted|nogpgcheck|no-gpg-checks|ignore-certificate-errors)"
    r"(?:=true)?(?: |$))"
)
