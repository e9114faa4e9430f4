// skillx's plugin gate: Claude Code asks this module about each plugin, before any part of that plugin starts.
// `skillx guard install` copies it, with the command filled in, and `skillx guard uninstall` removes it.
const COMMAND = __COMMAND__
const FAILED = "skillx is missing or gave no answer. Run `skillx guard install --agent claude-code` again."
const reported = new Set()

// The reason to refuse, which is empty if there is none.
async function refusal($, event, timeoutMs) {
  try {
    const done = await $.process.run(COMMAND, { stdin: JSON.stringify(event), timeoutMs })
    return done.exitCode === 0 ? "" : done.stderr.trim() || FAILED
  } catch {
    return FAILED
  }
}

export function register(on) {
  on("plugin.register", async ($, e, next) => {
    if (e.root === "builtin") return next(e)
    // Claude Code allows this hook 10 seconds.
    const reason = await refusal($, { hook_event_name: "plugin.register", root: e.root, provenance: e.provenance }, 9500)
    if (!reason) return next(e)
    // Claude Code itself shows a refusal only for a plugin under development, and may ask about a plugin twice.
    if (!reported.has(e.root)) $.ui.log(`The plugin ${JSON.stringify(e.provenance)} was not loaded. ${reason}`)
    reported.add(e.root)
    return { refuse: reason }
  }).catch(($, e, next) => (next.called ? next(e) : { refuse: FAILED }))

  // A workflow starts subagents without the Agent tool, so the hooks in the settings do not see them.
  on("agent.spawn", async ($, e, next) => {
    const reason = e.workflow && (await refusal($, { hook_event_name: "agent.spawn", type: e.subagentType }, 60000))
    return reason ? { deny: reason } : next(e)
  }).catch(($, e, next) => (next.called ? next(e) : { deny: FAILED }))
}
