export { heal } from './heal.ts';
export { sweep } from './sweep.ts';
