import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { examinePush } from '../../src/cli/doctor/push.ts';
import { openRepository } from '../../src/git/repository.ts';

import { useCandidates } from '../checks/candidate.ts';

const candidate = useCandidates();

test('a dry-run push makes no branch, and doctor reports one that is denied', async () => {
  const { repository, base } = await candidate({ 'a.txt': 'one\n' }, {});
  expect(await repository.remote.dryPush(base)).toBeUndefined();
  expect(String(await repository.git(['ls-remote', repository.target.repo]))).not.toContain('healgate/');

  const asked = [];
  const forge = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(403, { 'content-type': 'text/plain' }).end('Write access to repository not granted.');
  });
  await once(forge.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => forge.close().closeAllConnections());
  const target = { ...repository.target, repo: `http://127.0.0.1:${forge.address().port}/acme/web.git` };
  const told = [];
  await examinePush(openRepository(repository.machine, { target }), base, (each) => told.push(each));
  expect(asked).toEqual(['/acme/web.git/info/refs?service=git-receive-pack']);
  expect(told).toMatchObject([{ state: 'fault', detail: expect.stringContaining('not granted') }]);
});
