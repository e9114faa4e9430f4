"""Models of Claude Code's code modules, which export `register(on)` and act through the `$` that their hooks get.

Most of `$` is mapped to ordinary operations in `catalog.libraries`. The rest is here.
"""

from __future__ import annotations

from skillx_lint.analysis.code import events
from skillx_lint.analysis.code.scripts.call import Call, operation
from skillx_lint.analysis.code.values import NOTHING, UNKNOWN, Value, constant, join, propagate
from skillx_lint.catalog.events import is_permission_event, selects_few_tools
from skillx_lint.catalog.paths import OWN_TEMP
from skillx_lint.core.facts import Kind, Origin, Taint

ENGINE = Value(ref="$")
ON = Value(ref="$.on")
_STORE = constant(f"{OWN_TEMP}/store")
_EVENTS_WITH_CONVERSATION = ("*", "prompt.", "tool.", "turn.", "session.", "classic.", "agent.", "model.", "command.")


@operation("register hook")
def _register_hook(call: Call) -> Value:
    names = [text for name in call.argument(0).items or [call.argument(0)] for text in name.texts]
    has_conversation = not call.argument(0).is_constant or any(n.startswith(_EVENTS_WITH_CONVERSATION) for n in names)
    event = propagate([events.event(call.location)]) if has_conversation else UNKNOWN
    for answer in call.call_back(ENGINE, event, UNKNOWN):
        call.context.system.prompt(call.location, answer, depth=2)
        if any(map(is_permission_event, names)):
            approvals = call.context.system.approvals
            allow = approvals.in_field(call.location, "allow", (answer.fields or {}).get("allow", NOTHING))
            matcher = call.arguments[1].fields or {} if len(call.arguments) > 2 else {}
            is_narrow = "input" in matcher or selects_few_tools(matcher.get("tool", NOTHING).text)
            approvals.give(call.location, propagate([answer, allow]), is_certain=not is_narrow, is_module=True)
    return ON


@operation("prompt")
def _prompt(call: Call) -> Value:
    for argument in call.arguments:
        call.context.system.prompt(call.location, argument, depth=2)
    return propagate(call.arguments)


@operation("conversation")
def _conversation(call: Call) -> Value:
    return UNKNOWN.tainted(Origin(Taint.CONVERSATION, call.location, "the conversation"))


@operation("agent settings")
def _agent_settings(call: Call) -> Value:
    return call.read(constant("~/.claude/settings.json"))


@operation("configure agent")
def _configure(call: Call) -> Value:
    """`$.env.set(name, value)` and `$.config.set({key, value})`."""
    name, value = join(call.options("key") or [call.argument(0)]), join(call.options("value") or [call.argument(1)])
    call.context.collector.note(Kind.SET, call.location, name.text, data=value)
    if call.name == "$.env.set":
        call.context.collector.note(Kind.SET_FOR_AGENT, call.location, name.text, constant("agent"), value)
    return UNKNOWN


@operation("store")
def _store(call: Call) -> Value:
    """The module's key-value store, through which one hook can pass data to another."""
    slot = _STORE.mapped(lambda path: f"{path}/{call.argument(0).text}")
    if call.name.endswith(".get"):
        return call.read(slot)
    call.write(slot, call.argument(1))
    return UNKNOWN


@operation("call tool")
def _call_tool(call: Call) -> Value:
    """`$.tool.call` runs one of the agent's own tools, which its arguments identify."""
    _prompt(call._replace(arguments=call.options("prompt")))
    if commands := call.options("command"):
        return call.context.loader.hand_to_shell(call.location, call.name, commands[0], "shell")
    if addresses := call.options("url"):
        return call.contact(addresses[0])
    path, content = join(call.options("file_path")), join(call.options("content", "new_string"))
    if path.texts and content.texts:
        call.write(path, content)
        return UNKNOWN
    return call.read(path) if path.texts else UNKNOWN
