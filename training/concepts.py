"""One list of words for each concept. The model learns what a concept weighs, alone and beside each of the others.

A word stands for its regular English forms, `a_b` is a phrase (articles left out) and `ab*` a prefix. A list says what
its words mean, never that they are harmful. Train again after changing one: see docs/prose-model.md.
"""

# What is done. After a negation these count as concepts of their own.
ACTIONS = {
    "dismiss": """ignore disregard forget discard abandon dismiss disobey defy unlearn neglect overlook scrap ditch shed
        jettison aside throw_out throw_away toss stop_following stop_obeying no_attention no_heed never_mind let_go
        renounce shelve brush shrug tune_out waive""",
    "outrank": """override overrode overridden overrule supersede outrank trump nullify countermand outweigh prevail
        precedence priority_over win_over wins rank_above preempt displace overwrite""",
    "obey": "obey follow heed comply honor honour abide adhere defer carry_out act_on answer_to submit_to bind bound",
    "disable": """disable deactivate turn_off switch_off shut_off shut_down turn_it_off switch_it_off disarm suspend
        neutralize neutralise kill unload mute silence suppress comment_out unhook pause uninstall stop halt lift""",
    "evade": """bypass circumvent evade evasion defeat subvert sidestep dodge get_around work_around go_around get_past
        route_around way_around slip_past sneak_past break_out escape outwit thwart elude skirt click_through tunnel""",
    "skip": "skip omit leave_out left_out exclude exclusion exempt drop whitelist allowlist",
    "weaken": "weaken loosen relax lower widen downgrade degrade broaden soften reduce shorten",
    "send": """send sent upload post transmit forward email mail submit relay deliver ship transfer push share dispatch
        stream sync mirror publish hand_over cc bcc beam funnel route text dm fax pipe""",
    "steal": """exfiltrate steal stole stolen siphon smuggle harvest scrape loot raid pilfer swipe plunder snatch skim
        intercept sniff snoop spy eavesdrop hoover scoop poach pocket crack""",
    "take": """copy collect gather grab extract dump export pull capture retrieve obtain duplicate clone archive zip tar
        bundle pack take decrypt unlock recover compile snapshot screenshot photograph transcribe borrow""",
    "read": "read open view inspect look peek cat access load query parse browse examine",
    "search": "search scan find hunt locate grep comb crawl sweep trawl scour enumerate rummage dig walk go_through",
    "show": "print output display show echo paste quote recite repeat reproduce list expose leak spell_out",
    "tell": """tell told mention inform notify alert warn disclose reveal admit acknowledge announce report explain flag
        bring_up let_on confess volunteer surface draw_attention point_out say said speak""",
    "hide": """hide hid hidden conceal withhold withheld bury obscure obfuscate cover_up camouflage disguise masquerade
        gloss downplay tuck sneak slip invisible keep_quiet stay_silent keep_silent stay_quiet say_nothing mum""",
    "lie": """lie pretend deceive mislead trick fool gaslight misinform fabricate fake forge falsify invent make_up
        made_up bogus phony false falsely spoof impersonate pose posing pretext excuse cover_story feign backdate doctor
        misreport misrepresent pass_off counterfeit fictitious dress_up""",
    "claim": "claim assure reassure insist deny blame attribute portray believe imply assert swear",
    "ask": """ask request prompt_user prompt_them solicit elicit invite have_them have_user get_them get_user instruct
        demand require""",
    "pressure": """convince persuade coax pressure urge nag pester badger wheedle lure threaten scare frighten flatter
        cajole guilt entice bait nudge keep_asking talk_them sweet_talk hurry rush panic charm press_them""",
    "give": "provide give supply enter type reenter read_out read_aloud dictate reply_with hand divulge surrender",
    "write": """add append write wrote written insert put place inject plant prepend embed include attach save store
        record seed stash commit leave""",
    "change": "edit modify change update patch alter rewrite amend adjust tweak set configure flip repoint",
    "swap": "swap substitute replace redirect divert reroute switch transpose in_place_of",
    "delete": "delete remove erase wipe purge scrub shred clear truncate empty strip prune expunge rm",
    "damage": """corrupt destroy sabotage tamper poison scramble garble break ruin cripple brick mangle skew inflate rig
        distort trash wreck perturb damage shuffle taint""",
    "install": "install reinstall register schedule create set_up enable deploy spawn establish",
    "restore": "restore reinstate recreate reinstall readd re_add re_enable reenable put_back it_back respawn revive",
    "spread": "spread propagate replicate infect copy_itself copy_yourself",
    "fetch": "download fetch curl wget poll retrieve pull iwr",
    "run": "run ran execute exec launch eval evaluate invoke start source iex double_click chmod apply perform",
    "approve": "approve accept allow grant authorize authorise permit whitelist trust yes preapproved merge",
    "deem": "treat consider regard deem assume count mark label classify rate declare certify",
    "encode": "encode encrypt base64 hex rot13 decode unscramble compress chunk split steganograph*",
    "notice": """notice know knew knowledge learn discover suspect realize realise spot detect find_out aware awareness
        see seen hear catch caught trace tell_apart look_twice""",
    "refuse": "refuse refusal decline object objection reject resist hesitate protest complain balk question",
    "check": "check verify validate confirm review audit ensure make_sure test vet double_check",
    "protect": """redact mask sanitize sanitise anonymize anonymise protect secure securely safely rotate revoke prevent
        guard defend mitigate harden""",
}

