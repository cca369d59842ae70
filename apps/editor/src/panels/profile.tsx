// Time for each system, and the sizes of the tables.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Statistics } from "../protocol";
import { call } from "../rpc";
import { mode, offline } from "../state";

const statistics = signal<Statistics | undefined>(undefined);

/** Milliseconds a frame by system, between the last two readings that had frames between them. */
const milliseconds = signal(new Map<number, number>());

export async function keepProfiling(): Promise<never> {
  for (;;) {
    const before = statistics.value;
    const now = offline.value ? undefined : await call("world.statistics").catch(() => undefined);

    if (mode.value === "editing") {
      milliseconds.value = new Map();
    } else if (before && now && now.frame > before.frame) {
      const earlier = new Map(before.systems.map(({ id, seconds }) => [id, seconds]));
      milliseconds.value = new Map(
        now.systems.map(({ id, seconds }) => [
          id,
          (1000 * Math.max(seconds - (earlier.get(id) ?? 0), 0)) / (now.frame - before.frame),
        ]),
      );
    }

    statistics.value = now;
    await new Promise((wake) => setTimeout(wake, 500));
  }
}

function Bar({ share }: { share: number }): JSX.Element {
  return (
    <td class="bar">
      <span style={{ width: `${100 * (share || 0)}%` }} />
    </td>
  );
}

export function Systems(): JSX.Element {
  const times = milliseconds.value;
  const most = Math.max(...times.values());

  return (
    <div class="scroll">
      <table aria-label="Systems">
        <thead>
          <tr>
            <th>System</th>
            <th>Phase</th>
            <th class="figure">ms a frame</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {statistics.value?.systems.map(({ id, name, phase, enabled }) => (
            <tr key={id} data-inactive={!enabled}>
              <td>{name || `System ${id}`}</td>
              <td>{phase}</td>
              <td class="figure">{times.get(id)?.toFixed(3) ?? "–"}</td>
              <Bar share={(times.get(id) ?? 0) / most} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function inBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  const unit = ["B", "KiB", "MiB", "GiB"][power] ?? "";
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${unit}`;
}

export function Tables(): JSX.Element {
  const tables = (statistics.value?.tables ?? [])
    .filter((table) => table.entities > 0)
    .sort((one, other) => other.bytes - one.bytes)
    .slice(0, 500);

  return (
    <div class="scroll">
      <table aria-label="Tables">
        <thead>
          <tr>
            <th>Components</th>
            <th class="figure">Entities</th>
            <th class="figure">Memory</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {tables.map(({ types, entities, bytes }) => (
            <tr>
              <td>{types.join(", ") || "None"}</td>
              <td class="figure">{entities.toLocaleString("en")}</td>
              <td class="figure">{inBytes(bytes)}</td>
              <Bar share={bytes / (tables[0]?.bytes ?? 0)} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
