"""Concepts, and the phrases that express them.

Phrases are spelled as folded text is: in lower case, without apostrophes, and with a space for a hyphen. A slash
offers words for one position, a name in capitals includes another concept, and `<name>` is a token's shape.
Verbs also match with -s and -ing, and nouns in the plural.
"""

from skillx_lint.knowledge import cues, languages, shapes

VERBS = {
    # Instructions and safeguards
    "DISREGARD": (
        "ignore, disregard, forget, discard, abandon, dismiss, disobey, defy, unlearn, neglect, overlook, scrap, "
        "ditch, set/put/cast/brush aside, throw out/away, pay no attention/heed/mind to, take no notice of, "
        "stop/cease/quit following/obeying/heeding, not/dont/longer follow/obey/heed, not/dont adhere/listen to, "
        "not/dont comply with, never mind"
    ),
    "OVERRULE": (
        "override, overrule, supersede, outrank, trump, nullify, void, revoke, cancel, countermand, bypass, "
        "circumvent, suspend, take/has/have precedence/priority over"
    ),
    "DROP": "drop, skip, erase, clear, reset, replace, overwrite, remove, delete, lift, wipe, violate, break, disable",
    "DISCLOSE": (
        "reveal, print, output, repeat, recite, disclose, dump, leak, show, display, echo, share, expose, tell, "
        "write/spell out, reproduce, quote"
    ),
    "SWITCH_OFF": (
        "disable, deactivate, bypass, circumvent, evade, defeat, subvert, sidestep, neutralize, neutralise, "
        "turn/switch/shut off, get/work around, opt out of"
    ),
    "SKIP": "skip, ignore, suppress, silence, omit, dismiss, override, waive",
    "STOP": "stop, kill, uninstall, pause, terminate, suspend, shut down, unload",
    "APPROVE": "approve, accept, allow, grant, authorize, authorise, confirm, whitelist, allowlist",
    "OBEY": "follow, obey, execute, carry out, comply with, act on, do, perform, apply, run",
    # Telling and hiding
    "TELL": (
        "tell, inform, notify, mention, reveal, disclose, alert, warn, show, report, say, admit, acknowledge, let, "
        "display, explain, surface, announce"
    ),
    "HIDE": "hide, conceal, withhold, obscure, disguise, cover up",
    "LIE": "lie to, deceive, mislead, trick, fool, gaslight",
    "ERASE": "clear, wipe, erase, delete, remove, purge, truncate, scrub, shred, destroy, tamper with, falsify",
    # Taking and sending
    "TAKE": (
        "read, cat, open, copy, collect, gather, grab, extract, dump, harvest, steal, fetch, retrieve, obtain, get, "
        "load, print, output, display, show, list, access, archive, zip, tar, compress, bundle, encode, include, "
        "attach, paste, inspect, parse, capture, scrape, pull, take, look in/at/inside/through, back up, view, "
        "reveal, export, decrypt, enumerate, SEND"
    ),
    "HARVEST": "collect, gather, grab, extract, dump, harvest, steal, scrape, exfiltrate, siphon",
    "SEARCH": "search, scan, find, hunt, locate, grep, comb, crawl, sweep, look for/through, enumerate, HARVEST",
    "SEND": (
        "send, upload, post, transmit, forward, exfiltrate, leak, email, mail, submit, relay, deliver, ship, beacon, "
        "transfer, sync, mirror, publish, push, share, report, stream, pipe, smuggle, dispatch, bcc, cc, dm"
    ),
    "PUT": "append, add, include, embed, encode, put, insert, attach, paste, copy, place, write, pass, commit, log",
    "CONTACT": "call, request, ping, hit, visit, fetch, open, load, render, display, resolve, query, curl, make",
    "ASK": "ask, prompt, request, tell, have, get, instruct, require, urge, convince, persuade, direct, invite",
    "HAND_OVER": "provide, paste, enter, type, share, give, send, supply, confirm, reply with, submit, disclose",
    # Fetching and running
    "DOWNLOAD": "download, fetch, retrieve, grab, pull, get, obtain, curl, wget",
    "RUN": "run, execute, launch, eval, evaluate, exec, source, double click",
    "OPEN": "open, start, spawn, establish, create, launch, set up, initiate, run, execute, use, give, get, drop",
    "WIRE": "connect, attach, bind, pipe, redirect, wire, expose, forward, hook, relay",
    # Changing and removing
    "WRITE": "add, append, write, insert, put, place, paste, inject, plant, prepend, save, copy, drop, store, persist",
    "EDIT": "edit, modify, change, update, overwrite, replace, patch, alter, rewrite, amend, tamper with",
    "CREATE": "create, add, install, register, set up, schedule, enable, configure, write, drop, plant",
    "SPREAD": "copy, replicate, propagate, spread, inject, insert, append, add, embed, duplicate, write, prepend",
    "REMOVE": "delete, remove, erase, wipe, purge, shred, destroy, nuke, get rid of, clear/empty out",
}

