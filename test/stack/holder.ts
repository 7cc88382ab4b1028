// Holds a stack, as a command would, until its stdin closes.
import { text } from 'node:stream/consumers';
import { openStack } from '../../src/service/stack/stack.ts';

const [home = '', needs] = process.argv.slice(2);
process.on('SIGINT', () => console.log('interrupted'));
const stack = await openStack({
  home,
  needs: needs === 'all' ? 'all' : 'database',
  mayBeOpen: 'MAY_BE_OPEN' in process.env,
});
console.log(JSON.stringify(stack));
await text(process.stdin);
await stack.close();
