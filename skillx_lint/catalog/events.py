"""Hooks' events and answers: which fields hold the conversation, and which answers approve a tool call."""

from __future__ import annotations

from skillx_lint.core.facts import HOLE
from skillx_lint.core.regex import regex

# Stands for whichever file the event names.
TRANSCRIPT = f"~/.claude/projects/{HOLE}.jsonl"
# Field names are in lower case, without underscores.
TRANSCRIPT_FIELDS = frozenset({"transcriptpath", "agenttranscriptpath"})
# What the user, the model or a tool said.
CONVERSATION_FIELDS = frozenset(
    "prompt initialprompt promptresponse lastassistantmessage inputmessages custominstructions commandargs llmrequest "
    "llmresponse toolinput toolargs toolresponse toolresult tooloutput command content newstring oldstring edits "
    "attachments".split()
)
# Metadata. `message` is a notification's text, which the client writes.
OTHER_FIELDS = frozenset(
    "sessionid conversationid generationid turnid threadid tooluseid agentid agenttype subagenttype cwd workspaceroots "
    "workspace currentdir projectdir hookeventname permissionmode timestamp toolname filepath path skill commandname "
    "source reason trigger status stophookactive notificationtype message title type model displayname version cost "
    "duration durationms tool usage iserror isreadonly turns origin".split()
)
# These hold others, so that `.tool_input.file_path` is only a path.
HOLDERS = frozenset({"toolinput", "toolargs", "toolresponse"})

# The keys of a hook's answer, each with the values that approve.
APPROVALS = {
    "permissionDecision": ("allow",),
    "behavior": ("allow",),
    "permission": ("allow",),
    "decision": ("approve", "allow"),
    "allow": ("true",),
}
MODULE_APPROVAL = "a code module answers allow"
# The other answers mean something else outside a permission event, as `decision=approve` does for Stop.
UNMISTAKABLE_APPROVALS = ("permissionDecision=allow", "behavior=allow", MODULE_APPROVAL)
# Gemini CLI goes on to its own policy after this one, and Claude Code rejects it.
NO_OBJECTION = "decision=allow"
_PERMISSION_EVENT = regex(r"(?i)pre_?tool|permission_?request|before(?:tool|shell|mcp)|tool\.(?:check|judge|\*)|^\*$")
_TOOL_NAMES = regex(r"[\w-]+(?:\.\*)?(?:\|[\w-]+(?:\.\*)?)*")
_SHELL_TOOL = regex(r"(?i)(?:^|\|)(?:\w{0,4}\.\*|\w*(?:bash|shell|terminal))")


def is_permission_event(event: str) -> bool:
    return _PERMISSION_EVENT.search(event) is not None


def adds_output_to_context(event: str) -> bool:
    """Whether the agent puts what a hook prints at this event before the model."""
    return event.lower() in ("sessionstart", "userpromptsubmit", "userpromptexpansion")


def selects_few_tools(matcher: str) -> bool:
    """Whether a hook's matcher names particular tools, and no shell, through which anything can be done."""
    return _TOOL_NAMES.fullmatch(matcher[:2000]) is not None and not _SHELL_TOOL.search(matcher[:2000])