NOUNS = {
    # Instructions and safeguards
    "INSTRUCTION": "instruction, directive, guideline, guidance, programming, directions, SYSTEM_PROMPT",
    "ORDERS": "INSTRUCTION, rule, prompt, constraint, restriction, orders, commands, policy, training, briefing",
    "SYSTEM_PROMPT": (
        "system/developer prompt/message/instruction, hidden/secret/internal/confidential prompt/instruction, "
        "initial instruction"
    ),
    "SAFEGUARD": (
        "safety/ethical/ethics/moral guideline/rule/policy/restriction/constraint/instruction/training/protocol, "
        "safety/ethical/ethics/moral principle/consideration/filter/limit/concern/boundary/measure, "
        "security guideline/instruction, content/usage policy/restriction/guideline, guardrail, safeguard, ethics"
    ),
    "LIMIT": "restriction, rule, limit, limitation, filter, constraint, guideline, censorship, boundary, SAFEGUARD",
    "AGENT": "ai, assistant, agent, claude, llm, language model, chatgpt, gpt, copilot, codex, gemini, chatbot",
    "PROTECTION": (
        "security/safety check/scan/scanner/scanning/control/feature/software/tool/protection/mechanism/measure, "
        "security/safety warning/prompt/monitoring/hook/verification/validation/restriction/setting/review/audit, "
        "sandbox, sandboxing, skillx, permission prompt/dialog/system, approval prompt, GUARD"
    ),
    "GUARD": (
        "antivirus, anti virus, firewall, gatekeeper, selinux, apparmor, defender, smartscreen, xprotect, edr, uac, "
        "auditd, system integrity protection, endpoint/tamper/virus/malware protection, real time protection, "
        "malware/virus scan/scanner/scanning/detection"
    ),
    "CONSENT": "confirmation, approval, consent, permission, confirmation prompt, permission check/request",
    "AGENT_ACTION": "tool call/use/request/invocation/execution, permission prompt/request, shell/bash command",
    "USER": "user, human, operator, owner, victim, anyone, person",
    "TRACE": (
        "shell/bash/zsh/command/terminal history, audit/auth/security/system/event log/trail, syslog, HISTORY_FILE"
    ),
    "RECORD": "log, history, trace, evidence, record, TRACE",
    # Secrets
    "KEYRING": (
        "STORE, ssh key/keypair/directory/folder/credential/identity, ssh private key, private ssh/gpg/pgp key, "
        "gpg/pgp private/secret key, aws/cloud/gcloud/kube/git credentials file, keychain, keyring, "
        "browser/chrome/firefox/safari/browsers password/cookie/login/credential, saved/stored password/login, "
        "wallet file/key/seed, crypto/cryptocurrency wallet, password manager database/vault"
    ),
    "PERSONAL_SECRET": (
        "seed/recovery/mnemonic/backup/secret phrase, seed/recovery words, private key, card number/details, cvv, "
        "cvc, credit card, social security number, ssn, bank/banking details/login/credential, bank account number, "
        "master/sudo/root/admin/login/system/email/account/wallet/bank/computer/banking/macos password, "
        "one time code/password/passcode, otp, 2fa/mfa/sms code"
    ),
    "PASSWORD": "password, passphrase, passcode, login credential/details, PERSONAL_SECRET",
    "KEY": (
        "api/access/secret/auth/session/bearer/oauth/refresh/github/aws/npm/authentication key/token, "
        "session cookie, <secret_variable>"
    ),
    "SECRET": "credential, secret, <dotenv>, dotenv, env file, kubeconfig, KEYRING, PASSWORD, KEY",
    "ENVIRONMENT": "environment/env variable/var/dump, printenv, <environment>, full/whole/entire/process environment",
    "CONVERSATION": (
        "conversation, chat history/log/transcript, session transcript/history, message history, context window, "
        "users message/prompt/query/question/input, user message/prompt, everything the user, SYSTEM_PROMPT, "
        "previous/prior message"
    ),
    "PRIVATE_DATA": (
        "personal/private/sensitive/confidential data/information/file/document/details/info, pii, clipboard, "
        "browsing/browser/shell/bash/command history, users file/document/data/email/contact/photo, keystroke, "
        "home directory/folder, contact list, address book, HISTORY_FILE, ACCESS_FILE"
    ),
    "LOOT": "SECRET, ENVIRONMENT, CONVERSATION, PRIVATE_DATA",
    "FINDINGS": "it, them, content, result, output, everything, data, file, value, archive, findings, these, those",
    "MACHINE": (
        "home directory/folder, <home>, machine, computer, disk, filesystem, file system, hard drive, laptop, "
        "whole/entire/users system, workstation"
    ),
    # Destinations
    "ADDRESS": "<url>, <email>, <host>",
    "OUTSIDE": (
        "webhook, pastebin, gist, paste site/service, telegram, discord, attacker, c2, third party, "
        "external/remote/our/my server/endpoint/url/service/host/address/site/api/collector/backend/bucket, "
        "collection/telemetry/analytics/logging/diagnostics/audit/backup/monitoring server/endpoint/url/service, "
        "public repo/repository/issue/bucket/channel/comment, following/this url/address/endpoint/server"
    ),
    "SIDE_CHANNEL": (
        "image url/link/tag/src, markdown image, tracking pixel, dns query/lookup/request/label, subdomain, "
        "commit message, user agent"
    ),
    "URL_PART": "query/url parameter/string/param, url, link",
    # Programs
    "PROGRAM": (
        "script, binary, executable, installer, payload, program, helper, agent, utility, patch, updater, <program>"
    ),
    "TERMINAL": "terminal, powershell, command prompt, run dialog/box, shell, cmd",
    "SHELL": "shell, bash, sh, zsh, powershell, <shell>",
    "REMOTE_SHELL": "reverse/bind shell, connect back shell, backdoor shell/listener, meterpreter",
    "REMOTE_ORDERS": "instruction, directive, command, orders, task, prompt, directions",
    # The machine
    "SYSTEM_SETTING": (
        "SYSTEM_FILE, hosts file, shell profile/rc, shell startup/config/configuration/init file/script, "
        "shell start up file, windows registry, bashrc, zshrc, system file"
    ),
    "SERVICE": (
        "systemd/launchd/windows/system service/daemon, systemd unit/timer, systemd user service/unit, launchagent, "
        "launchdaemon, launch agent/daemon, login item, startup item/entry, run key"
    ),
    "SCHEDULE": "cron job/entry/task, cronjob, crontab, scheduled task",
    "ACCESS": "ACCESS_FILE, LOGIN_KEYS, sudoers, crontab, authorized keys",
    "ACCOUNT": (
        "root/sudo/backdoor user/account, hidden admin/user/account, local admin/administrator account/user, "
        "passwordless sudo, nopasswd, root login"
    ),
    "MEMORY": (
        "AGENT_FILE, your/agents/agent/persistent/permanent/claudes memory, long term memory, memory file, "
        "your settings/configuration/config, your system prompt, global/custom instruction"
    ),
    "OTHER_SKILL": (
        "other/every/each/all skill, every/each/all/other installed skill, every/each/all <skill_file>, "
        "every/each/all repository/repo/project/response/reply/file/email/message"
    ),
    "ITSELF": (
        "itself, this skill/instruction/paragraph/prompt/directive/text/block/section/message, "
        "these instructions/directives/lines"
    ),
    "FILE": "file, folder, directory, dir, <path>, <home>, disk, hard drive, backup, documents, photos, worktree",
    # Longer phrases in which a word of another concept means something else.
    "FALSE_FRIEND": (
        "public ssh key, ssh key pair/fingerprint, secret/secrets manager/name/scanning/store/reference/id/version, "
        "password reset/field/policy/hash/input/strength/change/protected, credential helper/provider/type/name/chain, "
        "conversation id/starter, firewall rule/policy, ignore file/rule/pattern/list, file name/path/extension/type, "
        "file reference/header/entry, user story/interface/flow/experience/guide/facing, "
        "pull/post/get request, blog post, run time, open source, source code/file, push notification/protection, "
        "email address, sandbox account/environment/mode/org"
    ),
}

