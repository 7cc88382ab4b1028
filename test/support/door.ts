import { uiOf } from '../../src/service/stack/sockets.ts';
import { openDoor } from '../../src/web/door.ts';

/** A door before a lab's Temporal UI. A browser goes to `url` once, and then to any path of `origin`. */
export async function doorOf(lab, options = {}) {
  const ui = uiOf(lab.stack.temporal.connectionOptions.address);
  const door = await openDoor({ home: lab.home, listen: '127.0.0.1:0', ui, ...options });
  lab.cleanup(door.close);
  return door;
}
