CREATE VIEW audit.item_history AS
SELECT r.target, r.item, e.outcome, e.reason, e.message, r.id AS run_id, e.at
FROM healgate.runs r JOIN healgate.endings e ON e.run_id = r.id WHERE e.outcome <> 'nothing_to_do'
UNION ALL
SELECT target, item, 'skipped', reason, message, NULL, at FROM healgate.skips;
CALL healgate.describe('audit.item_history', $$Why each item was skipped, and how each attempt at it ended.
  outcome: A run's outcome, or skipped.
  reason: The one reason for it.
  message: The reason in a sentence.
  run_id: The run, as in runs.id. Null for a skip.$$);

CREATE VIEW audit.spend AS
SELECT day, target, model, role, evaluation, calls, calls - settled AS unsettled_calls, failed AS failed_calls,
  unknown_price AS unknown_price_calls, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost_usd
FROM healgate.usage;
CALL healgate.describe('audit.spend', $$model_calls summed by day, target, model and role. It is always current.
  day: The UTC day on which the calls were sent.
  evaluation: Whether they were made by eval and not by a run.
  calls: Attempts, failed ones included.
  unsettled_calls: Those charged at their reservation because no answer was recorded.
  failed_calls: Those that got no reply.
  unknown_price_calls: Those charged at a high rate because the model has no known price.
  cost_usd: Dollars charged.$$);

CREATE VIEW audit.cache_hits AS
SELECT model, role, sum(calls)::bigint AS calls, sum(input_tokens)::bigint AS input_tokens,
  sum(cache_read_tokens)::bigint AS cache_read_tokens,
  round(sum(cache_read_tokens) / nullif(sum(input_tokens), 0), 4) AS hit_rate
FROM healgate.usage GROUP BY model, role;
CALL healgate.describe('audit.cache_hits', $$How much of each model's input came from its provider's prompt cache.
  calls: Attempts, failed ones included.
  hit_rate: cache_read_tokens over input_tokens, from 0 to 1.$$);

CREATE VIEW audit.merge_costs AS
SELECT target, coalesce(delivered, 0) AS delivered, coalesce(merged, 0) AS merged, cost_usd,
  round(cost_usd / nullif(merged, 0), 4) AS cost_per_merged_usd
FROM (SELECT target, sum(cost_usd) AS cost_usd FROM healgate.usage WHERE NOT evaluation GROUP BY target) spent
LEFT JOIN (
  SELECT target, count(*) AS delivered, count(*) FILTER (WHERE state IN ('merged', 'reverted')) AS merged
  FROM healgate.pulls GROUP BY target) fates USING (target);
CALL healgate.describe('audit.merge_costs', $$What a merged pull request costs on each target.
  delivered: Pull requests opened.
  merged: Those that were merged, later reverted or not.
  cost_usd: Dollars charged to all the target's runs, failed ones included.
  cost_per_merged_usd: cost_usd over merged. Null until one is merged.$$);

CREATE VIEW audit.coder_results AS
SELECT coder, delivered, open, closed, merged, reverted,
  round(merged::numeric / nullif(merged + closed, 0), 4) AS merge_rate,
  round(reverted::numeric / nullif(merged, 0), 4) AS revert_rate
FROM (
  SELECT r.coder, count(*) AS delivered, count(*) FILTER (WHERE state = 'open') AS open,
    count(*) FILTER (WHERE state = 'closed') AS closed, count(*) FILTER (WHERE state IN ('merged', 'reverted')) AS merged,
    count(*) FILTER (WHERE state = 'reverted') AS reverted
  FROM healgate.pulls p JOIN healgate.runs r ON r.id = p.run_id GROUP BY r.coder) fates;
CALL healgate.describe('audit.coder_results', $$What people did with each coder's pull requests.
  coder: The model that wrote the patches.
  delivered: Pull requests opened.
  open: Those that still wait for a person.
  closed: Those closed without a merge.
  merged: Those that were merged, later reverted or not.
  reverted: Those that were merged and then reverted.
  merge_rate: merged over merged and closed, from 0 to 1.
  revert_rate: reverted over merged, from 0 to 1.$$);

CREATE VIEW audit.seat_rates AS
SELECT seat, vendor, votes, passes, fails, missing, round(passes::numeric / votes, 4) AS pass_rate,
  round(fails::numeric / votes, 4) AS fail_rate, round(missing::numeric / votes, 4) AS missing_rate
FROM (
  SELECT seat, vendor, count(*) AS votes, count(*) FILTER (WHERE vote = 'pass') AS passes,
    count(*) FILTER (WHERE vote = 'fail') AS fails, count(*) FILTER (WHERE vote = 'missing') AS missing
  FROM healgate.votes GROUP BY seat, vendor) counted;
CALL healgate.describe('audit.seat_rates', $$How each seat votes. A reused vote counts in each round that counted it.
  seat: The seat's model, as configured.
  vendor: Who made its weights. Null if that is unknown.
  votes: Rounds that it sat in.
  passes: Those that it passed.
  fails: Those that it failed.
  missing: Those in which it gave no valid answer.
  pass_rate: passes over votes, from 0 to 1.
  fail_rate: fails over votes, from 0 to 1.
  missing_rate: missing over votes, from 0 to 1.$$);

-- Rounds fall into few patterns of votes, so pairs are made from the patterns and not from every round.
CREATE VIEW audit.seat_agreement AS
WITH patterns AS (
  SELECT seats, votes, count(*) AS rounds FROM (
    SELECT array_agg(seat) AS seats, array_agg(vote) AS votes FROM healgate.votes WHERE vote <> 'missing' GROUP BY run_id, round
  ) cast_in_round GROUP BY seats, votes
)
SELECT a.seat, b.seat AS other_seat, sum(rounds)::bigint AS rounds,
  sum(rounds * (a.vote = b.vote)::integer)::bigint AS agreed,
  sum(rounds * (a.vote = 'fail' AND b.vote = 'fail')::integer)::bigint AS both_failed,
  round(sum(rounds * (a.vote = b.vote)::integer) / sum(rounds), 4) AS agreement,
  bool_and(a.vote = b.vote) AS always_agree
FROM patterns, unnest(seats, votes) AS a (seat, vote), unnest(seats, votes) AS b (seat, vote)
WHERE a.seat < b.seat GROUP BY a.seat, b.seat;
CALL healgate.describe('audit.seat_agreement', $$How often each pair of seats votes alike. A pair that always does is one opinion paid for twice.
  seat: One seat of the pair.
  other_seat: The other.
  rounds: Rounds in which both gave a valid answer.
  agreed: Those in which they voted alike.
  both_failed: Those in which both failed the patch. Agreement means little while this is near zero.
  agreement: agreed over rounds, from 0 to 1.
  always_agree: Whether they have never differed.$$);
