import { Client } from '@temporalio/client';
import { clientConnection } from '../service/stack/client-connection.ts';
import type { FullStack } from '../service/stack/stack.ts';
import { type Session, type Wants, withSession } from './session.ts';

export type FullSession = Session & { stack: FullStack; temporal: Client };

/** A session with Temporal too. Its client is slow to load, so the commands that need none do not import this. */
export function withFullSession<T>(wants: Wants, use: (session: FullSession) => Promise<T>): Promise<T> {
  return withSession({ ...wants, needs: 'all' }, async (session) => {
    const stack = session.stack as FullStack;
    const connection = clientConnection(stack.temporal.connectionOptions);
    const temporal = new Client({ connection, namespace: stack.temporal.namespace });
    return use({ ...session, stack, temporal }).finally(() => connection.close());
  });
}
