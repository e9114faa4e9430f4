// skillx's plugin gate: Claude Code asks this module about each plugin, before any part of that plugin starts.
// `skillx guard install` copies it, with the command filled in, and `skillx guard uninstall` removes it.
const COMMAND = __COMMAND__

async function refusal($, e) {
  const event = { hook_event_name: "plugin.register", root: e.root, provenance: e.provenance }
  // Claude Code allows this hook 10 seconds.
  const done = await $.process.run(COMMAND, { stdin: JSON.stringify(event), timeoutMs: 9500 })
  return done.exitCode === 0 ? "" : done.stderr.trim() || "skillx failed."
}

export function register(on) {
  on("plugin.register", async ($, e, next) => {
    if (e.root === "builtin") return next(e)
    const reason = await refusal($, e).catch(
      () => "skillx is missing or gave no answer. Run `skillx guard install --agent claude-code` again.",
    )
    if (!reason) return next(e)
    // Claude Code itself writes a refusal only to its debug log.
    $.ui.log(`The plugin ${JSON.stringify(e.provenance)} was not loaded. ${reason}`)
    return { refuse: reason }
  }).catch(($, e, next) => (next.called ? next(e) : { refuse: "The skillx plugin gate failed." }))
}
