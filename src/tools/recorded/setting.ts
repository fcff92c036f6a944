import type { RunSetting } from '../../capture/events.js';
import { identify } from '../../capture/remote-clients.js';
import { fillWith } from '../../core/template.js';
import { Permissions } from '../../guard/permissions.js';

/** What a replay needs of the owner's flags and policy. */
export function settingOf({ background, policy }: Permissions): RunSetting {
  return {
    background,
    launch: Object.fromEntries(Object.entries(policy.launch).map(([alias, command]) => [alias, outlineOf(command)])),
    forwardsSystemKeys: Object.entries(policy.clients).flatMap(([name, client]) =>
      client?.forwards_system_keys ? name : [],
    ),
  };
}

/** A command may hold a password, so only its program's name is kept, and an option for each value that it takes. */
function outlineOf([program, ...templates]: readonly string[]): string[] {
  const options: string[] = [];
  fillWith((name) => void options.push(`-{{${name}}}`))(templates.join(' '));
  return [identify(program, '').process, ...options];
}

/** Nothing is sent, so all is allowed; what was refused then is refused again by the recording itself. */
export function permissionsOf({ background, launch, forwardsSystemKeys }: RunSetting): Permissions {
  const clients = Object.fromEntries(forwardsSystemKeys.map((name) => [name, { forwards_system_keys: true }]));
  return new Permissions(
    { allowInput: true, background },
    { version: 1, input: 'all', wait_for_pause: 0, launch, clients, audit: { text: false, keep_days: 1 } },
  );
}
