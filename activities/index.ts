import { raiseEpoch } from '../src/audit/claims.ts';
import { code } from '../src/coder/code.ts';
import { accept } from '../src/heal/accept.ts';
import { announce } from '../src/heal/announce.ts';
import { baseline } from '../src/heal/baseline.ts';
import { claim } from '../src/heal/claim.ts';
import { deliver } from '../src/heal/deliver.ts';
import { finish } from '../src/heal/finish.ts';
import { independence } from '../src/heal/independence.ts';
import { verify } from '../src/heal/verify.ts';
import { falsify } from '../src/review/falsify.ts';
import { gate } from '../src/review/gate.ts';
import { review } from '../src/review/review.ts';
import type { Services } from '../src/service/services.ts';
import { selectFor } from '../src/sweep/select.ts';
import { survey } from '../src/sweep/survey.ts';
import { runStep, step } from './adapter.ts';
import type { HostedSteps, QuickSteps, SharedSteps } from './contract.ts';

export function createActivities(services: Services): QuickSteps & HostedSteps & SharedSteps {
  return {
    accept: step(services, (_, input, workflow) => accept(services, input, workflow)),
    select: step(services, (signal, ticket) => selectFor(services, ticket, signal)),
    survey: step(services, (signal, input) => survey(services, input, signal)),
    claim: step(services, (_, ticket) => claim(services, ticket)),
    rehome: step(services, (_, lease) => raiseEpoch(services.db, lease).then(() => services.host)),
    baseline: runStep(services, baseline),
    code: runStep(services, code),
    verify: runStep(services, verify),
    independence: runStep(services, independence),
    review: runStep(services, review),
    falsify: runStep(services, falsify),
    gate: runStep(services, gate),
    deliver: runStep(services, deliver),
    finish: step(services, (_, ticket, closing) => finish(services, ticket, closing)),
    announce: step(services, (signal, run) => announce(services, run, signal)),
  };
}
