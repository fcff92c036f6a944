/** Each check's verdict in the output of `doctor --json`. */
export function verdictsIn(json: string): Record<string, string> {
  const { checks } = JSON.parse(json) as { checks: { name: string; verdict: string }[] };
  return Object.fromEntries(checks.map(({ name, verdict }) => [name, verdict]));
}
