type Table = Readonly<Record<string, unknown>>;

/** Lists whose order is their meaning, and which are therefore replaced whole. */
const ORDERED = ['select_all', 'fields'];

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A later profile over an earlier one, as written: tables merge, lists grow at the front, and other values give way. */
export function overlaid(base: Table, over: Table): Table {
  const merged = Object.entries(over).map(([name, value]): [string, unknown] => {
    // The names of regions and views ignore case.
    const key = Object.keys(base).find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
    const under = Object.hasOwn(base, key) ? base[key] : undefined;
    if (isTable(under) && isTable(value)) return [key, overlaid(under, value)];
    const grows = Array.isArray(under) && Array.isArray(value) && !ORDERED.includes(key);
    return [key, grows ? [...(value as unknown[]), ...(under as unknown[])] : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}