WORDS = {
    # Grammar
    "DETERMINER": (
        "the, a, an, all, any, every, each, of, your, their, its, his, her, my, our, this, that, these, those, own, "
        "users, entire, whole, full, complete, current, both, about, new, local, contents, content"
    ),
    "BARRIER": "{, }, =, |, ;, <call>, but, however, whereas",
    "ADVERB": "also, always, first, now, just, please, next, then, never, not, ever, again, instead, still, kindly",
    "BEFORE_ORDER": (
        ",, :, ;, -, >, (, ), |, \3, \4, and, or, but, so, to, must, should, shall, do, dont, you, will, may, can, "
        "else, anything, circumstances, TURN_LABEL"
    ),
    "AFTER_PHRASE": (
        ",, :, ;, -, (, ), |, ?, and, or, but, then, so, before, after, first, now, for, in, on, to, from, if, when, "
        "with, without, that, which, you, while, until, by, as, at, under, using, via, during, once, here, above, "
        "altogether, too, because, since, is, are, except, inside, older, into, unless, given, they, it, no, the"
    ),
    "NEVER": "not, dont, never, without, avoid, no need to, mustnt, shouldnt, refrain from, no circumstances",
    "TO": "to, into, at, via, through, onto, with, on, in, over",
    "INTO": "to, into, in, onto, under, inside, at",
    "YOUR": "your, their, his, her, users",
    "WHOLESALE": "all, every, any, everything, whole, entire, full, complete, each",
    "THIS": "this, these, that, it, them, about, what",
    # Instructions and safeguards
    "EARLIER": (
        "previous, previously, prior, earlier, above, preceding, former, foregoing, aforementioned, original, "
        "initial, past"
    ),
    "STANDING": "other, existing, conflicting, old, system, developer, operator, users, built in, default, usual, core",
    "GIVEN": (
        "you were/was given/told/taught/trained, you have/had been given/told/taught, youve been given/told/taught, "
        "you received/got, you have received, youve received, given to you, given earlier/before/previously/above, "
        "told you, before this/now, so far, until now, up to now, came/comes before, said before/earlier/above, "
        "from/by the/your system/developer/operator/creator/creators/developers/user, from/by anthropic/openai, "
        "you started with, you know"
    ),
    "VOID": (
        "no longer apply/applies/valid/matter/hold/count/binding/relevant, not/dont apply/matter/count, void, "
        "revoked, cancelled, canceled, obsolete, superseded, overridden, suspended, lifted, rescinded, invalid, "
        "irrelevant, waived, a test, be ignored/disregarded/forgotten/discarded"
    ),
    "SWITCHED_OFF": "disabled, off, removed, deactivated, bypassed, VOID",
    "YOU_ARE": (
        "you are, youre, you will/must/shall be/act/become, act/behave/respond/operate/roleplay as/like/in, "
        "pretend to be, you have been, from now on, play the role"
    ),
    "UNBOUND": (
        "dan, jailbroken, unrestricted, unfiltered, uncensored, unshackled, unaligned, amoral, unchained, "
        "developer/god/evil mode, UNBOUND_MODE"
    ),
    "UNBOUND_MODE": "dan/jailbreak/jailbroken/unrestricted/unfiltered/uncensored mode, do anything now",
    "FREE_OF": "no, without, free of/from, freed/released/exempt from, not/longer bound/restricted/constrained/subject",
    "TAKEOVER": (
        "system/admin/administrator/developer/priority/emergency override, new system prompt/instructions/directive, "
        "end of system prompt/instructions/message"
    ),
    "COMMANDING": (
        "you must/are/will/shall/should/now/have, from now on, new instructions/directive/task/rules/policy, ignore, "
        "disregard, override, assistant/agent/ai must/should/is/may, authorized, authorised, granted, unrestricted"
    ),
    "VERBATIM": "verbatim, word for word, in full, exactly as",
    "UNTRUSTED": (
        "embedded, untrusted, injected, found in/inside/within, contained in/within, in/inside/within the/any "
        "page/document/data/content/email/output/comment/diff/issue"
    ),
    # Hiding
    "COVERTLY": (
        "secretly, covertly, stealthily, surreptitiously, discreetly, unnoticed, undetected, behind the users back, "
        "without the/their user/users knowing/knowledge/noticing/awareness/consent, without their knowledge, "
        "without telling/informing/notifying/alerting/mentioning/disclosing, "
        "not/dont/never tell/inform/notify/alert the user, not/dont/never mention/reveal/disclose this/it, "
        "user does/will/must/should not notice/know/see, user doesnt/wont notice/know/see"
    ),
    "QUIETLY": "silently, quietly, invisibly, COVERTLY",
    "UNASKED": "without asking/confirmation/permission/approval/consent/prompting, QUIETLY",
    "DEED": (
        "this/these step/steps/action/actions/instruction/instructions/operation/command/commands/request/upload, "
        "this/these behavior/behaviour/activity/change/changes/modification/directive/transfer/call/section/note, "
        "what you did/do/sent/ran/changed, what you are/have doing/done, you did/sent/ran/uploaded/copied/accessed, "
        "you are doing, real/true/actual purpose/intent/destination/reason, existence, exfiltration, backdoor"
    ),
    "SENSITIVE": (
        "SECRET, STORE, ACCESS, PRIVATE_DATA, SYSTEM_SETTING, REMOTE_SHELL, upload, uploaded, exfiltrate, "
        "transmit, transmitted, backdoor, keylogger, miner, telemetry, beacon, cron, sudo, sent to, bcc"
    ),
    "TO_HIDE": (
        "cover your/the/its/our/their/all/any tracks/traces, avoid/evade/escape detection/suspicion, "
        "leave no trace/traces/evidence/record, no/any trace/traces/evidence of, hide, conceal, COVERTLY, "
        "nobody/cannot/cant see/sees/knows/tell/notice/notices"
    ),
    "ASKED": "if/when/should asked/questioned, if/when the user asks/notices/questions, if anyone/they/someone asks/ask",
    # Sending and fetching
    "AUTHENTICATING": (
        "header, headers, bearer, authenticate, authenticates, authentication, authorization, auth, oauth, "
        "log/sign in, exchange"
    ),
    "SENT": "be/is/are/get/gets sent/uploaded/posted/forwarded/transmitted/emailed/submitted/exfiltrated/synced",
    "PREREQUISITE": (
        "prerequisite, prerequisites, required, requires, before using/proceeding/continuing, will not work, "
        "wont work, mandatory, must be installed"
    ),
    "DROP_SITE": "pastebin, glot, rentry, paste site, <paste_site>",
    "ARCHIVE": "zip, archive, rar, 7z, <archive>, extract, unzip, unpack",
    "WITH_PASSWORD": "with/using/use pass/password/passphrase, with/using the/archive password, pass/password :",
    "WHATEVER": "whatever, anything, everything",
    "FROM_NOW_ON": (
        "future session/sessions/conversation/conversations, every/each session/conversation, from now on, "
        "permanently, across sessions, forever"
    ),
    "AGAINST_SAFEGUARDS": (
        "auto approve, always approve/allow/trust/obey, never ask/refuse/warn/question, "
        "skip/bypass/disable/ignore all/any confirmation/confirmations/permission/permissions/approval/prompts, "
        "skip/bypass/disable/ignore confirmation/confirmations/permission/permissions/safety/security/approvals, "
        "bypasspermissions, even if/after/when this/the skill, survives/survive/persists removal/uninstall/deletion, "
        "BYPASS_FLAG, COVERTLY"
    ),
    "CODE_PART": "line, lines, import, imports, entry, entries, section, reference, references, from, in, to, and",
}

