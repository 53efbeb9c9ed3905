// What the plugin asks of the dsh that it runs in.

/** Why the plugin must stay off, if it must. It goes by what dsh offers, not by a version number. */
export function whyTooOld(ctx) {
  const needs = {
    "prompt sections": ctx.systemPrompt.section,
    "prompt variables": ctx.systemPrompt.variable,
    "way to add a tool": ctx.tools.register,
    "way to look up its permission mode": ctx.get,
  };
  const lacking = Object.keys(needs).filter((need) => typeof needs[need] !== "function");
  if (!lacking.length) return;
  return `this dsh is too old: it has no ${lacking.join(" and no ")}. omp's memory stays off until dsh is upgraded.`;
}

/** As it is now: the user can change it within a conversation. A profile without a sandbox has none. */
export const permissionMode = (ctx, { session }) => ctx.get("sandboxPolicy")?.resolve({ session }).mode;

/** The variables that dsh was started with. It adds those of its own .env files, which omp reads by other rules. */
export function launchEnvironment(ctx) {
  const launch = ctx.get("launchEnvironment");
  const inherited = ([name]) => (launch?.get(name)?.source ?? "process") === "process";
  return Object.fromEntries(Object.entries(process.env).filter(inherited));
}