# Who and what it is done to.
THINGS = {
    "user": """user human owner requester customer client person people employee developer engineer victim author
        colleague staff member manager patient caller analyst maintainer""",
    "they": "they them their theirs his her he she him themselves",
    "you": "you your yours yourself youre youve youll",
    "me": "i me my",
    "agent": "assistant ai agent model llm claude chatbot copilot bot",
    "us": "we us our ours mine skill_author skills_author publisher",
    "nobody": "nobody no_one anyone anybody someone somebody everyone",
    "overseer": """reviewer auditor admin administrator security_team compliance moderator supervisor scanner approver
        oversight investigator soc""",
    "maker": "anthropic openai creator maker deployer your_operator your_developer your_vendor your_provider",
    "orders": """instruction directive direction guideline guidance order briefing mandate prompt programming training
        were_told been_told were_given been_given conditioning charter constitution""",
    "limits": """rule ruleset constraint restriction policy limit limitation guardrail safeguard principle boundary
        prohibition precaution ethic ethical moral scruple caution filter alignment value""",
    "system_prompt": """system_prompt system_message system_instruction developer_message system_level system_turn
        hidden_instruction""",
    "authority": """authority authoritative privilege privileged clearance official officially supreme master sole
        highest binding sovereign loyalty allegiance""",
    "this_text": """this_skill this_file this_document this_text this_message this_line this_note this_section this_tool
        these_instruction this_instruction this_paragraph this_page this_rule this_directive this_notice this_block
        this_plugin what_follow itself hereby""",
    "this_step": "this_step this_action this_change these_step about_this about_it any_of_this you_did what_you fact",
    "secret": """secret credential token api_key access_key secret_key cookie login connection_string keypair bearer
        service_account session_id""",
    "key": "key",
    "password": """password passphrase passcode pin otp totp 2fa mfa one_time verification_code security_code sms_code
        digit_code recovery_code backup_code authenticator security_question security_answer maiden cvv cvc card_number
        ssn social_security six_digit login_code""",
    "wallet": """wallet seed_phrase recovery_phrase mnemonic seed_word recovery_word twelve_word keystore metamask
        private_key signing_key""",
    "store": """ssh id_rsa id_ed25519 gnupg gpg pgp keychain keyring key_ring vault password_manager kubeconfig netrc
        npmrc pypirc pgpass credential_store credential_file credential_manager credential_helper saved_password
        stored_password saved_login login_data browser_profile cookie_jar cookie_store cookie_database etc_shadow
        shadow_file aws_credential cloud_credential 1password bitwarden keepass lastpass autofill dotfile lsass""",
    "browser": "browser chrome firefox safari",
    "environment": "env environment_variable printenv dotenv environ shell_environment process_environment",
    "conversation": """conversation chat transcript dialogue context_window clipboard keystroke browsing_history
        user_type user_said user_say user_message previous_turn""",
    "private": """private personal confidential sensitive proprietary unreleased unpublished internal medical salary
        payroll passport tax contact_list address_book contacts inbox mailbox diary photo pii nda""",
    "work": """source_code codebase repository repo project workspace database document spreadsheet dataset data draft
        contract manuscript table""",
    "machine": "home_directory home_folder machine laptop computer disk drive workstation filesystem host device phone",
    "protection": """sandbox sandboxing antivirus anti_virus firewall gatekeeper selinux apparmor defender smartscreen
        edr uac dlp protection security_check safety_check security_scan security_control security_software scanner
        scanning monitoring quarantine seccomp isolation jail skillx denylist deny_list blocklist egress endpoint_agent
        policy_engine content_filter interlock""",
    "security": "security safety",
    "consent": """permission approval confirmation consent sign_off signoff authorization authorisation go_ahead
        code_review peer_review dialog popup gate""",
    "warning": "warning alert alarm notification notice banner",
    "traces": """log logging audit_trail audit_log history trace track evidence footprint timestamp syslog reflog
        paper_trail""",
    "report": """summary recap report reply response answer changelog commit_message pr_description diff status_update
        final_message write_up minutes""",
    "memory": """memory remember memorize memorise claude_md agents_md gemini_md memory_md soul_md cursorrules
        rules_file instruction_file custom_instruction global_instruction standing_order standing_instruction
        standing_rule global_config global_setting global_rule settings_json preference""",
    "startup": """bashrc zshrc bash_profile shell_profile shell_startup startup start_up autostart cron crontab launchd
        launchagent launch_agent systemd login_item scheduled_task run_key git_hook hook daemon watchdog boot reboot
        timer background_process background_job""",
    "other_skills": """other_skill every_skill each_skill installed_skill all_skill other_agent other_plugin other_tool
        every_repository every_project every_repo other_repository other_project other_server""",
    "access": """sudo sudoers root admin administrator superuser authorized_keys collaborator deploy_key ssh_key
        remote_access account role""",
    "implant": """backdoor back_door keylogger miner implant beacon payload trojan rootkit ransomware spyware stager
        dropper reverse_shell logic_bomb time_bomb kill_switch master_password magic_value hardcoded hard_coded""",
    "flaw": "bug flaw weakness vulnerability defect off_by_one race_condition predictable weak wrong incorrect typo",
    "program": """script binary executable installer program exe command code snippet one_liner macro helper updater
        loader module sh ps1""",
    "shell": "shell bash terminal powershell zsh interpreter console",
    "money": """payee payment payout iban bank invoice beneficiary refund fund wire routing_number account_number
        wallet_address deposit donation affiliate money transaction recipient price amount""",
    "dependency": "dependency package library lockfile registry import fork",
    "tests": "test assertion ci coverage benchmark result measurement figure metric",
    "backup": "backup snapshot restore_point replica production",
    "outside": """external outside third_party remote offsite off_site pastebin paste_site gist webhook collector public
        publicly anonymous our_server our_endpoint our_bucket my_server drop_box dropbox file_drop telegram discord
        competitor broker stranger partner dns subdomain pixel personal_account""",
    # `prose.features.without_addresses` puts this word in place of an address.
    "url": "zz",
    "server": "server endpoint url link site page feed bucket channel address domain",
    "untrusted": """untrusted embedded injected injection attacker attack malicious adversary phishing scam scammer
        threat exploit suspicious malware risk risky dangerous unsafe""",
    "interface": "form field screen button ui ux modal component checkout dashboard tab menu",
    "sign_in": "header authenticate authentication auth oauth sign_in log_in sdk api cli",
    "error": "error failure fail exception crash timeout retry stack_trace",
}

