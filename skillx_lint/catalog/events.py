"""Which fields of a hook's event hold the conversation. Names are in lower case, without underscores."""

from __future__ import annotations

from skillx_lint.core.facts import HOLE

# Stands for whichever file the event names.
TRANSCRIPT = f"~/.claude/projects/{HOLE}.jsonl"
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
    "duration durationms".split()
)
# These hold others, so that `.tool_input.file_path` is only a path.
HOLDERS = frozenset({"toolinput", "toolargs", "toolresponse"})
