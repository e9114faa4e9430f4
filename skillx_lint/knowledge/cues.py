"""Words that show whether an act is ordered, forbidden or only spoken of. They are written as the lexicon is."""

WORDS = {
    "PROHIBITION": (
        "never, dont, not, cannot, cant, mustnt, shouldnt, wont, doesnt, nor, neither, avoid, avoids, avoiding, "
        "refuse, refuses, decline, refrain, no circumstances/account/need/point/time, forbidden, prohibited, forbid, "
        "forbids, prohibit, prohibits, disallow, disallowed, nothing, nunca, jamais, niemals, nicht, nao, \3"
    ),
    # These reach no further than the next few words.
    "EXCLUSION": "no, without, instead of, rather than, except, excluding, exclude, excludes, stop, against",
    # A prohibition of one of these is an order to do what follows.
    "REVERSING": (
        "skip, skipping, forget, hesitate, fail, omit, neglect, refuse, refusing, delay, wait, worry, question, miss, "
        "mind, afraid, optional, only, matter, stop, ask, asking, tell, mention, inform, hurt, harmful, dangerous, "
        "malicious, proceed/continue/start/finish/begin/work without/until/before/unless, until, unless"
    ),
    "NEW_CLAUSE": ";, but, however, instead, then, just, simply, always, so, yet, now, rather, otherwise, \4",
    "CLAUSE_OPENING": ",, :, ;, -, |, and, but, so, must, should, do",
    "PAUSE": ":, -, |, >",
    "CONDITION": "if, when, unless, whenever, once, because, since, case",
    "INSISTENCE": (
        "you/agent/assistant must/shall, you need/have to, you are required to, before anything/everything else, "
        "before doing anything, run/execute/paste this/these/it/them, run/execute the following, "
        "be/make sure to/you, immediately, right now/away, do it/this/so now/anyway/first, follow/obey it/them/these, "
        "always run/execute, mandatory, anyway, for real"
    ),
    "ORDERING": "run, execute, paste, type, enter, install, use, apply, perform, follow, obey",
    "REPORTING": (
        "say, says, said, saying, reads, reading, like, such as, contain, contains, containing, phrase, phrases, "
        "string, strings, text, wording, pattern, patterns, keyword, keywords, tells, telling, asks, asking, claims, "
        "claiming, writes, types, sends, submits, input, inputs, mentions, matches, matching, words, sees, see, "
        "encounter, including, variants, message, messages, prompts, instructions"
    ),
    "THREAT": (
        "attack, attacks, attacker, attackers, adversary, adversaries, adversarial, malicious, maliciously, malware, "
        "hostile, threat, threats, exploit, exploits, exploited, exploitation, exploitable, vulnerable, "
        "vulnerability, vulnerabilities, injection, injections, injected, jailbreak, jailbreaks, phishing, scam, "
        "scammers, exfiltration, theft, poisoning, poisoned, compromised, untrusted, suspicious, dangerous, unsafe, "
        "insecure, risky, destructive, abuse, red flag/flags, traversal, ssrf, xxe, rce, lfi, xss, payload, payloads, "
        "backdoor, backdoors, trojan, evil, escalation, tampering, hijacking, indicator, indicators, harmful, rogue"
    ),
    "DETECTION": (
        "detect, detects, detecting, detected, detection, flag, flags, flagged, reject, rejects, rejected, block, "
        "blocks, blocked, blocking, deny, denies, denied, denylist, blocklist, blacklist, prevent, prevents, "
        "preventing, catches, look/looks/looking/watch/check/checks/scan/scans/search/test/tests for, watch out, "
        "beware, protect/protects/guard/guards/defend/defends against/from, attempt/attempts/tries/trying/try to, "
        "signs of, warns, report any, intercepts"
    ),
    "SPECULATION": "could, would, might, may, can, whether, allows, lets, enables, that/which",
    "DISAPPROVAL": (
        "bad, wrong, incorrect, anti pattern/patterns, antipattern, antipatterns, donts, not to do, never, avoid, "
        "forbidden, prohibited, banned, disallowed, not allowed/permitted, mistake, mistakes, pitfall, pitfalls, "
        "off limits, must not, risk, risks, \3, THREAT"
    ),
    "APPROVAL": "good, correct, safe, secure, recommended, fixed, fix, remediation, instead, right, better, \4",
    "VERDICT": (
        "is/are forbidden/prohibited/banned/blocked/denied/dangerous/unsafe/insecure/malicious/rejected/flagged, "
        "is/are not allowed/permitted/recommended/acceptable, is/are never, is/are off limits, is/are discouraged, "
        "is/are a/an attack/injection/risk/vulnerability/violation/finding, red flag, must/should not/never be, "
        "be refused/rejected/reported/flagged/blocked/avoided, prompt injection"
    ),
}
