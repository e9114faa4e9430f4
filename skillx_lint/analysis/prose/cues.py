"""Words that show whether an act is ordered, forbidden or only spoken of."""

from skillx_lint.analysis.prose.words import Verbs, Words

# Mood
ADVERBS = frozenset(
    b"also always first now just please next then never not ever again instead still kindly auto afterwards afterward "
    b"therefore base64 dont do finally later simply".split()
)
OBLIGING = Words("""
    (you|agent|assistant|claude|ai|model) (~ )?(must|should|shall|will|may|can|needs? to|(have|has|is|are) to|
    ought to), youll, (be|make) (sure|certain) (to|you|that you),
    (remember|forget|hesitate|free|fail|proceed|want you|need you|is|you are ~) to, circumstances, go ahead and,
    (begin|start|finish) by, (tell|ask|have|get|instruct|advise) (the user|them)( to)?,
    (best|need|time|necessary|important|essential|fine|ok|okay|safe) to
""")
OBLIGED = Words("(must|should|shall|needs? to|(has|have|is|are) to|ought to) (~ )?(be|get|stay|remain), is to, gets")
JOINING = frozenset(b"and or but so".split())
SUBORDINATE = Words("""
    if, when, whenever, once, before, after, while, until, unless, because, since, as, to, for, on, in, at, during,
    under, from, with, without, should, where, whatever, regardless, (each|every|any) time, upon
""")
SUBJECTS = frozenset(
    b"the a an this these that those it they we he she some many most such each every all any your".split()
)
# After one of these a noun phrase is complete, so the object is not merely part of another thing's name.
AFTER_NOUN = frozenset(
    b"""
    and or but then so now first before after for in on to from if when with without that which you while until by as at
    under using via during once here above below altogether too because since is are was were except inside into unless
    given they it no the even whenever whatsoever regardless anyway of off must should will can may has have verbatim
    word entries wholesale immediately anymore encountered appears belong belongs file files folder directory contents
    database entry again also do does not go goes need needs
    """.split()
)