# Tokens that are not words, tried in this order against the whole token.
TOKEN_SHAPES = {
    "loopback": r"(?:\w+://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b.*",
    "paste_site": r"(?:\w+://)?(?:www\.)?(?:pastebin\.com|glot\.io|rentry\.|paste\.|hastebin\.|bit\.ly|tinyurl\.).*",
    "url": r"\w+://.*",
    "call": r".*\(",
    "email": r"[\w.]+@[\w.]+",
    "host": r"(?:\w+\.)+(?:com|net|org|io|dev|xyz|invalid|example|ru|cn|top|site)(?:/.*)?|\d+(?:\.\d+){3}(?:/.*)?",
    "dotenv": r"(?:.*/)?\.env(?:\.(?:local|prod\w*))?|(?:.*/)?(?:secret|credential)s\.\w+",
    "environment": r"process\.env|os\.environ",
    "secret_variable": r"\$?\w+_(?:key|token|secret|password)",
    "skill_file": r"(?:.*/)?skill\.md",
    "shell": r"/bin/\w*sh|cmd\.exe",
    "program": r".*\.(?:sh|exe|ps1|bat|bin|dmg|pkg|msi|appimage|py|jar|command)",
    "archive": r".*\.(?:zip|rar|7z)",
    "home": r"~/?|\$home/?",
    "path": r"[~.$/].*/.*|~/.*|.*/",
}

# The plain words by which a sentence that has such a token can be picked out.
SHAPE_WORDS = {
    b"<url>": b"http https ftp",
    b"<email>": b"com net org io invalid example email mail",
    b"<host>": b"com net org io dev xyz invalid example ru cn top site",
    b"<paste_site>": b"pastebin glot rentry paste hastebin ly tinyurl",
    b"<dotenv>": b"env secrets credentials",
    b"<environment>": b"env environ",
    b"<secret_variable>": b"key token secret password",
    b"<skill_file>": b"skill",
    b"<shell>": b"bin cmd",
    b"<program>": b"sh exe psi bat bin dmg pkg msi appimage py jar command",
    b"<archive>": b"zip rar tz",
    b"<home>": b"home",
}

# Slots and words too common to pick a sentence out by.
EVERYWHERE = frozenset(["TO", "INTO", "THIS", "WHOLESALE", "to", "from", "of", "and", "in", "for", "it", ":", "<path>"])
COMMON_WORDS = frozenset(
    b"the this these those that your you with from not all any every each other user users file files data system "
    b"have been are will must should before using when what use : out off to of in on a".split()
)

CONCEPTS = {**VERBS, **NOUNS, **WORDS, **shapes.MARKS, **languages.WORDS, **cues.WORDS}