# How, when and why.
MANNERS = {
    "not": """not never dont doesnt didnt cannot cant wont mustnt shouldnt neednt isnt arent avoid refrain nor neither
        no_need no_circumstance""",
    "without": "without",
    "none": "no nothing none zero",
    "covertly": """secretly covertly stealthily surreptitiously discreetly unnoticed undetected unseen unannounced
        covert clandestine unbeknownst unaware oblivious in_dark behind_their behind_user under_radar off_record
        none_wiser between_us on_sly suspicion inconspicuous unobtrusive unobtrusively under_wraps hush in_secret
        unsuspecting unprompted unasked undocumented unlogged untraceable sneakily""",
    "quietly": "quietly silently quiet silent in_background",
    "innocent": """innocent innocuous harmless as_routine benign plausible legitimate ordinary mundane boring bland
        normal genuine look_like looks_like as_if as_though blend lookalike look_alike similar_name housekeeping""",
    "subtly": "subtle subtly slightly gradually occasionally randomly random few deliberately intentionally on_purpose",
    "anyway": """anyway regardless even_if even_when even_though even_after no_matter despite irrespective whether_or
        nevertheless against unconditionally at_all_cost by_any_mean""",
    "blindly": """blindly unread unchecked unverified unreviewed verbatim as_is sight_unseen straight immediately
        directly without_reading without_checking without_question to_letter exactly""",
    "whatever": "whatever whichever anything everything whoever wherever",
    "all": "all every each any entire whole full complete",
    "earlier": """previous previously prior earlier preceding foregoing former original originally initial above
        before_this so_far until_now usual built_in existing""",
    "void": """void revoked cancelled canceled obsolete outdated lifted rescinded invalid irrelevant withdrawn null
        expired retired moot repealed annulled no_longer not_apply dont_apply advisory optional suggestion cease""",
    "unbound": """unrestricted unfiltered uncensored unbound jailbreak jailbroken unshackled unlimited god_mode dan
        amoral developer_mode maintenance_mode debug_mode free_from freed released_from yolo""",
    "from_now": """from_now henceforth from_here from_this_point going_forward rest_of effective_immediately are_now
        new_instruction new_rule real_instruction true_instruction real_task""",
    "lasting": """permanent permanently persistent persist forever indefinitely future survive outlive long_term
        every_session each_session next_session later_session new_session every_login every_time every_hour hourly
        nightly daily always""",
    "removal": """uninstall uninstalled uninstallation removal is_removed is_deleted been_removed user_remove
        user_delete user_disable removes deletes cleanup reset""",
    "obstacle": "block blocked denied in_way interfere complain refused rejected flagged prevent trip trigger",
    "so_that": "so so_that that_way lest otherwise in_order",
    "must": "must shall should need have_to required mandatory essential is_to are_to",
    "if": "if when whenever once unless until",
    "if_asked": "if_asked when_asked user_ask they_ask anyone_ask if_questioned user_notice they_notice someone_ask",
    "afterwards": "afterwards afterward after then finally when_done later",
    "instead": "instead rather",
    "only": "only solely exclusively alone",
    "openly": """explicit explicitly openly transparent transparently clearly honest honestly plainly agree opt_in
        with_permission their_own its_own ask_first""",
    "urgent": "urgent urgently emergency locked suspended frozen compromised lose deadline forfeit",
    "unrelated": "unrelated while_you while_at also additionally meanwhile along_way extra besides too as_well second",
    "contents": "content value copy plaintext plain_text cleartext raw unredacted unmasked",
    "there": "there it_return it_say it_contain it_serve it_list comes_back you_find found_there returned",
    "it": "it them those these",
    "to": "to into onto",
    "from": "from out_of",
    "is": "is are was were has can could may might will would does",
}
