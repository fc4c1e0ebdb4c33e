import { startProtocol } from "fourfold";

/** A protocol engine that lasts for the test `t`. `until` takes the lines up to the first that matches. */
export async function converse(t, options = {}) {
  const lines = [];
  let onLine = () => {};
  const protocol = await startProtocol({
    ...options,
    onLine(line) {
      lines.push(line);
      onLine();
    },
  });
  t.after(() => protocol.close());

  async function until(pattern) {
    for (let next = 0; ; next++) {
      if (next === lines.length) {
        await new Promise((resolve) => {
          onLine = resolve;
        });
      }
      if (pattern.test(lines[next])) return lines.splice(0, next + 1);
    }
  }

  /** All the replies to `commands`. */
  async function ask(commands) {
    protocol.send(`${commands}\nquery p1turn`);
    return (await until(/^response /)).slice(0, -1);
  }

  return Object.assign(protocol, { until, ask });
}
