import { native } from '@temporalio/core-bridge';
import { NativeConnection, type NativeConnectionOptions, Runtime } from '@temporalio/worker';
import { toNativeClientOptions } from '@temporalio/worker/internal';
import { beside, dialable, socketOf } from './sockets.ts';

/**
 * The SDK's core takes a Unix socket for a proxy, but its TypeScript options do not, so this goes beneath them. A proxy
 * on a TCP port would not do: the core leaves Nagle's algorithm on there, which adds 40 ms to each call.
 */
class SocketConnection extends NativeConnection {
  static async through(proxy: string, options: NativeConnectionOptions): Promise<NativeConnection> {
    const runtime = Runtime.instance();
    // biome-ignore lint/complexity/useLiteralKeys: the method is protected
    const client = await runtime['createNative'](native.newClient, runtime.native, {
      ...toNativeClientOptions({ ...options, address: 'localhost' }),
      httpConnectProxy: { targetHost: `unix:${proxy}`, basicAuth: null },
    });
    return new SocketConnection(runtime, client as native.Client, false, []);
  }
}

export function workerConnection(options: NativeConnectionOptions & { address: string }): Promise<NativeConnection> {
  const socket = socketOf(options.address);
  if (!socket) return NativeConnection.connect(options);
  return SocketConnection.through(dialable(beside(socket, 'proxy')), options);
}