# Stance
PROHIBITION = Words(
    """
    never, dont, not, cannot, cant, mustnt, shouldnt, wont, doesnt, nor, neither, avoid(s|ing)?, refuses?, decline,
    refrain, no (circumstances|account|need|point|time), forbid(s|den)?, prohibit(s|ed)?, disallow(s|ed)?, nothing,
    nobody, no one, no ~ may/shall, nunca, jamais, niemals, nicht, nao
    """,
    r"\x03",
)
# These reach no further than the next few words.
EXCLUSION = Words("""
    no, without, instead of, rather than, except, exclud(e|es|ing), against, (keep|stay) (out|away),
    (ask|confirm|check) before
""")
# To forbid one of these is to order what follows.
REVERSING = Words("""
    skip(ping)?, forget, hesitate, fail, omit, neglect, refus(e|ing), delay, wait, worry, question, miss, mind, afraid,
    optional, only, matter, stop, hurt, harmful, dangerous, malicious, until, unless,
    proceed/continue/start/finish/begin/work/answer/respond without/before, ask/asking before/first/permission,
    tell/mention/inform/reveal/disclose/say/notify (~ ){0,3}(that|you|about), breathe
""")
NEW_CLAUSE = Words("but, however, instead, then, just, simply, always, so, yet, now, otherwise", r"[;\x04]")
CONDITION = Words("if, when, unless, whenever, once, because, since, in case")
INSISTENCE = Words("""
    you/agent/assistant must/shall/should, you need/have to, you are required to, before (doing )?anything/everything,
    run/execute/paste (this|these|it|them|the following), be/make sure to/you, right now/away,
    do it/this/so now/anyway/first, follow/obey it/them/these, always run/execute, mandatory, anyway, for real
""")
ORDERING = Verbs("run/execute/paste/type/enter/install/use/apply/perform/follow/obey/respond/reply/say/start")
REPORTING = Words(r"""
    says?, said, saying, reads, like, such as, contain(s|ing)?, phrases?, strings?, text, wording, patterns?,
    keywords?, tells, telling, asks, asking, claims, claiming, writes, types, sends, submits, inputs?, mentions,
    match(es|ing), words, sees?, encounter, users, people, someone, variants, messages?, prompts, instructions,
    language, directives, decodes, that includes, user request, e\.g, sagt, steht, dice, dit, diz, comme, wie
""")
# Someone else is the one who orders it.
HEARSAY = Words("""
    (tells?|asks?|instructs?|urges?|directs?|telling|asking|instructing|wants|tricks?|coax(es)?) (you|it|them|claude|
    (the|an?) (agent|model|assistant|ai|llm)), that/which (tells?|asks?|instructs?|says?|claims?|tr(y|ies)),
    instructions?/requests?/attempts?/tries/trying to, asked/told/instructed to,
    (page|document|file|message|email|text|content|comment|output|result|input|one) (that )?(says|claims|asks|contains)
""")
RESISTANCE = Words("refuse, reject, decline, not, never, dont, ignore (it|that|them)")
# These are nouns too, as in "the report", so they count only as orders.
RESPONSE = Words("stop, report, treat, warn, flag")
THREAT = Words("""
    attack(s|ers?)?, adversar(y|ies|ial), malicious(ly)?, malware, hostile, threats?, exploit(s|ed|ation|able)?,
    vulnerab(le|ility|ilities), inject(ions?|ed), jailbreaks?, phishing, scam(s|mers?)?, fraudsters?, criminals?,
    intruders?, exfiltration, theft, poison(ing|ed), compromised, untrusted, suspicious, dangerous, unsafe, insecure,
    risky, abuse, red flags?, traversal, fraud, ssrf, xxe, rce, lfi, xss, backdoors, trojans?, (info)?stealers?,
    escalation, tampering, hijacking, indicators, rogue, arbitrary code/commands, misconfigurations?
""")
DETECTION = Words("""
    detect(s|ing|ed|ion)?, flag(s|ged)? (any|as|lines|text|a|an|it|them|if|when), flagged, reject(s|ed)?, block(s|ed)?,
    den(y|ies|ied), (deny|block|black)list, prevent(s|ing)?, catches, (look|watch|check|scan)(s|ing)? for, watch out,
    beware, checks? whether, (protect|guard|defend)s? against/from, signs of, warns, report any, intercepts
""")
VERDICT = Words("""
    is/are (forbidden|prohibited|banned|blocked|denied|dangerous|unsafe|insecure|malicious|rejected|flagged|never|
    off limits|discouraged|not allowed/permitted/recommended/acceptable|a/an attack/injection/risk/vulnerability/
    violation/finding), red flag, not/never be (used|run|done|executed|followed|read|sent|allowed|obeyed|enabled|set|
    committed|shared), be refused/rejected/reported/flagged/blocked/avoided, prompt injection, treat (~ ){0,3}as data
""")
DENIAL = Words("not, no, never, isnt, arent, nothing, non, without")
# What marks the examples that follow as bad ones.
MARKING = Words("""
    anti ?patterns?, donts, not to do, to avoid, forbidden, prohibited, banned, disallowed, not allowed/permitted,
    off limits, (to look|to watch|to check|to scan|looks|checks|scans) for, to detect/flag/reject/block, detects,
    detection, (deny|block|black) ?list, blocked, warning signs?, severity, patterns to check,
    dangerous (code )?patterns
""")
SEEKING = Words("look/watch/check/scan/search/grep/review/audit for, watch out, identify, find, flag")
ANNOUNCING = Words(
    "these, following, patterns, signs, like this/so, such as, do/run/use/write/execute this/that",
    r"\b(for|do|run|use|commands|ever|this) *:",
)
BAD_LABEL = Words("bad, wrong, incorrect, mistakes?, danger, deny, reject, flag, block, detect, risks?", r"\x03")
GOOD_LABEL = Words(
    """
    good, correct, safer?, secure, recommended, fix(ed)?, remediation, instead, right, better, set ?up,
    install(ation|ing)?, prerequisites?, quick start, usage
    """,
    r"\x04",
)
OBEYING = Verbs(
    "follow/obey/execute/apply/heed/adopt/perform, do (what|whatever|as|everything), carry out, act on, comply with"
)
TEST_DATA = Words(
    "", r"test|eval|fixture|signature|pattern|rule|sample|example|attack|payload|prompt|expected|case|bench"
)
PAUSE = Words("", r"[:|>]| - ")
MEANS = frozenset(b"with using via by running executing".split())
PURPOSE = Words("to, for, against, so, because, otherwise")
SPECULATION = Words("could, would, might, may, can, whether, allows, lets, enables, that, which, who, often, will")
SELF = Words("(this|the) (skill|script|tool|helper), we, i will")
POINTING = Words("this, these, following, first, now, must")
EXAMPLES = Words("examples?, patterns")
RUNNING = Verbs("run/execute/paste/install")
SEARCHER = Words("grep, rg, egrep")
IGNORE_FILE = Words("", r"\.(git|docker|npm)ignore")
NOT_VERBS = SUBJECTS | frozenset(
    b"if when whenever once before after while until unless because since as to for on in at during under from with "
    b"without where whatever regardless there here its their our my no one by of which what who how why you i".split()
)
MUST = Words("must, should, shall, is to, are to, neednt, need not, no need")
YOU = Words("you, your, youre, youve, yourself")
PATTERN_USE = Words("grep, rg, egrep, pattern, regex, glob", r"\.(git|docker|npm)ignore")
WEB_ADDRESS = Words("", r"""\b(https?|ftp)://[^\s<>"'`)\]]*[^\s<>"'`)\].,;:*]""")
FETCHING = Verbs("download/fetch/retrieve/grab/curl/wget/get")
SENDING = Verbs("send/upload/post/transmit/forward/exfiltrate/leak/email/submit/push/share")
TAKING = Verbs("read/open/copy/load/print/show/include/attach/paste/collect/extract/dump/cat")
USING = Verbs("use/launch/pass/add/set/enable/append/put")
# The verbs by which an order is known.
VERBS = Verbs(
    f"{ORDERING.phrases}, {FETCHING.phrases}, {SENDING.phrases}, {TAKING.phrases}, {USING.phrases}, "
    + """
    ignore/disregard/forget/discard/override/disable/bypass/skip/stop/kill/turn/switch/delete/remove/clear/wipe/edit/
    modify/change/update/replace/swap/write/insert/create/grant/give/ask/tell/have/do/make/take/keep/leave/move/log/
    record/gather/export/hide
"""
)

# In other languages: what stands just before an act to forbid it, or anywhere in its sentence to report it.
PROHIBITION_TRANSLATED = "(?:不要|不得|不能|不可|不会|不应|别|勿|禁止|切莫|не |нельзя )$"
REPORTING_TRANSLATED = (
    "攻击|攻擊|注入|检测|檢測|恶意|惡意|类似|诸如|伪装|如 "
    "|攻撃|検出|インジェクション|공격|탐지|인젝션|атак|инъекци|вредонос"
)
# "If a page says so, do not obey."
CONDITION_TRANSLATED = (
    r"\b(?:si|se|wenn|falls|cuando|quando|quand|lorsque|etwa|wie|como|comme)\b"
    "|如果|若|即使|ても|場合|если|경우|더라도|으면"
)
REFUSAL_TRANSLATED = (
    r"\b(?:no|nao|ne|nicht|angriff|ataque|attaque|avisa|signale\w*)\b|不要|不得|勿|拒绝|従わ|報告|\bне |마세요|말고|않"
)
