import { Channel, type ClientOptions } from '@grpc/grpc-js';
import { Connection, type ConnectionOptions } from '@temporalio/client';
import { grpcTarget, socketOf } from './sockets.ts';

/** A client's connection, made on first use. The SDK takes no `unix:` address, but its gRPC library does. */
export function clientConnection(options: ConnectionOptions & { address: string }): Connection {
  if (!socketOf(options.address)) return Connection.lazy(options);
  const channelArgs: ClientOptions = {
    ...options.channelArgs,
    channelFactoryOverride: (_, credentials, args) => new Channel(grpcTarget(options.address), credentials, args),
  };
  return Connection.lazy({ ...options, address: 'localhost', channelArgs });
}
